import type { Judgement } from "../../judge/verdict.js";
import { Rules } from "../../kernel/rules.js";
import { Status } from "../../kernel/table.js";
import type { Algorithm } from "../../model/algorithm.js";
import { toMicrosecond } from "../../model/delay.js";
import type { Setup } from "../../model/setup.js";
import type { StepKind } from "../../model/step.js";
import { type Budget, totalFaults, usesTime } from "../budget.js";
import { Interner } from "./interner.js";
import { type Load, Loads } from "./loads.js";
import { type Action, type Letter, type Local, Processes, type Transition } from "./processes.js";

/** The numbers of each process's `Local`, of each link's `Load`, and of the `World`. */
export type State = Int32Array;

/** A step, or the passing of time. */
export interface Move {
  readonly kind: StepKind | "wait";
  readonly process: number;
  readonly port: number;
  readonly rank: number;
  readonly letter: Letter | undefined;
}

export interface World {
  readonly id: number;
  readonly now: number;
  /** The time of the last fault: the horizon counts from here. */
  readonly calmFrom: number;
  readonly left: Budget;
  readonly faultsLeft: boolean;
}

const COSTS: Partial<Record<Move["kind"], keyof Budget>> = {
  drop: "drops",
  duplicate: "duplicates",
  crash: "crashes",
  restart: "restarts",
};

export function isFault({ kind }: Move): boolean {
  return kind in COSTS;
}

function move(kind: Move["kind"], process: number, port = 0, rank = 0, letter?: Letter): Move {
  return { kind, process, port, rank, letter };
}

/** The states of a whole network, and the moves between them. */
export class Space {
  readonly processes: Processes;
  readonly initial: State;
  /** By link. */
  readonly fifo: boolean[] = [];
  readonly timed: boolean;
  private readonly loads = new Loads();
  private readonly worlds = new Interner<World>();
  private readonly safe = new Set<string>();
  private readonly n: number;

  /** With `ordered`, non-FIFO links keep their order too, so that overtakes can be counted. */
  constructor(
    readonly algorithm: Algorithm,
    readonly setup: Setup,
    budget: Budget,
    private readonly ordered = false,
  ) {
    const { network } = setup;
    const rules = new Rules(setup);
    this.n = network.n;
    this.timed = usesTime(algorithm);
    this.processes = new Processes(algorithm, setup);
    this.initial = new Int32Array(network.n + 2 * network.edges + 1);
    this.worldOf(0, 0, budget);
    for (const { process, id } of this.processes.initial) {
      this.initial[process] = id;
      for (let port = 0; port < network.degree(process); port++) this.fifo.push(rules.isFifo(process, port));
    }
  }

  get bytes(): number {
    return this.processes.locals.bytes + this.processes.letters.bytes + this.loads.all.bytes;
  }

  local(state: State, process: number): Local {
    return this.processes.locals.items[state[process]];
  }

  load(state: State, link: number): Load {
    return this.loads.all.items[state[this.n + link]];
  }

  world(state: State): World {
    return this.worlds.items[state[state.length - 1]];
  }

  /** By process. Where all are faults, the execution may also end. */
  moves(state: State): Move[] {
    const { network } = this.setup;
    const { now, left } = this.world(state);
    const moves: Move[] = [];
    for (let process = 0; process < this.n; process++) {
      const { mustStart, snapshot } = this.local(state, process);
      if (mustStart) moves.push(move("start", process));
      for (let rank = 0; rank < snapshot.alarms.length; rank++) {
        if (snapshot.alarms[rank].due <= now) moves.push(move("alarm", process, 0, rank));
      }
      for (let port = 0; port < network.degree(process); port++) {
        const link = network.link(process, port);
        const { parcels } = this.load(state, link);
        for (let rank = 0; rank < parcels.length && (rank === 0 || !this.fifo[link]); rank++) {
          const { letter } = parcels[rank];
          if (rank > 0 && parcels[rank - 1] === parcels[rank]) continue;
          if (!mustStart) moves.push(move("deliver", process, port, rank, letter));
          if (left.drops > 0) moves.push(move("drop", process, port, rank, letter));
          if (left.duplicates > 0) moves.push(move("duplicate", process, port, rank, letter));
        }
      }
      const down = (snapshot.status & Status.crashed) !== 0;
      if ((down ? left.restarts : left.crashes) > 0) moves.push(move(down ? "restart" : "crash", process));
    }
    if (this.timed && this.later(state)) moves.push(move("wait", 0));
    return moves;
  }

  /** What the move does at its process; undefined if it involves none. */
  transition(state: State, move: Move): Transition | undefined {
    if (move.kind === "wait" || move.kind === "drop" || move.kind === "duplicate") return undefined;
    return this.processes.step(this.local(state, move.process), move as Action, this.world(state).now);
  }

  /** Writes the state after the move into `next`. */
  apply(state: State, move: Move, next: State): Transition | undefined {
    const { n, loads } = this;
    const { kind, process, rank } = move;
    const { now, left } = this.world(state);
    const cost = COSTS[kind];
    next.set(state);
    if (kind === "wait") next[next.length - 1] = (this.later(state) as World).id;
    else if (cost) next[next.length - 1] = this.worldOf(now, now, { ...left, [cost]: left[cost] - 1 }).id;
    if (move.letter) {
      const link = this.setup.network.link(process, move.port);
      const load = this.load(state, link);
      next[n + link] = (kind === "duplicate" ? loads.duplicate(load, rank) : loads.remove(load, rank)).id;
    }
    const transition = this.transition(state, move);
    if (!transition) return undefined;
    next[process] = transition.next.id;
    const { delayBound } = this.algorithm;
    const deadline = delayBound === undefined ? 0 : toMicrosecond(now + delayBound);
    for (const { link, letter } of transition.sends) {
      next[n + link] = loads.add(this.load(next, link), letter, deadline, !this.fifo[link] && !this.ordered).id;
    }
    return transition;
  }

  /** Whether properties could notice the step from `state`. */
  isVisible(state: State, { next, fault }: Transition): boolean {
    if (fault.failure || fault.retraction || this.processes.seen.stateInMidRun) return true;
    return next.outputs !== this.local(state, next.process).outputs;
  }

  /** The judgement on a state in mid-run, if it is a failure. `transition` led to it. */
  unsafe(state: State, transition?: Transition): Judgement | undefined {
    const { processes } = this;
    const locals = this.locals(state);
    const fault = transition?.fault;
    if (fault?.failure || fault?.retraction) return processes.judge(locals, "cut", fault);
    const key = locals.map(({ outputs }) => outputs).join();
    if (this.safe.has(key) && !processes.seen.stateInMidRun) return undefined;
    const judgement = processes.judge(locals, "cut");
    if (judgement.verdict !== "limit") return judgement;
    this.safe.add(key);
    return undefined;
  }

  /** The judgement on an execution that ends in the state, if it is a failure. */
  wrongEnd(state: State): Judgement | undefined {
    const judgement = this.processes.judge(this.locals(state), "rest");
    return judgement.verdict === "ok" ? undefined : judgement;
  }

  private locals(state: State): Local[] {
    return Array.from({ length: this.n }, (_, process) => this.local(state, process));
  }

  /** The world at the next alarm or deadline; undefined if something must happen first, or nothing is left to. */
  private later(state: State): World | undefined {
    const { delayBound, problem } = this.algorithm;
    const { now, calmFrom, left } = this.world(state);
    const deadlines = this.fifo.flatMap((_, link) => this.load(state, link).parcels.map(({ deadline }) => deadline));
    const timers = this.locals(state).flatMap(({ mustStart, snapshot }) => {
      if (mustStart && delayBound === undefined) deadlines.push(0);
      return mustStart && delayBound !== undefined ? delayBound : snapshot.alarms.map(({ due }) => due);
    });
    const time = Math.min(...timers, ...deadlines.filter((deadline) => deadline > now));
    const missed = delayBound === undefined ? 0 : deadlines.filter((deadline) => deadline === now).length;
    const calm = deadlines.some((deadline) => deadline <= now) ? time : calmFrom;
    if (time <= now || missed > left.overdue || time >= calm + (problem.horizon ?? Infinity)) return undefined;
    return this.worldOf(time, calm, { ...left, overdue: left.overdue - missed });
  }

  private worldOf(now: number, since: number, left: Budget): World {
    const calmFrom = this.algorithm.problem.horizon === undefined ? 0 : since;
    const key = [now, calmFrom, ...Object.values(left)].join();
    return this.worlds.intern(key, (id) => ({ id, now, calmFrom, left, faultsLeft: totalFaults(left) > 0 }));
  }
}
