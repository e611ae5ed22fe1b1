import { FIRST, type Policy, type PriorityChooser, type Upcoming } from "../../choosers/by-priority.js";
import type { Algorithm, Partition, Random, Setup, StepEvent } from "../../model/index.js";
import { toMicrosecond } from "../../model/index.js";
import type { Budget } from "../budget.js";
import { anyScale, type Strategy } from "./strategies.js";

/** The milliseconds in which faults fall, where the algorithm gives no hint. */
const SPAN_MS = 10;

function spanOf({ problem, delayBound }: Algorithm): number {
  return problem.horizon ?? (delayBound ? 20 * delayBound : SPAN_MS);
}

/** The set-up with up to `count` partitions more. Each heals. */
export function withPartitions(algorithm: Algorithm, setup: Setup, count: number, random: Random): Setup {
  const { n } = setup.network;
  if (count === 0 || n < 2) return setup;
  const span = spanOf(algorithm);
  const added = Array.from({ length: random.below(count + 1) }, (): Partition<number> => {
    const processes = random.shuffle([...setup.network.ids.keys()]);
    const side = processes.slice(0, 1 + random.below(n - 1)).sort((left, right) => left - right);
    const at = Math.floor(Math.max(0, 1.25 * random.next() - 0.25) * span);
    return { side, oneWay: random.below(4) === 0, at, healAt: at + Math.ceil(anyScale(random, span / 16, span)) };
  });
  return { ...setup, faults: { ...setup.faults, partitions: [...setup.faults.partitions, ...added] } };
}

/** Orders and delays steps by a strategy, and spends a budget of faults at random. */
export class Adversary {
  private readonly left: Record<keyof Budget, number>;
  /** The chance of a fault at each opportunity. */
  private readonly rate: number;
  /** After so many steps it turns fair: what was kept waiting goes first, and delays without a bound end. */
  private patience: number;
  /** The longest timeout so far, which a delay has to rival in order to matter. */
  private reach = 0;
  private readonly stretch: number;
  /** The messages on their way to each process. */
  private readonly incoming: Int32Array;
  private now = 0;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly setup: Setup,
    budget: Budget,
    private readonly strategy: Strategy,
    private readonly random: Random,
    private readonly timed: boolean,
  ) {
    const size = setup.network.n + setup.network.edges;
    this.incoming = new Int32Array(setup.network.n);
    this.rate = anyScale(random, 0.02 / size, 0.4);
    this.patience = Math.ceil(anyScale(random, 4 * size, 256 * size));
    this.stretch = anyScale(random, 1 / 8, 4);
    // One kind of fault often hides another, so some runs go without it.
    this.left = { ...budget };
    for (const kind of ["drops", "duplicates", "crashes", "overdue"] as const) {
      if (random.below(4) === 0) this.left[kind] = 0;
    }
  }

  readonly policy: Policy = (step, cause) => {
    const { kind, process, earliest } = step;
    const lateness = this.strategy(step, cause);
    const priority = --this.patience > 0 ? lateness : 2 - this.patience;
    if (kind === "alarm" && earliest < Infinity) this.reach = Math.max(this.reach, earliest - this.now);
    // A duplicate arrives with its original, and so within the same bound.
    const given = !this.timed || step.duplicated ? 0 : kind === "alarm" ? (step.delay ?? 0) : step.delay;
    const { delay, long } = given === undefined ? this.delayOf(step, lateness) : { delay: given, long: false };
    const due = toMicrosecond(earliest + delay);
    if (kind !== "message") return { due, priority, disturbs: long };
    this.incoming[process]++;
    const action = this.spends("drops") ? "drop" : this.spends("duplicates") ? "duplicate" : "deliver";
    return { due, priority, action, disturbs: long || action !== "deliver" };
  };

  /** Adds crashes and restarts after a step, or before the first. */
  interfere(chooser: PriorityChooser, event: StepEvent | undefined): void {
    const { random } = this;
    const anyone = (): number => random.below(this.setup.network.n);
    const add = (kind: "crash" | "restart", process: number, time: number, priority = FIRST): void =>
      chooser.scheduleLifecycle({ kind, process, due: toMicrosecond(time) }, priority);
    if (!event) {
      // A crash that waits for a step would never fall in a quiet spell.
      if (this.timed && this.spends("crashes", 0.25)) add("crash", anyone(), random.next() * spanOf(this.algorithm));
      if (this.spends("crashes", this.rate / 2)) add("crash", anyone(), 0);
      return;
    }
    const { process } = event.step;
    this.now = event.time;
    if (event.subject) this.incoming[process]--;
    if (event.kind === "crash") {
      if (!this.spends("restarts", 0.8)) return;
      const downtime = this.timed ? anyScale(random, 1 / 256, 1) * spanOf(this.algorithm) : 0;
      if (random.below(2) === 0) add("restart", process, this.now);
      else add("restart", process, this.now + downtime, random.next());
      return;
    }
    // A process that has just told others something has the most to forget, above all if more is about to reach it.
    const ripeness = event.sent.length === 0 ? 1 / 8 : event.subject && this.incoming[process] > 0 ? 16 : 1 / 2;
    if (this.spends("crashes", Math.min(ripeness * this.rate, 0.5)))
      add("crash", random.below(8) > 0 ? process : anyone(), this.now);
  }

  /** A `long` delay is one that the algorithm need not allow for. */
  private delayOf({ kind }: Upcoming, lateness: number): { delay: number; long: boolean } {
    const { delayBound } = this.algorithm;
    const span = this.stretch * (this.reach || spanOf(this.algorithm) / 10);
    if (delayBound === undefined) return { delay: this.patience > 0 ? lateness * span : 0, long: this.patience > 0 };
    if (kind === "message" && this.spends("overdue")) return { delay: delayBound + span, long: true };
    // Timing faults sit at the extremes, so those get more than their share.
    return { delay: delayBound * Math.min(Math.max(1.4 * lateness - 0.2, 0), 1), long: false };
  }

  private spends(kind: keyof Budget, chance: number = this.rate): boolean {
    if (this.left[kind] === 0 || this.random.next() >= chance) return false;
    this.left[kind]--;
    return true;
  }
}
