import { type MonitorStates, Monitors } from "../../judge/monitors.js";
import type { PropertyFailure } from "../../judge/verdict.js";
import { type Algorithm, entryOf, type Setup } from "../../model/index.js";
import { type Budget, totalFaults } from "../budget.js";
import { Interner } from "./interner.js";
import { keyOf } from "./key.js";
import type { Transition } from "./locals.js";
import { PairTable } from "./pair-table.js";

/** A kind of fault. A restart that a crash cuts short is one of each. */
export type Cost = keyof Budget | "cutRestarts";

/** All of a state that belongs to no process. */
export interface World {
  readonly id: number;
  readonly now: number;
  readonly timeNumber: number;
  /** The end of the last fault or long delay. */
  readonly disturbed: number;
  readonly left: Readonly<Record<Cost, number>>;
  readonly faultsLeft: boolean;
  readonly monitors: MonitorStates;
  /** Of the monitors. */
  readonly failures: readonly PropertyFailure[];
}

/** What a move does to the world: it spends a fault, or makes claims for the monitors, or both. */
interface Change {
  readonly cost: Cost | undefined;
  readonly claiming: Transition | undefined;
}

/** Numbers the worlds of a search, and the changes that lead from one to another. */
export class Worlds {
  readonly all = new Interner<World>();
  readonly initial: World;
  readonly monitors: Monitors | undefined;
  private readonly times = new Interner<number>();
  private readonly changes: Change[] = [{ cost: undefined, claiming: undefined }];
  private readonly changeNumbers = new Map<Cost | Transition, number>();
  /** By a world and a change, one more than the number of the next world. */
  private readonly changed = new PairTable();

  constructor(
    private readonly algorithm: Algorithm,
    setup: Setup,
    budget: Budget,
  ) {
    this.monitors = Monitors.of(algorithm, setup);
    this.initial = this.of({
      now: 0,
      disturbed: 0,
      left: budget,
      monitors: this.monitors?.initial ?? [],
      failures: [],
    });
  }

  /** 0 for a move that leaves the world alone. A transition always has the same cost. */
  changeBy(cost: Cost | undefined, transition: Transition | undefined): number {
    const claiming = this.monitors && transition?.claims.length ? transition : undefined;
    const key = claiming ?? cost;
    return key ? entryOf(this.changeNumbers, key, () => this.changes.push({ cost, claiming }) - 1) : 0;
  }

  /** By number. -1 for a fault that the budget no longer allows. */
  after(world: number, change: number): number {
    const known = this.changed.get(world, change);
    if (known >= 0) return known - 1;
    const next = this.make(this.all.items[world], this.changes[change])?.id ?? -1;
    this.changed.set(world, change, next + 1);
    this.all.bytes += 40;
    return next;
  }

  of(facts: Pick<World, "now" | "disturbed" | "monitors" | "failures"> & { left: Budget }): World {
    const { now, monitors, failures } = facts;
    const left = { ...facts.left, cutRestarts: Math.min(facts.left.restarts, facts.left.crashes) };
    const disturbed = this.algorithm.problem.horizon === undefined ? 0 : facts.disturbed;
    const monitored = failures.length > 0 ? undefined : keyOf(monitors);
    return this.all.intern(monitored && [now, disturbed, ...Object.values(left), monitored].join(), (id) => {
      const timeNumber = this.times.intern(String(now), (number) => number);
      return { id, now, timeNumber, disturbed, left, faultsLeft: totalFaults(left) > 0, monitors, failures };
    });
  }

  private make(world: World, { cost, claiming }: Change): World | undefined {
    if (cost && world.left[cost] === 0) return undefined;
    const left = { ...world.left };
    for (const kind of cost === "cutRestarts" ? (["restarts", "crashes"] as const) : cost ? [cost] : []) left[kind]--;
    const folded = claiming && this.monitors?.after(world.monitors, claiming.next.process, claiming.claims);
    const { states: monitors = world.monitors, failures = world.failures } = folded ?? {};
    return this.of({ ...world, disturbed: cost ? world.now : world.disturbed, left, monitors, failures });
  }
}
