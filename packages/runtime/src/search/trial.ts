import type { Run } from "../engines/conclude.js";
import { JUDGING, momentsFor } from "../engines/limits.js";
import { Simulation, type SimulationOptions } from "../engines/sim/simulation.js";
import { MomentJudge, type OnLinks, unstableProperties, type View } from "../judge/moments.js";
import { type MonitorStates, Monitors } from "../judge/monitors.js";
import type { Judgement, PropertyFailure } from "../judge/verdict.js";
import { snapshotOf } from "../kernel/index.js";
import {
  type Algorithm,
  crashesIn,
  demand,
  NONDETERMINISM_CAUSES,
  type Setup,
  type Step,
  type StepEvent,
  usesTime,
} from "../model/index.js";
import { causalPast, prerequisitesOf } from "../recording/causality.js";
import type { Recording } from "../recording/recording.js";
import { checkMemory, noteUnderWay, type SoFar, type Stoppage } from "./under-way.js";

/** One execution, with its verdict. */
export interface Trial {
  readonly setup: Setup;
  readonly events: readonly StepEvent[];
  readonly result: Judgement & Pick<Run, "ending" | "moments" | "waiting">;
  /** The positions of the steps that changed what `always` properties read. */
  readonly visible: readonly number[];
  /** Whether its steps depend on when they happen, and not just on their order. */
  readonly timed: boolean;
  readonly draws: boolean;
  /** Whether it was given up with no failure: at the bounds of the search, or by a sample that looks at safety alone. */
  readonly abandoned?: boolean;
  /** The names of the `sometimes` properties that held at some moment. */
  readonly witnessed: readonly string[];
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
  /** Whether it is to go no further, although it could. */
  abandoned = false;
  private readonly judge: MomentJudge;
  private readonly witnessed = new Set<string>();
  private readonly monitors: Monitors | undefined;
  private monitored: MonitorStates;
  /** Those that a simulation would not find at its last moment. */
  private found: readonly PropertyFailure[] = [];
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
    this.monitors = Monitors.of(algorithm, setup);
    this.monitored = this.monitors?.initial ?? [];
    const closely = JUDGED_CLOSELY[unstableProperties(algorithm, false).length > 0 ? "unstable" : "stable"];
    this.changesPerJudgement = n <= closely ? 1 : n >> 4;
    noteUnderWay(soFarOf(setup, this.events));
    this.lookAtAll();
    this.judgeMoment();
  }

  /** Takes the step that comes next, unless it has failed or ended. */
  step(): boolean {
    if (this.broken || this.abandoned || !this.simulation.step()) return false;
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
    const [draws, witnessed] = [!host.draws.entries().next().done, [...this.witnessed]];
    const result = simulation.resultWith(this.found);
    const abandoned = this.abandoned && !this.broken;
    // What lies beyond the bounds is not judged.
    if (abandoned) Object.assign(result, { verdict: "ok", problems: [], failed: [], moments: undefined });
    return { setup, events, visible, timed, draws, abandoned, witnessed, result };
  }

  private review(): void {
    const { events, views, judge } = this;
    const { step, failed, decision, claims } = events[events.length - 1];
    const { host } = this.simulation.block;
    checkMemory();
    this.broken ||= failed || (decision !== undefined && host.outputs.retraction !== undefined);
    const view = this.viewOf(step.process);
    if (!judge.isVisible(views[step.process].snapshot, view.snapshot) && !this.broken) return;
    // What a crash would hide is judged before it.
    if (crashesIn(step) && this.changesPerJudgement > 1 && !judge.readsTraffic) this.judgeMoment();
    this.views[step.process] = view;
    if (this.visible.push(events.length - 1) % this.changesPerJudgement === 0) this.judgeMoment();
    if (!this.monitors || claims.length === 0 || this.abandoned) return;
    const { states, failures } = this.monitors.after(this.monitored, step.process, claims);
    this.monitored = states;
    this.found = [...this.found, ...failures];
    this.broken ||= failures.length > 0;
  }

  private judgeMoment(): void {
    for (const { judge } = this; ; this.lookAtAll()) {
      const { partsRead } = judge;
      const { outside, failures } = judge.look(this.views, this.onLinks, this.witnessed);
      if (judge.partsRead > partsRead) continue;
      this.abandoned ||= outside;
      this.broken ||= failures.length > 0;
      if (failures.some(({ kind }) => kind !== "always")) this.found = failures;
      return;
    }
  }

  private readonly onLinks: OnLinks = (process) => this.simulation.block.kernel.towards(process);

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
  const inCut = inClaimOrder(
    setup,
    events.filter(({ step }) => left[step.process]-- > 0),
    trial.result.moments?.claimOrder,
  );
  const part = repeat(algorithm, { setup, result: { ending: "cut" } }, inCut);
  return inCut.length < whole.length ? { ...part, whole } : part;
}

/** Puts the steps with claims in that order, each after its causes. */
function inClaimOrder(
  { network, rounds }: Setup,
  events: StepEvent[],
  order: readonly number[] | undefined,
): StepEvent[] {
  if (!order) return events;
  const ties = prerequisitesOf(network, events);
  const claiming = Array.from(network.ids, (): number[] => []);
  for (const [at, { step, claims }] of events.entries()) if (claims.length > 0) claiming[step.process].push(at);
  const placed = new Set<number>();
  for (const process of order) for (const at of causalPast(ties, claiming[process].splice(0, 1))) placed.add(at);
  const ordered = [...new Set([...placed, ...events.keys()])].map((at) => events[at]);
  return rounds ? ordered.sort((one, other) => one.time - other.time) : ordered;
}

/** @internal */
export interface RoundOptions extends Pick<SimulationOptions, "roundPolicy" | "interventions"> {
  readonly maxSteps: number;
  readonly effort?: number;
  /** Is called before the first step, and after each. */
  between?(attempt: Attempt): void;
}

/** @internal Lock step leaves no order to choose. Within a round, though, any process may be ahead of another. */
export function runInRounds(algorithm: Algorithm, setup: Setup, options: RoundOptions): Taken {
  const { maxSteps, effort = JUDGING.observedRun, between, ...steering } = options;
  const attempt = new Attempt(algorithm, setup, { ...steering, maxMoments: momentsFor(setup.network, effort) });
  do between?.(attempt);
  while (attempt.events.length < maxSteps && attempt.step());
  const trial = attempt.trial();
  const bad = attempt.broken ? undefined : upToBadCut(algorithm, trial);
  return bad ?? trial;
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
