import type { Rules } from "../../kernel/rules.js";
import type { Algorithm } from "../../model/algorithm.js";
import { toMicrosecond } from "../../model/delay.js";
import { lastFaultTime, type Partition } from "../../model/faults.js";
import type { Random } from "../../model/random.js";
import type { Setup } from "../../model/setup.js";
import type { StepEvent } from "../../model/step.js";
import { type Budget, usesTime } from "../budget.js";
import { type Policy, Task } from "./conductor.js";
import { anyScale, type Strategy } from "./strategies.js";

/** The milliseconds in which faults fall, where the algorithm gives no hint. */
const SPAN_MS = 10;
const FIRST = -1;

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

/** Orders and delays tasks by a strategy, and spends a budget of faults at random. */
export class Adversary implements Policy {
  calmFrom: number;
  private readonly left: Record<keyof Budget, number>;
  private readonly timed: boolean;
  /** The chance of a fault at each opportunity. */
  private readonly rate: number;
  /** After so many tasks it turns fair: what was kept waiting goes first, and delays without a bound end. */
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
  ) {
    const size = setup.network.n + setup.network.edges;
    this.incoming = new Int32Array(setup.network.n);
    this.calmFrom = lastFaultTime(setup.faults);
    this.timed = usesTime(algorithm) || this.calmFrom > 0;
    this.rate = anyScale(random, 0.02 / size, 0.4);
    this.patience = Math.ceil(anyScale(random, 4 * size, 256 * size));
    this.stretch = anyScale(random, 1 / 8, 4);
    // One kind of fault often hides another, so some runs go without it.
    this.left = { ...budget };
    for (const kind of ["drops", "duplicates", "crashes", "overdue"] as const) {
      if (random.below(4) === 0) this.left[kind] = 0;
    }
  }

  place(task: Task, cause: Task | undefined, rules: Rules): void {
    const lateness = this.strategy(task, cause);
    task.priority = --this.patience > 0 ? lateness : 2 - this.patience;
    if (task.kind === "alarm" && task.due < Infinity) this.reach = Math.max(this.reach, task.due - this.now);
    // A duplicate arrives with its original, and so within the same bound.
    if (this.timed && !task.duplicated) task.due = toMicrosecond(task.due + this.delayOf(task, lateness, rules));
    if (task.kind !== "message") return;
    this.incoming[task.process]++;
    task.fate = this.spends("drops") ? "drop" : this.spends("duplicates") ? "duplicate" : "deliver";
    if (task.fate !== "deliver") this.disturb(task.due);
  }

  interfere(event: StepEvent | undefined): readonly Task[] {
    const { random, setup } = this;
    const anyone = (): number => random.below(setup.network.n);
    if (!event) {
      const tasks = setup.faults.crashes.flatMap(({ process, at, restartAt }) => [
        this.fault("crash", process, at, FIRST),
        ...(restartAt === undefined ? [] : [this.fault("restart", process, restartAt, FIRST)]),
      ]);
      // A crash that waits for a step would never fall in a quiet spell.
      if (this.timed && this.spends("crashes", 0.25))
        tasks.push(this.fault("crash", anyone(), random.next() * spanOf(this.algorithm), FIRST));
      if (this.spends("crashes", this.rate / 2)) tasks.push(this.fault("crash", anyone(), 0, FIRST));
      return tasks;
    }
    const { process } = event.step;
    this.now = event.time;
    if (event.subject) this.incoming[process]--;
    if (event.kind === "crash") {
      if (!this.spends("restarts", 0.8)) return [];
      if (random.below(2) === 0) return [this.fault("restart", process, this.now, FIRST)];
      const downtime = this.timed ? anyScale(random, 1 / 256, 1) * spanOf(this.algorithm) : 0;
      return [this.fault("restart", process, this.now + downtime, random.next())];
    }
    // A process that has just told others something has the most to forget, above all if more is about to reach it.
    const ripeness = event.sent.length === 0 ? 1 / 8 : event.subject && this.incoming[process] > 0 ? 16 : 1 / 2;
    if (!this.spends("crashes", Math.min(ripeness * this.rate, 0.5))) return [];
    return [this.fault("crash", random.below(8) > 0 ? process : anyone(), this.now, FIRST)];
  }

  private delayOf(task: Task, lateness: number, rules: Rules): number {
    if (task.kind === "alarm") return rules.lagOf(task.process, task.due * 1000) ?? 0;
    const given = task.kind === "message" ? rules.delayOf(task) : rules.lagOf(task.process, -1);
    if (given !== undefined) return given;
    const { delayBound } = this.algorithm;
    const long = (): number => this.stretch * (this.reach || spanOf(this.algorithm) / 10);
    let delay: number;
    if (delayBound === undefined) delay = this.patience > 0 ? lateness * long() : 0;
    else if (task.kind === "message" && this.spends("overdue")) delay = delayBound + long();
    // Timing faults sit at the extremes, so those get more than their share.
    else return delayBound * Math.min(Math.max(1.4 * lateness - 0.2, 0), 1);
    if (delay > 0) this.disturb(task.due + delay);
    return delay;
  }

  private fault(kind: "crash" | "restart", process: number, time: number, priority: number): Task {
    this.disturb(time);
    return Object.assign(new Task(kind, process, toMicrosecond(time)), { priority });
  }

  private spends(kind: keyof Budget, chance: number = this.rate): boolean {
    if (this.left[kind] === 0 || this.random.next() >= chance) return false;
    this.left[kind]--;
    return true;
  }

  private disturb(until: number): void {
    this.calmFrom = Math.max(this.calmFrom, until);
  }
}
