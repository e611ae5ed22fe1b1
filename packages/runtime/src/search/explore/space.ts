import type { MonitorStates } from "../../judge/monitors.js";
import { Monitors } from "../../judge/monitors.js";
import type { PropertyFailure } from "../../judge/verdict.js";
import {
  awaitsStart,
  type Cells,
  deadlineAfter,
  horizonAfter,
  inLockStep,
  Rules,
  stepsOf,
} from "../../kernel/index.js";
import { type Algorithm, entryOf, hasMessage, isFault, type Setup, type Step } from "../../model/index.js";
import { type Budget, totalFaults } from "../budget.js";
import { Interner } from "./interner.js";
import { keyOf } from "./key.js";
import { type Incoming, type Local, Locals, type Transition } from "./locals.js";
import { PairTable } from "./pair-table.js";

/** The number of each process's `Cell`, and then that of the `World`. */
export type State = Int32Array;

/** A process with the messages on their way to it. It keeps the kernel's answers. */
export interface Cell {
  readonly id: number;
  readonly local: Local;
  /** By port, then age. */
  readonly inbox: readonly Incoming[];
  /** By the number of the time. */
  readonly offers: Offer[];
}

/** What a cell can do at one time. */
export interface Offer {
  readonly moves: readonly Move[];
  /** Whether any of them is no fault. */
  readonly isBusy: boolean;
}

/** A kind of fault. A restart that a crash cuts short is one of each. */
type Cost = keyof Budget | "cutRestarts";

/** One way of one step of one cell or, with no step, the passing of time. */
export interface Move {
  readonly step: Step | undefined;
  /** That of its step; -1 with none. */
  readonly process: number;
  readonly incoming: Incoming | undefined;
  /** The kind of fault that it is. */
  readonly cost: Cost | undefined;
  /** A fault of a link has none. */
  readonly transition: Transition | undefined;
  /** That of its message, or else `OWN_STEP`. */
  readonly bit: number;
  /** The number of the cell that it leads to; -1 until it is first tried. */
  next: number;
  /** For the judge: whether properties could notice it, and how much they were known to read when it was asked. */
  isVisible: boolean;
  judgedAt: number;
}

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
  /** By a kind of fault, or by a step with claims. */
  readonly after: Map<Cost | Transition, World>;
}

export interface SpaceOptions {
  readonly budget: Budget;
  /** Whether states have a clock, on which alarms are never late. Rounds always do. */
  readonly timed: boolean;
  /** Whether non-FIFO links keep their order too, so that overtakes can be counted. */
  readonly ordered?: boolean;
}

const COSTS = { drop: "drops", duplicate: "duplicates", crash: "crashes", restart: "restarts" } as const;
const OWN_STEP = 1 << 30;

function moveOf(step: Step | undefined, incoming?: Incoming, cost?: Cost, transition?: Transition): Move {
  return {
    step,
    process: step?.process ?? -1,
    incoming,
    cost,
    transition,
    bit: incoming?.bit ?? OWN_STEP,
    next: -1,
    isVisible: false,
    judgedAt: -1,
  };
}

export const WAIT: Move = moveOf(undefined);

/** The states of a whole network, and the moves between them. */
export class Space {
  readonly locals: Locals;
  readonly initial: State;
  readonly rules: Rules;
  readonly timed: boolean;
  readonly n: number;
  readonly monitors: Monitors | undefined;
  private readonly cells = new Interner<Cell>();
  /** By a cell and a message, the cell that the message makes of it. */
  private readonly added = new PairTable();
  /** By cell, its moves at the time 0, which is the only one where there is no clock. */
  private readonly firstMoves: (readonly Move[] | undefined)[] = [];
  private readonly worlds = new Interner<World>();
  private readonly times = new Interner<number>();
  private readonly actions: readonly string[];

  constructor(
    readonly algorithm: Algorithm,
    readonly setup: Setup,
    private readonly options: SpaceOptions,
  ) {
    const { budget } = options;
    this.n = setup.network.n;
    this.rules = new Rules(setup);
    this.timed = options.timed || setup.rounds;
    this.monitors = Monitors.of(algorithm, setup);
    this.actions = Object.keys(algorithm.actions ?? {});
    this.locals = new Locals(algorithm, setup, this.timed, budget.crashes > 0);
    const cells = this.locals.initial.map((local) => this.cellOf(local, []).id);
    const world = this.worldOf({
      now: 0,
      disturbed: 0,
      left: budget,
      monitors: this.monitors?.initial ?? [],
      failures: [],
    });
    this.initial = Int32Array.from([...cells, world.id]);
  }

  /** An estimate of what it takes on the heap. */
  get bytes(): number {
    return this.locals.all.bytes + this.locals.incoming.bytes + this.cells.bytes + this.worlds.bytes;
  }

  cell(state: State, process: number): Cell {
    return this.cells.items[state[process]];
  }

  world(state: State): World {
    return this.worlds.items[state[this.n]];
  }

  /** It may have faults that the world has no budget left for. */
  offer(cell: Cell, world: World): Offer {
    cell.offers[world.timeNumber] ??= this.askKernel(cell, world.now);
    return cell.offers[world.timeNumber];
  }

  /** As those of the `offer`, with fewer reads of memory. */
  movesOf(state: State, process: number): readonly Move[] {
    const known = this.timed ? undefined : this.firstMoves[state[process]];
    if (known !== undefined) return known;
    const { moves } = this.offer(this.cell(state, process), this.world(state));
    this.firstMoves[state[process]] = moves;
    return moves;
  }

  /** By process. Where all are faults, the execution may also end. */
  moves(state: State): Move[] {
    const world = this.world(state);
    const moves: Move[] = [];
    for (let process = 0; process < this.n; process++) {
      for (const move of this.offer(this.cell(state, process), world).moves)
        if (!move.cost || world.left[move.cost] > 0) moves.push(move);
    }
    if (this.later(state)) moves.push(WAIT);
    return moves;
  }

  /** Writes the state after the move into `next`. */
  apply(state: State, move: Move, next: State): void {
    const { n } = this;
    const { process, transition } = move;
    for (let at = 0; at <= n; at++) next[at] = state[at];
    if (process < 0) {
      next[n] = (this.later(state) as World).id;
      return;
    }
    if (move.next < 0) move.next = this.cellAfter(this.cell(state, process), move).id;
    next[process] = move.next;
    if (move.cost !== undefined) next[n] = this.afterFault(this.world(next), move.cost).id;
    if (transition === undefined) return;
    const { sends } = transition;
    if (this.monitors && transition.claims.length > 0)
      next[n] = this.afterClaims(this.world(next), transition, this.monitors).id;
    for (let at = 0; at < sends.length; at++) {
      const sent = sends[at];
      const larger = this.added.get(next[sent.process], sent.id);
      next[sent.process] = larger >= 0 ? larger : this.add(this.cell(next, sent.process), sent);
    }
  }

  /** The world at the next alarm, deadline or round; undefined if something must happen first, or nothing is left to. */
  later(state: State): World | undefined {
    if (!this.timed) return undefined;
    const world = this.world(state);
    const { now, disturbed, left } = world;
    const { rounds } = this.setup;
    let time = Infinity;
    let missed = 0;
    let isLate = false;
    for (let process = 0; process < this.n; process++) {
      const { local, inbox } = this.cell(state, process);
      for (const { due } of local.alarms) time = Math.min(time, due);
      if (rounds) for (const { due } of local.enabled) time = Math.min(time, due);
      else isLate ||= local.enabled.length > 0;
      if (awaitsStart(local.snapshot.status)) {
        time = Math.min(time, rounds ? 0 : deadlineAfter(this.algorithm, 0));
        isLate ||= this.algorithm.delayBound === undefined;
      }
      for (const { deadline } of inbox) {
        if (deadline > now || rounds) time = Math.min(time, deadline);
        if (deadline === now) missed++;
        isLate ||= deadline <= now || deadline === Infinity;
      }
    }
    // A process may also come back in a round in which nothing else happens.
    if (rounds && left.restarts > 0 && time < Infinity) time = Math.min(time, now + 1);
    const until = isLate ? time : disturbed;
    if (time <= now || missed > left.overdue || time >= horizonAfter(this.algorithm, until)) return undefined;
    return this.worldOf({ ...world, now: time, disturbed: until, left: { ...left, overdue: left.overdue - missed } });
  }

  private cellAfter({ local, inbox }: Cell, { step, incoming, transition }: Move): Cell {
    if (!step || !incoming) return this.cellOf(transition?.next ?? local, inbox);
    const at = inbox.findIndex(({ port }) => port === step.port) + step.rank;
    const copies = step.kind === "duplicate" ? [incoming, incoming] : [];
    return this.cellOf(transition?.next ?? local, inbox.toSpliced(at, 1, ...copies));
  }

  private askKernel({ local, inbox }: Cell, now: number): Offer {
    const { process, snapshot, alarms, enabled } = local;
    const { network, rounds } = this.setup;
    const links: Incoming[][] = [];
    for (let port = 0; port <= network.degree(process); port++) links.push([]);
    for (const incoming of inbox) links[incoming.port].push(incoming);
    const on = (port: number): Incoming[] => links[port];
    const cell: Cells = {
      statusOf: () => snapshot.status,
      alarmsOf: () => alarms,
      isEnabled: (_, action) => enabled.some(({ name, due }) => name === this.actions[action] && due <= now),
      degreeOf: () => network.degree(process),
      holdsMessage: (_, port, rank) => rank < on(port).length && !(rounds && on(port)[rank].deadline > now),
      isFifo: (_, port) => this.rules.isFifo(process, port),
    };
    const allowed = stepsOf(cell, process, this.actions.length, now);
    const actionOrder = enabled.map(({ name }) => this.actions.indexOf(name));
    const moves: Move[] = [];
    for (const step of rounds ? inLockStep(allowed, actionOrder) : allowed) {
      const cost = isFault(step.kind) ? COSTS[step.kind] : undefined;
      const incoming = hasMessage(step.kind) ? on(step.port)[step.rank] : undefined;
      // Of equal messages side by side, it makes no difference which is taken.
      const isRepeat = incoming && step.rank > 0 && on(step.port)[step.rank - 1] === incoming;
      if (isRepeat || (cost && this.options.budget[cost] === 0)) continue;
      if (incoming && cost) moves.push(moveOf(step, incoming, cost));
      else {
        const costIfCut = cost ? "cutRestarts" : "crashes";
        for (const way of this.locals.ways(local, step, incoming, now))
          moves.push(moveOf(step, incoming, way.cut ? costIfCut : cost, way));
      }
    }
    this.cells.bytes += 150 * moves.length;
    return { moves, isBusy: moves.some(({ cost }) => !cost) };
  }

  /** On a non-FIFO link the order makes no difference, so it is made the same. */
  private add(cell: Cell, sent: Incoming): number {
    const keepsOrder = this.options.ordered || this.rules.isFifo(sent.process, sent.port);
    const isBefore = ({ port, id }: Incoming): boolean =>
      port === sent.port ? keepsOrder || id <= sent.id : port < sent.port;
    const { id } = this.cellOf(cell.local, cell.inbox.toSpliced(cell.inbox.findLastIndex(isBefore) + 1, 0, sent));
    this.added.set(cell.id, sent.id, id);
    this.cells.bytes += 40;
    return id;
  }

  private cellOf(local: Local, inbox: readonly Incoming[]): Cell {
    const key = `${local.id} ${inbox.map(({ id }) => id)}`;
    return this.cells.intern(key, (id) => {
      this.firstMoves.push(undefined);
      return { id, local, inbox, offers: [] };
    });
  }

  private afterFault(world: World, cost: Cost): World {
    if (cost === "cutRestarts") return this.afterFault(this.afterFault(world, "restarts"), "crashes");
    const { now, left } = world;
    return (
      world.after.get(cost) ??
      entryOf(world.after, cost, () =>
        this.worldOf({ ...world, disturbed: now, left: { ...left, [cost]: left[cost] - 1 } }),
      )
    );
  }

  private afterClaims(world: World, transition: Transition, monitors: Monitors): World {
    return entryOf(world.after, transition, () => {
      const { states, failures } = monitors.after(world.monitors, transition.next.process, transition.claims);
      this.worlds.bytes += 40;
      return this.worldOf({ ...world, monitors: states, failures });
    });
  }

  private worldOf(facts: Pick<World, "now" | "disturbed" | "monitors" | "failures"> & { left: Budget }): World {
    const { now, monitors, failures } = facts;
    const left = { ...facts.left, cutRestarts: Math.min(facts.left.restarts, facts.left.crashes) };
    const disturbed = this.algorithm.problem.horizon === undefined ? 0 : facts.disturbed;
    const monitored = failures.length > 0 ? undefined : keyOf(monitors);
    return this.worlds.intern(monitored && [now, disturbed, ...Object.values(left), monitored].join(), (id) => {
      const timeNumber = this.times.intern(String(now), (number) => number);
      return {
        id,
        now,
        timeNumber,
        disturbed,
        left,
        faultsLeft: totalFaults(left) > 0,
        monitors,
        failures,
        after: new Map(),
      };
    });
  }
}
