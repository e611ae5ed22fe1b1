import { awaitsStart, type Cells, deadlineAfter, horizonAfter, Rules, stepsOf } from "../../kernel/index.js";
import { type Algorithm, hasMessage, isFault, type Setup, type Step, usesTime } from "../../model/index.js";
import { type Budget, totalFaults } from "../budget.js";
import { Interner } from "./interner.js";
import { type Incoming, type Local, Locals, type Transition } from "./locals.js";

/** The number of each process's `Cell`, and then that of the `World`. */
export type State = Int32Array;

/** A process with the messages on their way to it. It keeps the kernel's answers. */
export interface Cell {
  readonly id: number;
  readonly local: Local;
  /** By port, then age. */
  readonly inbox: readonly Incoming[];
  /** By the number of the time. */
  readonly moves: Move[][];
  /** By the number of a message, what it makes of the cell. */
  added: Map<number, Cell> | undefined;
}

/** A step of one cell at one time or, with no step, the passing of time. */
export interface Move {
  readonly step: Step | undefined;
  readonly incoming: Incoming | undefined;
  /** The kind of fault that it is. */
  readonly cost: keyof Budget | undefined;
  /** These are worked out when it is first tried. A fault of a link has no transition. */
  next: Cell | undefined;
  transition: Transition | undefined;
}

/** All of a state that belongs to no process. */
export interface World {
  readonly id: number;
  readonly now: number;
  readonly timeNumber: number;
  /** The end of the last fault or long delay. */
  readonly disturbed: number;
  readonly left: Budget;
  readonly faultsLeft: boolean;
  readonly afterFault: Partial<Record<keyof Budget, World>>;
}

const COSTS = { drop: "drops", duplicate: "duplicates", crash: "crashes", restart: "restarts" } as const;
const WAIT: Move = { step: undefined, incoming: undefined, cost: undefined, next: undefined, transition: undefined };

/** The states of a whole network, and the moves between them. */
export class Space {
  readonly locals: Locals;
  readonly initial: State;
  readonly rules: Rules;
  readonly timed: boolean;
  readonly n: number;
  private readonly cells = new Interner<Cell>();
  private readonly worlds = new Interner<World>();
  private readonly times = new Interner<number>();

  /** With `ordered`, non-FIFO links keep their order too, so that overtakes can be counted. */
  constructor(
    readonly algorithm: Algorithm,
    readonly setup: Setup,
    private readonly budget: Budget,
    private readonly ordered = false,
  ) {
    this.n = setup.network.n;
    this.rules = new Rules(setup);
    this.timed = usesTime(algorithm);
    this.locals = new Locals(algorithm, setup);
    const cells = this.locals.initial.map((local) => this.cellOf(local, []).id);
    this.initial = Int32Array.from([...cells, this.worldOf(0, 0, budget).id]);
  }

  get bytes(): number {
    return this.locals.all.bytes + this.locals.incoming.bytes + this.cells.bytes;
  }

  cell(state: State, process: number): Cell {
    return this.cells.items[state[process]];
  }

  world(state: State): World {
    return this.worlds.items[state[this.n]];
  }

  /** By process. Where all are faults, the execution may also end. */
  moves(state: State): Move[] {
    const { now, timeNumber, left } = this.world(state);
    const moves: Move[] = [];
    for (let process = 0; process < this.n; process++) {
      const cell = this.cell(state, process);
      cell.moves[timeNumber] ??= this.askKernel(cell, now);
      for (const move of cell.moves[timeNumber]) if (!move.cost || left[move.cost] > 0) moves.push(move);
    }
    if (this.timed && this.later(state)) moves.push(WAIT);
    return moves;
  }

  /** Works out what a move from the state does at its own process. */
  resolve(state: State, move: Move): Transition | undefined {
    const { step, incoming } = move;
    if (move.next || !step) return move.transition;
    const { local, inbox } = this.cell(state, step.process);
    const at = inbox.findIndex(({ port }) => port === step.port) + step.rank;
    const rest = !incoming ? inbox : inbox.toSpliced(at, 1, ...(step.kind === "duplicate" ? [incoming, incoming] : []));
    if (!incoming || step.kind === "deliver")
      move.transition = this.locals.step(local, step, incoming, this.world(state).now);
    move.next = this.cellOf(move.transition?.next ?? local, rest);
    return move.transition;
  }

  /** Writes the state after the move into `next`. */
  apply(state: State, move: Move, next: State): Transition | undefined {
    const { n } = this;
    const { step, cost } = move;
    const transition = this.resolve(state, move);
    for (let at = 0; at <= n; at++) next[at] = state[at];
    if (!step) next[n] = (this.later(state) as World).id;
    else next[step.process] = (move.next as Cell).id;
    if (cost) {
      const { now, left, afterFault } = this.world(state);
      afterFault[cost] ??= this.worldOf(now, now, { ...left, [cost]: left[cost] - 1 });
      next[n] = afterFault[cost].id;
    }
    if (transition)
      for (const sent of transition.sends) next[sent.process] = this.add(this.cell(next, sent.process), sent).id;
    return transition;
  }

  private askKernel({ local, inbox }: Cell, now: number): Move[] {
    const { process, snapshot, alarms } = local;
    const on = (port: number): Incoming[] => inbox.filter((incoming) => incoming.port === port);
    const cell: Cells = {
      statusOf: () => snapshot.status,
      alarmsOf: () => alarms,
      holdsMessage: (_, port, rank) => rank < on(port).length,
      isFifo: (_, port) => this.rules.isFifo(process, port),
    };
    const moves = stepsOf(cell, process, this.setup.network.degree(process), now).flatMap((step) => {
      const cost = isFault(step.kind) ? COSTS[step.kind] : undefined;
      const link = hasMessage(step.kind) ? on(step.port) : [];
      const incoming: Incoming | undefined = link[step.rank];
      // Of equal messages side by side, it makes no difference which is taken.
      if ((cost && this.budget[cost] === 0) || (incoming && link[step.rank - 1] === incoming)) return [];
      return { step, incoming, cost, next: undefined, transition: undefined };
    });
    this.cells.bytes += 150 * moves.length;
    return moves;
  }

  /** On a non-FIFO link the order makes no difference, so it is made the same. */
  private add(cell: Cell, sent: Incoming): Cell {
    cell.added ??= new Map();
    let larger = cell.added.get(sent.id);
    if (!larger) {
      const keepsOrder = this.ordered || this.rules.isFifo(sent.process, sent.port);
      const isBefore = ({ port, id }: Incoming): boolean =>
        port === sent.port ? keepsOrder || id <= sent.id : port < sent.port;
      larger = this.cellOf(cell.local, cell.inbox.toSpliced(cell.inbox.findLastIndex(isBefore) + 1, 0, sent));
      cell.added.set(sent.id, larger);
    }
    return larger;
  }

  private cellOf(local: Local, inbox: readonly Incoming[]): Cell {
    const key = `${local.id} ${inbox.map(({ id }) => id)}`;
    return this.cells.intern(key, (id) => ({ id, local, inbox, moves: [], added: undefined }));
  }

  /** The world at the next alarm or deadline; undefined if something must happen first, or nothing is left to. */
  private later(state: State): World | undefined {
    const { now, disturbed, left } = this.world(state);
    let time = Infinity;
    let missed = 0;
    let isLate = false;
    for (let process = 0; process < this.n; process++) {
      const { local, inbox } = this.cell(state, process);
      for (const { due } of local.alarms) time = Math.min(time, due);
      if (awaitsStart(local.snapshot.status)) {
        time = Math.min(time, deadlineAfter(this.algorithm, 0));
        isLate ||= this.algorithm.delayBound === undefined;
      }
      for (const { deadline } of inbox) {
        if (deadline > now) time = Math.min(time, deadline);
        if (deadline === now) missed++;
        isLate ||= deadline <= now || deadline === Infinity;
      }
    }
    const until = isLate ? time : disturbed;
    if (time <= now || missed > left.overdue || time >= horizonAfter(this.algorithm, until)) return undefined;
    return this.worldOf(time, until, { ...left, overdue: left.overdue - missed });
  }

  private worldOf(now: number, until: number, left: Budget): World {
    const disturbed = this.algorithm.problem.horizon === undefined ? 0 : until;
    return this.worlds.intern([now, disturbed, ...Object.values(left)].join(), (id) => {
      const timeNumber = this.times.intern(String(now), (number) => number);
      return { id, now, timeNumber, disturbed, left, faultsLeft: totalFaults(left) > 0, afterFault: {} };
    });
  }
}
