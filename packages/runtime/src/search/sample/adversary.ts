import { FIRST, type Placing, type Policy, type PriorityChooser, type Upcoming } from "../../choosers/by-priority.js";
import type { Algorithm, Partition, Random, Setup, StepEvent } from "../../model/index.js";
import { alarmsMayBeLate, crashesIn, toMicrosecond } from "../../model/index.js";
import type { Budget } from "../budget.js";
import { anyScale } from "./scale.js";
import { Spending } from "./spending.js";
import type { Strategy } from "./strategies.js";
import { Walk } from "./walk.js";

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

type Draft = { -readonly [Key in keyof Placing]: Placing[Key] };

function draftOf(due: number, priority: number, disturbs: boolean, jumps: boolean): Draft {
  return { due, priority, disturbs, jumps, action: undefined, cut: undefined };
}

/** Orders and delays steps by a strategy, and spends a budget of faults at random. */
export class Adversary {
  private readonly spending: Spending;
  /** After so many steps it turns fair: what was kept waiting goes first, and delays without a bound end. */
  private patience: number;
  /** Whether the run ends there, since the way to a horizon is long, and shows little but whether progress comes. */
  private readonly endsEarly: boolean;
  /** The longest timeout so far, which a delay has to rival in order to matter. */
  private reach = 0;
  private readonly stretch: number;
  /** The share of the alarms that are late. */
  private readonly lateAlarms: number;
  /** The messages on their way to each process. */
  private readonly incoming: Int32Array;
  private now = 0;
  private steps = 0;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly setup: Setup,
    budget: Budget,
    private readonly strategy: Strategy | Walk,
    private readonly random: Random,
    private readonly timed: boolean,
  ) {
    const size = setup.network.n + setup.network.edges;
    this.incoming = new Int32Array(setup.network.n);
    this.spending = new Spending(budget, setup.network, random);
    const walks = strategy instanceof Walk;
    this.patience = Math.ceil(walks ? anyScale(random, 16 * size, 64 * size) : anyScale(random, 4 * size, 256 * size));
    this.endsEarly = walks && algorithm.problem.horizon !== undefined && random.below(16) > 0;
    this.stretch = anyScale(random, 1 / 8, 4);
    this.lateAlarms = alarmsMayBeLate(algorithm, setup) && timed ? random.below(2) * random.next() : 0;
  }

  get isDone(): boolean {
    return this.endsEarly && this.patience <= 0;
  }

  /** From here on the run goes another way, and has the patience for a while more. */
  fork(seed: number): void {
    this.random.fork(seed);
    if (this.patience > 0)
      this.patience = Math.max(this.patience, 12 * (this.setup.network.n + this.setup.network.edges));
  }

  readonly policy: Policy = (step, cause) => {
    const { kind, process } = step;
    const { strategy, spending } = this;
    const placing =
      strategy instanceof Walk ? this.placeInWalk(step, strategy) : this.placeInTime(step, strategy(step, cause));
    if (kind === "message") {
      this.incoming[process]++;
      placing.action = spending.onMessage();
    }
    const isDelivered = (placing.action ?? "deliver") === "deliver";
    if (isDelivered && spending.spends("crashes", spending.rate / (kind === "message" ? 4 : 1)))
      placing.cut = spending.cutAt(process);
    placing.disturbs ||= !isDelivered || placing.cut !== undefined;
    return placing;
  };

  private placeInWalk(step: Upcoming, walk: Walk): Draft {
    const isPatient = this.patience > 0;
    const wait = isPatient ? Math.min(walk.waitOf(step), this.patience + this.random.next()) : 0;
    return draftOf(step.earliest, this.steps + wait, false, isPatient && step.earliest < Infinity);
  }

  private placeInTime(step: Upcoming, lateness: number): Draft {
    const { kind, earliest } = step;
    const priority = --this.patience > 0 ? lateness : 2 - this.patience;
    if (kind === "alarm" && earliest < Infinity) this.reach = Math.max(this.reach, earliest - this.now);
    const isOnTime = kind === "alarm" && !(this.lateAlarms > 0 && this.random.next() < this.lateAlarms);
    // A duplicate arrives with its original, and so within the same bound.
    const given = !this.timed || step.duplicated ? 0 : isOnTime ? (step.delay ?? 0) : step.delay;
    const { delay, long } = given === undefined ? this.delayOf(step, lateness) : { delay: given, long: false };
    return draftOf(toMicrosecond(earliest + delay), priority, long, false);
  }

  /** Adds crashes and restarts after a step, or before the first. */
  interfere(chooser: PriorityChooser, event: StepEvent | undefined): void {
    const { random } = this;
    const anyone = (): number => random.below(this.setup.network.n);
    const add = (kind: "crash" | "restart", process: number, time: number, priority = FIRST): void =>
      chooser.scheduleLifecycle({ kind, process, due: toMicrosecond(time) }, priority);
    if (!event) {
      // A crash that waits for a step would never fall in a quiet spell.
      if (this.timed && this.spending.spends("crashes", 0.25))
        add("crash", anyone(), random.next() * spanOf(this.algorithm));
      if (this.spending.spends("crashes", this.spending.rate / 2)) add("crash", anyone(), 0);
      return;
    }
    const { process } = event.step;
    this.now = event.time;
    this.steps++;
    if (this.strategy instanceof Walk) this.patience--;
    if (event.subject) this.incoming[process]--;
    if (crashesIn(event.step)) {
      if (!this.spending.spends("restarts", 0.8)) return;
      const downtime = this.timed ? anyScale(random, 1 / 256, 1) * spanOf(this.algorithm) : 0;
      if (random.below(2) === 0) add("restart", process, this.now);
      else if (this.strategy instanceof Walk) add("restart", process, this.now, this.steps + anyScale(random, 1, 64));
      else add("restart", process, this.now + downtime, random.next());
      return;
    }
    // A process that has just told others something has the most to forget, above all if more is about to reach it.
    const ripeness = event.sent.length === 0 ? 1 / 8 : event.subject && this.incoming[process] > 0 ? 16 : 1 / 2;
    if (this.spending.spends("crashes", Math.min(ripeness * this.spending.rate, 0.5)))
      add("crash", random.below(8) > 0 ? process : anyone(), this.now);
  }

  /** A `long` delay is one that the algorithm need not allow for. */
  private delayOf({ kind }: Upcoming, lateness: number): { delay: number; long: boolean } {
    const { delayBound } = this.algorithm;
    const span = this.stretch * (this.reach || spanOf(this.algorithm) / 10);
    if (delayBound === undefined) return { delay: this.patience > 0 ? lateness * span : 0, long: this.patience > 0 };
    if (kind === "message" && this.spending.spends("overdue")) return { delay: delayBound + span, long: true };
    // Timing faults sit at the extremes, so those get more than their share.
    return { delay: delayBound * Math.min(Math.max(1.4 * lateness - 0.2, 0), 1), long: false };
  }
}
