import type { Provenance, Run } from "../engines/conclude.js";
import { Simulation } from "../engines/sim/simulation.js";
import type { Judgement } from "../judge/verdict.js";
import type { Algorithm } from "../model/algorithm.js";
import { demand } from "../model/errors.js";
import type { Setup } from "../model/setup.js";
import type { Step, StepEvent } from "../model/step.js";
import { noteUnderWay, type SoFar } from "./under-way.js";

/** One execution, with its verdict. */
export interface Trial {
  readonly setup: Setup;
  readonly events: readonly StepEvent[];
  readonly result: Judgement & Pick<Run, "ending">;
  /** The steps from this one on can repeat for ever. */
  readonly loopFrom?: number;
  /** Of a trial that is part of a longer one: that one's steps. */
  readonly whole?: readonly StepEvent[];
}

/** A trial of this thread, whose result is whole. */
type Taken = Trial & { readonly result: Run };

type Keeping = Provenance & { readonly record?: boolean };

/** On larger networks, judging at every change of the outputs would take most of the time. */
const JUDGED_CLOSELY = 64;

/** A simulation that keeps its steps, and notices when safety breaks. */
export class Attempt {
  readonly simulation: Simulation;
  readonly events: StepEvent[] = [];
  private readonly changesPerJudgement: number;
  private changes = 0;

  constructor(algorithm: Algorithm, setup: Setup, options: Keeping = {}) {
    const { n } = setup.network;
    this.simulation = new Simulation(algorithm, setup, { ...options, onStep: (event) => this.events.push(event) });
    this.changesPerJudgement = n <= JUDGED_CLOSELY ? 1 : n / 16;
    noteUnderWay(soFarOf(setup, this.events));
  }

  /** Whether the latest step has made a failure certain. */
  broke(): boolean {
    const event = this.events[this.events.length - 1];
    if (event.failed) return true;
    if (!changesOutputs(event) || ++this.changes < this.changesPerJudgement) return false;
    this.changes = 0;
    return this.simulation.isBroken();
  }

  trial(): Taken {
    return { setup: this.simulation.setup, events: this.events, result: this.simulation.result() };
  }
}

/** Apart from the attempt, so as not to hold on to its processes' states. */
function soFarOf(setup: Setup, events: readonly StepEvent[]): SoFar {
  return () => ({ setup, events });
}

export function changesOutputs({ kind, decision, claims, halted }: StepEvent): boolean {
  return decision !== undefined || claims.length > 0 || halted || kind === "crash" || kind === "restart";
}

/** The steps of `events` over again, judged as `like` was. */
export function repeat(algorithm: Algorithm, like: Trial, events: readonly StepEvent[], options?: Keeping): Taken {
  const attempt = new Attempt(algorithm, like.setup, options);
  const { simulation } = attempt;
  for (const { step, time } of events) {
    const timed: Step = { ...step, time };
    demandDeterminism(algorithm, simulation.allows(timed));
    simulation.take(timed);
  }
  if (like.result.ending !== "cut") simulation.expire();
  return { ...like, ...attempt.trial() };
}

/** Lock step leaves nothing to choose: the seed fixes the run. */
export function runInRounds(
  algorithm: Algorithm,
  setup: Setup,
  maxSteps: number,
  options?: Keeping,
): Taken & { readonly draws: boolean } {
  const attempt = new Attempt(algorithm, setup, options);
  while (attempt.events.length < maxSteps && attempt.simulation.step() && !attempt.broke());
  return { ...attempt.trial(), draws: attempt.simulation.hasDrawn() };
}

export function demandDeterminism({ name }: Algorithm, alike: unknown): asserts alike {
  demand(
    alike,
    `${name} is not deterministic, so it cannot be searched: a handler may read the clock, Math.random or a module variable, where it should use self.now, self.random and self.state.`,
  );
}

/** Whether the trial shows a failure, rather than none or no end. */
export function fails({ result: { verdict } }: Trial): boolean {
  return verdict !== "ok" && verdict !== "limit";
}

/** The set-up with no faults or delays of its own, but for its partitions: a trial's steps hold the rest. */
export function calmed(setup: Setup): Setup {
  return {
    ...setup,
    delay: undefined,
    links: setup.links.flatMap(({ from, to, channels }) => (channels ? { from, to, channels } : [])),
    faults: { drop: 0, duplicate: 0, crashes: [], slow: [], partitions: setup.faults.partitions },
  };
}
