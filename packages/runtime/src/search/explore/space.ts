import {
  awaitsStart,
  type Cells,
  deadlineAfter,
  horizonAfter,
  inLockStep,
  Rules,
  stepsOf,
} from "../../kernel/index.js";
import { type Algorithm, hasMessage, isFault, mix, type Setup } from "../../model/index.js";
import type { Budget } from "../budget.js";
import { type Incoming, type Local, Locals } from "./locals.js";
import { Entry, type Move, MoveTable, Send } from "./move-table.js";
import { PairTable } from "./pair-table.js";
import { Numbers } from "./store.js";
import { type World, Worlds } from "./worlds.js";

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
  /** The previous cell with the same hash. */
  readonly alike: Cell | undefined;
}

/** What a cell can do at one time. */
export interface Offer {
  readonly moves: readonly Move[];
  /** Whether any of them is no fault. */
  readonly isBusy: boolean;
  /** The entry at which they begin in the table. */
  readonly first: number;
}

export interface SpaceOptions {
  readonly budget: Budget;
  /** Whether states have a clock, on which alarms are never late. Rounds always do. */
  readonly timed: boolean;
  /** Whether non-FIFO links keep their order too, so that overtakes can be counted. */
  readonly ordered?: boolean;
}

const COSTS = { drop: "drops", duplicate: "duplicates", crash: "crashes", restart: "restarts" } as const;
/** Roughly what a cell takes, with each message in it, each of its moves, and each way to add a message to it. */
const BYTES = { cell: 500, message: 16, move: 150, addition: 40 };

/** The states of a whole network, and the moves between them. */
export class Space {
  readonly locals: Locals;
  readonly initial: State;
  readonly rules: Rules;
  readonly timed: boolean;
  readonly n: number;
  readonly worlds: Worlds;
  readonly table = new MoveTable();
  /** The passing of time. */
  readonly wait: Move = this.table.add({}, 0);
  private readonly cells: Cell[] = [];
  private readonly cellsByHash = new Map<number, Cell>();
  private cellBytes = 0;
  /** By a cell and a message, the cell that the message makes of it. */
  private readonly added = new PairTable();
  /** By cell, the `first` of its offer at the time 0, which is the only one where there is no clock; 0 until it is asked. */
  private readonly firstEntries = new Numbers();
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
    this.worlds = new Worlds(algorithm, setup, budget);
    this.actions = Object.keys(algorithm.actions ?? {});
    this.locals = new Locals(algorithm, setup, this.timed, budget.crashes > 0);
    const cells = this.locals.initial.map((local) => this.cellOf(local, []).id);
    this.initial = Int32Array.from([...cells, this.worlds.initial.id]);
  }

  /** An estimate of what it takes on the heap. */
  get bytes(): number {
    return this.locals.all.bytes + this.locals.incoming.bytes + this.cellBytes + this.worlds.all.bytes;
  }

  cell(state: State, process: number): Cell {
    return this.cells[state[process]];
  }

  world(state: State): World {
    return this.worlds.all.items[state[this.n]];
  }

  /** It may have faults that the world has no budget left for. */
  offer(cell: Cell, world: World): Offer {
    cell.offers[world.timeNumber] ??= this.askKernel(cell, world.now);
    return cell.offers[world.timeNumber];
  }

  /** The `first` of the process's offer, with fewer reads of memory. */
  firstEntry(state: State, process: number): number {
    const known = this.timed ? 0 : this.firstEntries.items[state[process]];
    if (known !== 0) return known;
    const { first } = this.offer(this.cell(state, process), this.world(state));
    this.firstEntries.items[state[process]] = first;
    return first;
  }

  /** By process. Where all are faults, the execution may also end. */
  moves(state: State): Move[] {
    const world = this.world(state);
    const moves: Move[] = [];
    for (let process = 0; process < this.n; process++) {
      for (const move of this.offer(this.cell(state, process), world).moves)
        if (!move.cost || world.left[move.cost] > 0) moves.push(move);
    }
    if (this.later(state)) moves.push(this.wait);
    return moves;
  }

  /** Writes the state after the move into `next`, which may be `state`, from `start` on. False for a fault that the budget no longer allows. */
  apply(state: State, entry: number, next: Int32Array, start = 0): boolean {
    const { n } = this;
    const { words } = this.table;
    const process = words[entry + Entry.process];
    const change = words[entry + Entry.change];
    const world =
      process < 0 ? (this.later(state) as World).id : change === 0 ? state[n] : this.worlds.after(state[n], change);
    if (world < 0) return false;
    for (let at = 0; at < n; at++) next[start + at] = state[at];
    next[start + n] = world;
    if (process < 0) return true;
    if (words[entry + Entry.next] < 0)
      words[entry + Entry.next] = this.cellAfter(this.cell(state, process), this.table.moveAt(entry)).id;
    next[start + process] = words[entry + Entry.next];
    for (let send = entry + Entry.sends, end = entry + words[entry + Entry.length]; send < end; send += Send.length) {
      const at = start + words[send + Send.process];
      const larger = this.added.get(next[at], words[send + Send.id]);
      next[at] = larger >= 0 ? larger : this.add(next[at], words[send + Send.id]);
    }
    return true;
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
    return this.worlds.of({ ...world, now: time, disturbed: until, left: { ...left, overdue: left.overdue - missed } });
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
    const ways: Partial<Move>[] = [];
    for (const step of rounds ? inLockStep(allowed, actionOrder) : allowed) {
      const cost = isFault(step.kind) ? COSTS[step.kind] : undefined;
      const incoming = hasMessage(step.kind) ? on(step.port)[step.rank] : undefined;
      // Of equal messages side by side, it makes no difference which is taken.
      const isRepeat = incoming && step.rank > 0 && on(step.port)[step.rank - 1] === incoming;
      if (isRepeat || (cost && this.options.budget[cost] === 0)) continue;
      if (incoming && cost) ways.push({ step, incoming, cost, transition: undefined });
      else {
        const costIfCut = cost ? "cutRestarts" : "crashes";
        for (const transition of this.locals.ways(local, step, incoming, now))
          ways.push({ step, incoming, cost: transition.cut ? costIfCut : cost, transition });
      }
    }
    const { table, worlds } = this;
    const first = table.end;
    const moves = ways.map((way) => table.add(way, worlds.changeBy(way.cost, way.transition)));
    table.endMoves();
    this.cellBytes += BYTES.move * moves.length;
    return { moves, isBusy: moves.some(({ cost }) => !cost), first };
  }

  /** By number. On a non-FIFO link the order makes no difference, so it is made the same. */
  private add(cell: number, message: number): number {
    const { local, inbox } = this.cells[cell];
    const sent = this.locals.incoming.items[message];
    const keepsOrder = this.options.ordered || this.rules.isFifo(sent.process, sent.port);
    const isBefore = ({ port, id }: Incoming): boolean =>
      port === sent.port ? keepsOrder || id <= sent.id : port < sent.port;
    const { id } = this.cellOf(local, inbox.toSpliced(inbox.findLastIndex(isBefore) + 1, 0, sent));
    this.added.set(cell, message, id);
    this.cellBytes += BYTES.addition;
    return id;
  }

  private cellOf(local: Local, inbox: readonly Incoming[]): Cell {
    const hash = inbox.reduce((sum, { id }) => mix(sum, id), mix(local.id, 1));
    const alike = this.cellsByHash.get(hash);
    for (let known = alike; known; known = known.alike) {
      const isSame = known.local === local && known.inbox.length === inbox.length;
      if (isSame && known.inbox.every((incoming, at) => incoming === inbox[at])) return known;
    }
    const cell = { id: this.cells.length, local, inbox, offers: [], alike };
    this.cells.push(cell);
    this.cellsByHash.set(hash, cell);
    this.firstEntries.push(0);
    this.cellBytes += BYTES.cell + BYTES.message * inbox.length;
    return cell;
  }
}
