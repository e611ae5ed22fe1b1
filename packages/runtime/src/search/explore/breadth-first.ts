// Visits states breadth first, with each state's moves in the order of their processes. So a state is first found by the
// earliest of its shortest paths. If that path took a move of process p, then a move of a lower process that was possible
// before it need not be tried after it: the two commute, and the other order is earlier. Such moves are asleep (Godefroid's
// sleep sets). They spare most look-ups, and no state. They are not used together with ample sets.

import { Candidates } from "./candidates.js";
import { Frontier } from "./frontier.js";
import type { Edges } from "./loops.js";
import { Entry, type Move, Send } from "./move-table.js";
import type { AmpleSets } from "./reduce.js";
import type { Space, State } from "./space.js";
import type { StateJudge } from "./state-judge.js";
import { Numbers, rowAt, type Store } from "./store.js";
import { Visited } from "./visited.js";

/** The moves to a failure, and whether it is one of ending there. */
export interface Failing {
  readonly moves: readonly Move[];
  readonly ends: boolean;
}

const AWAKE = -1;
/** The moves in a batch. A large search makes the next batch before it takes the answers to the last. */
const BATCH = { small: 128, large: 4096, largeFrom: 32_768 };

export class BreadthFirst {
  /** The states that have been found and judged. */
  size = 0;
  /** The states before this one have had their moves tried. */
  expanded = 0;
  /** How many moves lead to the newest state, and the first state that is so deep. */
  depth = 0;
  private firstDeepest = 0;
  /** How many of the states are beyond the bounds, and so have no moves tried. */
  outside = 0;
  /** By state, the one from which it was found; inverted where it is outside. */
  private readonly parents = new Numbers();
  private readonly visited: Visited;
  private readonly frontier: Frontier;
  private readonly state: State;
  private readonly next: State;
  private readonly awake: Int32Array;
  private readonly nextAwake: Int32Array;
  private making: Candidates;
  /** Empty once its answers have been taken. */
  private asked: Candidates;

  /** With no `ample` sets, moves sleep unless `sleeps` is false. */
  constructor(
    private readonly space: Space,
    private readonly judge: StateJudge,
    private readonly ample: AmpleSets | undefined,
    private readonly sleeps: boolean,
    mayUseThread: boolean,
  ) {
    const width = space.n + 1;
    this.visited = new Visited(width, mayUseThread);
    this.frontier = new Frontier(space.n);
    this.making = new Candidates(width);
    this.asked = new Candidates(width);
    this.state = space.initial.slice();
    this.next = space.initial.slice();
    this.awake = new Int32Array(space.n).fill(AWAKE);
    this.nextAwake = this.awake.slice();
  }

  /** For when the search has stopped. It may have some states beyond `size`. */
  get store(): Store {
    return this.visited.store;
  }

  get bytes(): number {
    return this.visited.bytes + this.parents.items.byteLength + this.frontier.bytes;
  }

  get isDone(): boolean {
    return this.expanded === this.size && this.asked.count === 0;
  }

  begin(): Failing | undefined {
    const { initial } = this.space;
    const standing = this.judge.standing(initial);
    this.visited.ask({ count: 1, rows: initial, isNew: new Uint8Array(1) });
    this.visited.awaitAnswers();
    this.note(0, initial, standing === "outside");
    return standing && standing !== "outside" ? { moves: [], ends: false } : undefined;
  }

  /** Tries the moves of the next few states. */
  expand(): Failing | undefined {
    const { making, expanded: first } = this;
    const most = this.size < BATCH.largeFrom ? BATCH.small : BATCH.large;
    const end = Math.min(this.size, first + most);
    let endsWrongly = false;
    for (; this.expanded < end && making.count < most; this.expanded++) {
      endsWrongly = !this.isOutside(this.expanded) && !this.tryMoves(this.expanded);
      if (endsWrongly) break;
    }
    if (making.count > 0) this.visited.ask(making.lookUps);
    let failing = this.takeAnswers();
    this.making = this.asked;
    this.asked = making;
    if (most === BATCH.small || endsWrongly || this.expanded === this.size) failing ??= this.takeAnswers();
    this.frontier.forgetBefore(first);
    return failing ?? (endsWrongly ? { moves: this.movesTo(this.expanded), ends: true } : undefined);
  }

  close(): void {
    this.visited.close();
  }

  isOutside(state: number): boolean {
    return this.outside > 0 && this.parents.items[state] < 0;
  }

  /** By the path on which it was found. */
  movesTo(end: number): Move[] {
    const { space, store } = this;
    const moves: Move[] = [];
    const next = space.initial.slice();
    for (let to = end; to > 0;) {
      const parent = this.parents.items[to];
      const from = parent < 0 ? ~parent : parent;
      const state = store.at(from);
      const leadsThere = (move: Move): boolean => {
        space.apply(state, move.entry, next);
        return store.find(next) === to;
      };
      moves.push(space.moves(state).find(leadsThere) as Move);
      to = from;
    }
    return moves.reverse();
  }

  /** All the moves between the states that have been expanded, those asleep too. They are not kept, to save memory. */
  edges(): Edges {
    const { space, store, next } = this;
    const edges: Edges = { firsts: new Numbers(), targets: new Numbers() };
    edges.firsts.push(0);
    for (let from = 0; from < this.expanded; from++) {
      const state = store.read(from, this.state);
      for (const move of this.isOutside(from) ? [] : (this.ample?.of(state) ?? space.moves(state))) {
        if (!space.apply(state, move.entry, next)) continue;
        const to = store.find(next);
        if (to >= 0) edges.targets.push(to);
      }
      edges.firsts.push(edges.targets.length);
    }
    return edges;
  }

  /** False if an execution can end in the state, and fails by doing so. */
  private tryMoves(from: number): boolean {
    const { space, state, awake, judge } = this;
    this.frontier.read(from, state, awake);
    const few = this.ample?.of(state);
    if (few) {
      for (const { entry } of few) this.tryMove(from, entry);
      return true;
    }
    const waits = space.timed && space.later(state) !== undefined;
    let goesOn = waits || !judge.judgesEnds;
    for (let process = 0; process < space.n && !goesOn; process++)
      goesOn = space.offer(space.cell(state, process), space.world(state)).isBusy;
    if (!goesOn && judge.wrongEnd(state)) return false;
    for (let process = 0; process < space.n; process++) {
      if (awake[process] === 0) continue;
      const first = space.firstEntry(state, process);
      const { words } = space.table;
      for (let entry = first; words[entry + Entry.bit] !== 0; entry += words[entry + Entry.length])
        if ((words[entry + Entry.bit] & awake[process]) !== 0) this.tryMove(from, entry);
    }
    if (waits) this.tryMove(from, space.wait.entry);
    return true;
  }

  private tryMove(from: number, entry: number): void {
    const { making } = this;
    const start = making.nextStart();
    if (this.space.apply(this.state, entry, making.rows, start)) making.keep(from, entry);
  }

  /** Judges the states of the oldest batch that are new, in order. */
  private takeAnswers(): Failing | undefined {
    const { judge, asked, state, awake } = this;
    const { table } = this.space;
    const { count, rows, isNew, froms, entries } = asked;
    if (count > 0) this.visited.awaitAnswers();
    asked.count = 0;
    for (let at = 0, read = -1; at < count; at++) {
      const entry = entries[at];
      const fails = table.words[entry + Entry.fails] === 1;
      if (isNew[at] === 0 && !fails) continue;
      const from = froms[at];
      if (from !== read) this.frontier.read(from, state, awake);
      read = from;
      const isVisible = judge.isVisible(state, entry);
      const next = rowAt(rows, at, this.next);
      const fault = fails ? table.moveAt(entry).transition?.fault : undefined;
      const standing = isVisible ? judge.standing(next, fault) : undefined;
      if (standing !== undefined && standing !== "outside") {
        this.size += isNew[at];
        return { moves: [...this.movesTo(from), table.moveAt(entry)], ends: false };
      }
      if (this.sleeps) this.putToSleep(entry, isVisible);
      this.note(from, next, standing === "outside");
    }
    return undefined;
  }

  private putToSleep(entry: number, isVisible: boolean): void {
    const { awake, nextAwake, space } = this;
    const { words } = space.table;
    const mover = words[entry + Entry.process];
    // Time touches everyone. So does a step that a monitor sees, or one before which the other order may leave the bounds.
    if (mover < 0 || (isVisible && (space.worlds.monitors !== undefined || this.judge.hasBounds))) {
      nextAwake.fill(AWAKE);
      return;
    }
    for (let process = 0; process < awake.length; process++) nextAwake[process] = process < mover ? 0 : awake[process];
    nextAwake[mover] = AWAKE;
    for (let send = entry + Entry.sends, end = entry + words[entry + Entry.length]; send < end; send += Send.length)
      nextAwake[words[send + Send.process]] |= words[send + Send.bit];
  }

  private note(from: number, state: State, isOutside: boolean): void {
    if (from >= this.firstDeepest && this.size > 0) {
      this.firstDeepest = this.size;
      this.depth++;
    }
    this.size++;
    this.frontier.push(state, this.nextAwake);
    if (isOutside) this.outside++;
    this.parents.push(isOutside ? ~from : from);
  }
}
