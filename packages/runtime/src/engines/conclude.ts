import { INEXACT_ROUND, mergePending } from "../choosers/chooser.js";
import { endOfRun, MomentOutcome } from "../judge/outcome.js";
import { judgementOf, type Provenance, type Sharing, withSharing } from "../judge/verdict.js";
import { awaitsStart, fingerprintOf, SAMPLES } from "../kernel/index.js";
import type { Ending, EngineName, Outcome, RunResult, Undelivered } from "../model/index.js";
import { demand, LIMIT_NAMES, processesWhere, showMessage } from "../model/index.js";
import { scriptOf } from "../recording/journal.js";
import { mergePhases } from "../recording/phases.js";
import type { Recording } from "../recording/recording.js";
import type { Assessment, Stopped } from "./assess.js";
import type { Stop } from "./engine.js";
import { isFingerprinted } from "./job.js";
import { countFaults, countMessages } from "./report.js";

/** A result. `outcome` and `recording` are not enumerable, so it still prints as the command's JSON. */
export interface Run extends RunResult {
  readonly outcome: Outcome;
  /** Where the run was recorded. */
  readonly recording?: Recording;
  /** @internal Whether any handler depended on the time. */
  readonly readTime: boolean;
}

export interface Conclusion extends Stopped, Provenance {
  readonly engine: EngineName;
  readonly stop: Stop;
  /** The result that a faithful replay ends as. */
  readonly recorded?: Recording["result"];
  readonly ms: RunResult["ms"];
  readonly sharing?: Sharing | undefined;
}

const INPUTS_LISTED = 1000;

export function isOver(conclusion: Conclusion): boolean {
  return endingOf(conclusion) !== "cut" && conclusion.recorded?.limit !== "pace";
}

/** Puts the blocks' reports together with what the properties say. */
export function conclude(conclusion: Conclusion, { failures, moments, leaders, tree, facts }: Assessment): Run {
  const { algorithm, job, table, placement, reports, recorded, stop, locate } = conclusion;
  const { setup } = job;
  const { network } = setup;
  const outcome = new MomentOutcome(algorithm, setup, endOfRun(conclusion, reports, conclusion.held));
  const failure = lowest(reports.map((report) => report.failure));
  const retraction = lowest(reports.map(({ outputs }) => outputs.retraction));
  const ending = endingOf(conclusion);
  const isStuck = failures.length > 0 && !retraction && failures.every(({ verdict }) => verdict === "stuck");
  // Where the machine lost much of the horizon, missing it says nothing of the algorithm.
  const fellBehind = reports.some(({ behindMs }) => behindMs > (algorithm.problem.horizon ?? Infinity) / 8);
  const outpaced = isStuck && ending === "horizon" && !recorded && (fellBehind || lackedSteps(conclusion));
  const reached = (ending === "cut" ? LIMIT_NAMES.find((name) => name === stop) : undefined) ?? recorded?.limit;
  const limit = outpaced ? "pace" : reached;
  const deepest = deepestProcess(table.depths);
  const circumstances = { ending, failure, retraction, deepest, locate, limit };
  const judged = judgementOf(network, outpaced ? [] : failures, circumstances);
  const { verdict, problems, failed, error } = withSharing(judged, conclusion.sharing);
  const result = withoutUndefined<Recording["result"]>({
    algorithm: algorithm.name,
    engine: conclusion.engine,
    threads: placement.blocks,
    channels: setup.channels,
    seed: setup.seed,
    n: network.n,
    edges: network.edges,
    initiators: setup.initiators?.length ?? network.n,
    verdict,
    ending,
    limit,
    problems,
    failed,
    moments,
    leaders,
    facts,
    params: setup.params,
    roles: setup.roles,
    inputs: network.n <= INPUTS_LISTED ? setup.inputs : undefined,
    messages: countMessages(algorithm.problem, reports),
    depth: table.depths[deepest],
    rounds: setup.rounds ? Math.max(...reports.map(({ latest }) => latest)) : undefined,
    tree,
    phases: job.phases ? mergePhases(reports.flatMap(({ phases }) => phases)) : undefined,
    faults: countFaults(setup, reports),
    error,
    waiting: verdict === "ok" ? undefined : waitingIn(outcome, conclusion),
    // Holding a link is not a step, so only the recording knows which messages were held.
    undelivered: verdict === "ok" ? undefined : (recorded?.undelivered ?? undeliveredIn(conclusion)),
    fingerprint: isFingerprinted(job) ? fingerprintOf(table) : undefined,
  });
  const recording = { get: job.record ? lazyRecording(conclusion, result) : () => undefined };
  const hidden = { outcome: { value: outcome }, recording, readTime: { value: reports.some((each) => each.readTime) } };
  return Object.defineProperties({ ...result, ms: conclusion.ms }, hidden) as Run;
}

/** Many recorded runs are only compared by fingerprint, so the steps are sorted when first asked for. */
function lazyRecording({ job: { setup }, reports, digest }: Conclusion, result: Recording["result"]): () => Recording {
  const pages = reports.flatMap((report) => report.pages);
  let recording: Recording | undefined;
  return () => {
    recording ??= { setup, result, digest, allTimes: true, script: scriptOf(setup.network.n, pages.splice(0)) };
    return recording;
  };
}

function endingOf({ reports, stop, clock, table, recorded }: Conclusion): Ending {
  if (reports.some(({ failure }) => failure)) return "cut";
  if (recorded) return recorded.ending;
  const { wakeAt, nextRound } = mergePending(reports.map(({ pending }) => pending));
  const remains = reports.some(({ inFlight, alarms }) => inFlight + alarms > 0);
  if (stop === "rest") {
    const isExact = nextRound !== INEXACT_ROUND;
    demand(isExact, "The run would have to pass round 2^53, beyond which rounds cannot be counted exactly.");
    return remains && clock.horizon < Infinity ? "horizon" : "rest";
  }
  const unstarted = table.status.some(awaitsStart);
  return remains || unstarted || wakeAt < Infinity ? "cut" : "rest";
}

/** Whether the horizon came, with messages still on their way, before the steps that the problem says may be needed. */
function lackedSteps({ algorithm: { problem }, job, reports }: Conclusion): boolean {
  if (!problem.standingSteps || job.controlled) return false;
  const { inFlight } = countMessages(problem, reports);
  const { n } = job.setup.network;
  const steps = reports.reduce((sum, report) => sum + report.steps, 0);
  return inFlight > 0 && steps < problem.standingSteps(n);
}

function lowest<Item extends { readonly process: number }>(items: readonly (Item | undefined)[]): Item | undefined {
  return items.filter((item) => item !== undefined).sort((one, other) => one.process - other.process)[0];
}

function deepestProcess(depths: Int32Array): number {
  let deepest = 0;
  for (let process = 1; process < depths.length; process++) if (depths[process] > depths[deepest]) deepest = process;
  return deepest;
}

function waitingIn(outcome: Outcome, { reports, locate }: Conclusion): RunResult["waiting"] {
  const waiting = processesWhere(outcome, (process) => outcome.alive(process) && !outcome.halted(process));
  const name = (process: number): string => outcome.network.name(process);
  const blocked = reports
    .flatMap((report) => report.blocked)
    .sort((one, other) => one.process - other.process)
    .slice(0, SAMPLES)
    .map(({ process, waitsFor, stack }) =>
      withoutUndefined({ process: name(process), waitsFor, where: locate?.(stack) }),
    );
  return { count: waiting.length, first: waiting.slice(0, SAMPLES).map(name), ...(blocked.length > 0 && { blocked }) };
}

function undeliveredIn({ job, reports }: Conclusion): Undelivered[] {
  const { network } = job.setup;
  const leftovers = reports.flatMap((report) => report.leftovers).sort((one, other) => one.process - other.process);
  return (["dropped", "held", "postponed"] as const)
    .flatMap((why) => leftovers.filter((leftover) => leftover.why === why).slice(0, SAMPLES))
    .map(({ process, port, message, why }) => ({
      from: network.name(network.otherEnd(process, port)),
      to: network.name(process),
      message: showMessage(message),
      why,
    }));
}

function withoutUndefined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
