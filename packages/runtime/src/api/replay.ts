import { type Intervention, interventionsIn } from "../choosers/interventions.js";
import { BOUND } from "../engines/assess.js";
import type { Run } from "../engines/conclude.js";
import { callAll } from "../engines/engine.js";
import { replaying } from "../engines/job.js";
import { resolveLimits } from "../engines/limits.js";
import { firstDifference } from "../engines/report.js";
import { type Algorithm, checkFit, type EngineName, hasFaults, usesTime } from "../model/index.js";
import { ReplayError } from "../recording/divergence.js";
import type { Recording } from "../recording/recording.js";
import { mostSteps, stepsIn } from "../recording/script.js";
import { provenanceOf } from "../workers/source.js";
import { type EngineOptions, open } from "./open.js";
import { advance, type Stoppable } from "./run.js";

export interface ReplayOptions extends EngineOptions, Stoppable {
  /** Keeps to the recording as far as a changed algorithm allows, and then runs on. */
  readonly follow?: boolean;
}

export interface Replay extends Run {
  /** With `follow`: the first step that differed, if any did. */
  readonly diverged?: string;
}

const UNLIMITED = { maxSteps: Infinity, maxInFlight: Infinity } as const;
/** Between threads that each run one process, so many steps take some seconds. */
const LONG_RUN = 200_000;

/** Makes a recorded execution happen again, on either engine. Throws a `ReplayError` if a step differs. */
export async function replay(algorithm: Algorithm, recording: Recording, options: ReplayOptions = {}): Promise<Replay> {
  checkFit(algorithm, recording.setup);
  const engine = replayEngine(algorithm, recording, options);
  const settled = { ...options, engine, phases: options.phases ?? recording.result.phases !== undefined };
  if (!options.follow) return repeat(algorithm, recording, settled);
  return (recording.setup.rounds ? followInRounds : follow)(algorithm, recording, settled);
}

/** Threads by default, unless a run from `sim` is long, or would have to wait out its virtual time. */
export function replayEngine(
  algorithm: Algorithm,
  recording: Recording,
  options: Pick<ReplayOptions, "engine" | "threads" | "follow">,
): EngineName {
  if (options.engine) return options.engine;
  if (options.threads !== undefined || recording.result.engine === "threads") return "threads";
  const waits = options.follow && (isTimed(algorithm, recording) || recording.setup.delay !== undefined);
  return waits || mostSteps(recording.script) > LONG_RUN ? "sim" : "threads";
}

function isTimed(algorithm: Algorithm, { setup }: Recording): boolean {
  return usesTime(algorithm) || hasFaults(setup.faults);
}

async function repeat(algorithm: Algorithm, recording: Recording, options: ReplayOptions): Promise<Replay> {
  const { setup, result } = recording;
  const steering = replaying(recording, { follow: false });
  const execution = await open(algorithm, setup, { ...options, ...UNLIMITED }, steering);
  const { engine } = execution;
  return execution.complete(async () => {
    const stop = await advance(engine, options);
    // Stopped on the way, it does not end as the recording does.
    if (stop === "paused") return execution.conclude(stop);
    const diverged =
      stop === "rest" ? firstDifference(recording, await engine.reports(), engine.shared.table) : undefined;
    if (diverged) throw new ReplayError(recording, { name: algorithm.name, ...provenanceOf(algorithm) }, diverged);
    return asGraded(await execution.conclude(stop, result), algorithm, recording);
  });
}

/**
 * A student does not have the reference, so a replay keeps the verdict of grading. In a file that has changed, the same
 * steps may leave other states, but they send as many messages.
 */
function asGraded(run: Run, algorithm: Algorithm, { result, digest }: Recording): Run {
  const { reference, verdict, problems, failed } = result;
  const isAlike = digest === provenanceOf(algorithm).digest || failed.join() === BOUND;
  const stands = reference !== undefined && isAlike && run.failed.length === 0;
  return stands && !run.error ? Object.assign(run, { reference, verdict, problems, failed }) : run;
}

/** Where a replay leaves its recording, and the time by which some process has missed a step. */
interface Parting {
  readonly diverged?: string;
  readonly until?: number;
}

/** Follows the recording once with nobody watching. */
async function scout(algorithm: Algorithm, recording: Recording, options: ReplayOptions): Promise<Parting> {
  const { engine: name, pool, signal, onProgress } = options;
  const threads = name === "sim" ? undefined : 1;
  const quiet = { engine: name, threads, pool, signal, onProgress, maxMoments: 1, ...UNLIMITED };
  const steering = replaying(recording, { follow: true });
  const execution = await open(algorithm, recording.setup, quiet, steering);
  try {
    if ((await advance(execution.engine, options)) === "paused") return {};
    const reports = await execution.engine.reports();
    const diverged = firstDifference(recording, reports, execution.engine.shared.table);
    return { diverged, until: reports[0].divergence?.missedAt };
  } finally {
    await execution.close();
  }
}

async function follow(algorithm: Algorithm, recording: Recording, options: ReplayOptions): Promise<Replay> {
  const { setup, result, script } = recording;
  // Where time counts, all must leave the recording together: else some would sleep through what the others replay.
  const parting = isTimed(algorithm, recording) ? await scout(algorithm, recording, options) : {};
  const maxSteps = options.maxSteps ?? resolveLimits(algorithm, setup.network, {}).steps + mostSteps(script);
  const steering = replaying(recording, { follow: true, until: parting.until });
  const execution = await open(algorithm, setup, { ...options, maxSteps }, steering);
  const { engine } = execution;
  const { clock } = engine.shared;
  return execution.complete(async () => {
    const stop = await advance(engine, options);
    if (stop !== "rest") return execution.conclude(stop);
    const reports = await engine.reports();
    const diverged = parting.diverged ?? firstDifference(recording, reports, engine.shared.table);
    if (!diverged && result.ending === "horizon") return execution.conclude(stop, result);
    const latest = Math.max(...reports.map((report) => report.latest));
    clock.stopAt(latest);
    // Being kept to a recording disturbs a run as a fault does, so the horizon counts from here.
    clock.disturb(latest);
    await callAll(engine, "runOn");
    const run = await execution.conclude(await advance(engine, options));
    return diverged ? Object.assign(run, { diverged }) : asGraded(run, algorithm, recording);
  });
}

/** The seed fixes a synchronous run but for what a search has put in. With that, a fresh run keeps to the recording while it can. */
async function followInRounds(algorithm: Algorithm, recording: Recording, options: ReplayOptions): Promise<Replay> {
  const { setup, script } = recording;
  const { diverged } = await scout(algorithm, recording, options);
  if (!diverged && recording.result.ending !== "cut") return repeat(algorithm, recording, options);
  const isPlanned = ({ kind, process, round }: Intervention): boolean =>
    setup.faults.crashes.some((crash) => {
      const time = kind === "crash" ? crash.at : kind === "restart" ? crash.restartAt : undefined;
      return crash.process === process && time !== undefined && Math.ceil(time) === round;
    });
  const found = interventionsIn(stepsIn(script, true)).filter((each) => !isPlanned(each));
  const interventions = found.length > 0 ? found : undefined;
  const execution = await open(algorithm, setup, { ...options, record: true }, { interventions });
  const run = await execution.complete(async () => execution.conclude(await advance(execution.engine, options)));
  return Object.assign(run, diverged && { diverged });
}
