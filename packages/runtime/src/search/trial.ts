import type { Run } from "../engines/conclude.js";
import { JUDGING, momentsFor } from "../engines/limits.js";
import { Simulation, type SimulationOptions } from "../engines/sim/simulation.js";
import { MomentJudge, unstableProperties, type View } from "../judge/moments.js";
import type { Judgement } from "../judge/verdict.js";
import { snapshotOf } from "../kernel/index.js";
import {
  type Algorithm,
  demand,
  NONDETERMINISM_CAUSES,
  type Setup,
  type Step,
  type StepEvent,
  usesTime,
} from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { checkMemory, noteUnderWay, type SoFar, type Stoppage } from "./under-way.js";

/** One execution, with its verdict. */
export interface Trial {
  readonly setup: Setup;
  readonly events: readonly StepEvent[];
  readonly result: Judgement & Pick<Run, "ending" | "moments">;
  /** The positions of the steps that changed what `always` properties read. */
  readonly visible: readonly number[];
  /** Whether its steps depend on when they happen, and not just on their order. */
  readonly timed: boolean;
  readonly draws: boolean;
  /** The steps from this one on can repeat for ever. */
  readonly loopFrom?: number | undefined;
  /** Of a trial that is part of a longer one: that one's steps. */
  readonly whole?: readonly StepEvent[] | undefined;
}

/** A trial of this thread, whose result is whole. */
type Taken = Trial & { readonly result: Run };

/** Up to these sizes a sample judges after every change: of properties that stay broken, and of the others. */
const JUDGED_CLOSELY = { stable: 64, unstable: 2000 };

export function judgesEveryMoment(algorithm: Algorithm, n: number): boolean {
  return n <= JUDGED_CLOSELY.unstable || unstableProperties(algorithm, false).length === 0;
}

/** A simulation that keeps its steps, and notices when safety breaks. */
export class Attempt {
  readonly simulation: Simulation;
  readonly events: StepEvent[] = [];
  /** Whether a failure is certain. */
  broken = false;
  private readonly judge: MomentJudge;
  private readonly visible: number[] = [];
  private readonly changesPerJudgement: number;
  private views: View[] = [];

  /** Other cuts than those that it passes through are judged only if `options` allow more moments. */
  constructor(
    private readonly algorithm: Algorithm,
    private readonly setup: Setup,
    options: SimulationOptions = {},
  ) {
    const { n } = setup.network;
    const onStep = (event: StepEvent): number => this.events.push(event);
    const limits = { maxSteps: Infinity, maxInFlight: Infinity, maxMoments: 1 };
    this.simulation = new Simulation(algorithm, setup, { ...limits, ...options, onStep });
    this.judge = new MomentJudge(algorithm, setup);
    const closely = JUDGED_CLOSELY[unstableProperties(algorithm, false).length > 0 ? "unstable" : "stable"];
    this.changesPerJudgement = n <= closely ? 1 : n >> 4;
    noteUnderWay(soFarOf(setup, this.events));
    this.lookAtAll();
    this.judgeMoment();
  }

  /** Takes the step that comes next, unless it has failed or ended. */
  step(): boolean {
    if (this.broken || !this.simulation.step()) return false;
    this.review();
    return true;
  }

  take(step: Step): void {
    demandDeterminism(this.algorithm, step.rank >= 0 && this.simulation.allows(step));
    this.simulation.take(step);
    this.review();
  }

  trial(): Taken {
    const { setup, events, visible, simulation } = this;
    const { host } = simulation.block;
    const timed = usesTime(this.algorithm) || host.timeReads > 0;
    return { setup, events, visible, timed, draws: !host.draws.entries().next().done, result: simulation.result() };
  }

  private review(): void {
    const { events, views, judge } = this;
    const { step, failed, decision, kind } = events[events.length - 1];
    const { host } = this.simulation.block;
    checkMemory();
    this.broken ||= failed || (decision !== undefined && host.outputs.retraction !== undefined);
    const view = this.viewOf(step.process);
    if (!judge.isVisible(views[step.process].snapshot, view.snapshot) && !this.broken) return;
    // What a crash would hide is judged before it.
    if (kind === "crash" && this.changesPerJudgement > 1) this.judgeMoment();
    views[step.process] = view;
    if (this.visible.push(events.length - 1) % this.changesPerJudgement === 0) this.judgeMoment();
  }

  private judgeMoment(): void {
    for (const { judge } = this; ; this.lookAtAll()) {
      const { partsRead } = judge;
      const fails = judge.failuresAt(this.views).length > 0;
      if (judge.partsRead > partsRead) continue;
      this.broken ||= fails;
      return;
    }
  }

  private lookAtAll(): void {
    this.views = Array.from(this.setup.network.ids, (_, process) => this.viewOf(process));
  }

  private viewOf(process: number): View {
    return { snapshot: snapshotOf(this.simulation.block.host, process, this.judge.partsRead > 0 ? undefined : {}) };
  }
}

/** Apart from the attempt, so as not to hold on to its processes' states. */
function soFarOf(setup: Setup, events: readonly StepEvent[]): SoFar {
  return () => ({ setup, events });
}

/** The steps of `events` over again, as far as a failure is not yet certain, and judged as `like` was. */
export function repeat(
  algorithm: Algorithm,
  like: Pick<Trial, "setup" | "whole" | "loopFrom"> & { readonly result: Pick<Run, "ending"> },
  events: readonly StepEvent[],
  options?: SimulationOptions,
): Taken {
  const attempt = new Attempt(algorithm, like.setup, options);
  for (const { step, time } of events) if (!attempt.broken) attempt.take({ ...step, time });
  if (like.result.ending !== "cut" && attempt.events.length === events.length) attempt.simulation.expire();
  return { ...attempt.trial(), whole: like.whole, loopFrom: like.loopFrom };
}

type Replayed = Pick<Trial, "setup" | "events" | "result" | "whole">;

/** Where some consistent cut of the trial breaks a property: the steps up to that cut. */
export function upToBadCut(algorithm: Algorithm, trial: Replayed): Taken | undefined {
  const { setup, events, whole = events } = trial;
  const left = trial.result.moments?.firstBad?.slice();
  if (!left) return undefined;
  const inCut = events.filter(({ step }) => left[step.process]-- > 0);
  const part = repeat(algorithm, { setup, result: { ending: "cut" } }, inCut);
  return inCut.length < whole.length ? { ...part, whole } : part;
}

/** Lock step leaves nothing to choose: the seed fixes the run. Within a round, any process may be ahead of another. */
export function runInRounds(algorithm: Algorithm, setup: Setup, maxSteps: number, effort = JUDGING.observedRun): Taken {
  const attempt = new Attempt(algorithm, setup, { maxMoments: momentsFor(setup.network, effort) });
  while (attempt.events.length < maxSteps && attempt.step());
  const trial = attempt.trial();
  return (attempt.broken ? undefined : upToBadCut(algorithm, trial)) ?? trial;
}

export function demandDeterminism({ name }: Algorithm, alike: unknown): asserts alike {
  demand(alike, `${name} is not deterministic, so it cannot be searched: ${NONDETERMINISM_CAUSES}.`);
}

/** Whether the trial shows a failure, rather than none or no end. */
export function fails({ result: { verdict } }: Pick<Trial, "result">): boolean {
  return verdict !== "ok" && verdict !== "limit";
}

/** The set-up with no faults but its partitions, since a trial's steps hold the rest. Its delays stay where they count. */
export function calmed(setup: Setup, timed: boolean): Setup {
  const { slow, partitions } = setup.faults;
  const calm = { ...setup, faults: { drop: 0, duplicate: 0, crashes: [], slow: timed ? slow : [], partitions } };
  const links = setup.links.flatMap(({ from, to, channels }) => (channels ? { from, to, channels } : []));
  return timed ? calm : { ...calm, delay: undefined, links };
}

/** The algorithm with nothing asked of it. */
export function unjudged(algorithm: Algorithm): Algorithm {
  const problem = { ...algorithm.problem, properties: [], summarise: undefined };
  return { ...algorithm, properties: [], about: undefined, problem };
}

/** An execution that a search gave up on, as `run` would have recorded it. */
export function recordStopped(algorithm: Algorithm, soFar: SoFar, stoppage: Stoppage): Recording {
  // A property may be what had to be stopped.
  const bare = unjudged(algorithm);
  const { setup, events } = soFar(bare);
  const ended = { verdict: "limit", ending: "cut", failed: [], ...stoppage } as const;
  const { result } = repeat(bare, { setup, result: ended }, events, { record: true });
  const recording = result.recording as Recording;
  return { ...recording, result: { ...recording.result, ...ended } };
}
