import { type Algorithm, demand, hasDelays, type Setup } from "../../model/index.js";
import type { Budget } from "../budget.js";
import { noteUnderWay } from "../under-way.js";
import { cyclicComponents, type Edges, fairLoop } from "./loops.js";
import { confirm, follow, type Path, pathOf } from "./path.js";
import { ampleSet } from "./reduce.js";
import { type Move, Space, type State } from "./space.js";
import { StateJudge } from "./state-judge.js";
import { Numbers, Store } from "./store.js";

export interface ExploreOptions {
  readonly budget: Budget;
  readonly maxStates: number;
  readonly maxBytes?: number;
  readonly reduce: boolean;
  /** Is called now and then with the number of states found since the last call. */
  readonly onStates?: (count: number) => void;
}

export interface Exploration {
  readonly states: number;
  readonly path?: Path;
  readonly stopped?: "states" | "memory";
  /** Whether processes drew random numbers, or depended on the time: only some values were tried. */
  readonly draws: boolean;
  readonly timings: boolean;
  /** Whether some execution goes on for ever, with no property the worse for it. */
  readonly endless?: boolean;
}

type SearchEnd = Pick<Exploration, "path" | "stopped" | "endless">;

const MOST_BYTES = 2 ** 30;
/** Bringing a process back takes all its steps again, which in a very deep search is most of the work. */
const REPEATS_PER_STATE = 10;
const STATES_PER_REPORT = 4096;

/** Visits every state of one set-up, breadth first, until one fails. */
export function explore(algorithm: Algorithm, setup: Setup, options: ExploreOptions): Exploration {
  const space = new Space(algorithm, setup, options.budget);
  const judge = new StateJudge(space);
  const { seen } = space.locals;
  for (let { reduce } = options; ; ) {
    const search = new Search(space, judge, { ...options, reduce });
    noteUnderWay((unjudged) => follow(unjudged, setup, search.pathSoFar()).trial());
    const end = search.run();
    if (!end) continue;
    if (end.endless && reduce && !end.stopped) reduce = false;
    else {
      if (!end.path && !end.stopped) confirm(space);
      const timings = seen.time || algorithm.problem.horizon !== undefined;
      return { ...end, states: search.store.size, draws: seen.draws, timings };
    }
  }
}

class Search {
  readonly store: Store;
  private readonly parents = new Numbers();
  /** For each state but the first, the move by which it was found. */
  private readonly movesInto: Move[] = [];
  private readonly edges: Edges = { firsts: new Numbers(), targets: new Numbers() };
  private readonly state: State;
  private readonly next: State;
  private readonly oneWay: boolean;

  constructor(
    private readonly space: Space,
    private readonly judge: StateJudge,
    private readonly options: ExploreOptions,
  ) {
    this.store = new Store(space.initial.length);
    this.state = space.initial.slice();
    this.next = space.initial.slice();
    this.oneWay = space.setup.network.kind === "ring" && !space.locals.seen.backwardSends;
  }

  /** Undefined if it has learnt that what it presumed of the algorithm is false. */
  run(): SearchEnd | undefined {
    const { space, judge, store, edges, options } = this;
    const { partsRead } = judge;
    store.add(space.initial);
    this.parents.push(-1);
    edges.firsts.push(0);
    if (judge.unsafe(space.initial)) return { path: pathOf(space, [], false) };
    for (let state = 0; state < store.size; ) {
      const stopped = this.limitReached();
      if (stopped) return { stopped, ...this.loops() };
      const path = this.expand(state++);
      if (path) return { path };
      if ((this.oneWay && space.locals.seen.backwardSends) || judge.partsRead > partsRead) return undefined;
      if (state % STATES_PER_REPORT === 0) options.onStates?.(STATES_PER_REPORT);
    }
    return this.loops();
  }

  /** To the state whose moves are being tried. */
  pathSoFar(): Path {
    return pathOf(this.space, this.movesTo(Math.max(0, this.edges.firsts.length - 1)), false);
  }

  private limitReached(): SearchEnd["stopped"] {
    const { store, space, edges } = this;
    const { maxStates, maxBytes = MOST_BYTES } = this.options;
    if (store.size > maxStates || space.locals.repeated > REPEATS_PER_STATE * maxStates) return "states";
    const bytes = store.bytes + space.bytes + this.judge.bytes + edges.targets.items.byteLength + 16 * store.size;
    return bytes > maxBytes ? "memory" : undefined;
  }

  private expand(from: number): Path | undefined {
    const { space, judge, store, edges, next } = this;
    const state = store.read(from, this.state);
    const moves = space.moves(state);
    if (moves.every(({ cost }) => cost) && judge.wrongEnd(state)) return pathOf(space, this.movesTo(from), true);
    for (const move of this.options.reduce ? ampleSet(space, judge, state, moves, this.oneWay) : moves) {
      const transition = space.apply(state, move, next);
      const known = store.size;
      const to = store.add(next);
      edges.targets.push(to);
      if (to === known) {
        this.parents.push(from);
        this.movesInto.push(move);
      }
      const isNew = to === known || transition?.fault;
      if (isNew && judge.isVisible(state, transition) && judge.unsafe(next, transition.fault))
        return pathOf(space, [...this.movesTo(from), move], false);
    }
    edges.firsts.push(edges.targets.length);
    return undefined;
  }

  /** A fair loop is a failure if what is to hold eventually fails in some state of it. */
  private loops(): SearchEnd {
    const { space, judge, store } = this;
    const components = Array.from(cyclicComponents(this.edges), (members) => members.sort((one, other) => one - other));
    for (const members of components.sort(([one], [other]) => one - other)) {
      const entry = members.find((member) => judge.wrongEnd(store.at(member), true));
      const loop = entry !== undefined && fairLoop(space, store, new Set(members), entry);
      if (loop) return { path: pathOf(space, this.movesTo(entry), false, loop), stopped: undefined };
    }
    return { endless: components.length > 0 };
  }

  private movesTo(end: number): Move[] {
    const moves: Move[] = [];
    for (let to = end; to > 0; to = this.parents.items[to]) moves.push(this.movesInto[to - 1]);
    return moves.reverse();
  }
}

/** For an exhaustive search of an algorithm that depends on the time. */
export function refuseDelays(setup: Setup): void {
  demand(
    setup.rounds || !hasDelays(setup),
    "An exhaustive search chooses the delays itself, within the algorithm's delayBound, so it takes none.",
  );
}
