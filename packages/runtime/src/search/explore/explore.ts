import type { Algorithm } from "../../model/algorithm.js";
import type { Setup } from "../../model/setup.js";
import type { Budget } from "../budget.js";
import { endsWithin, timeFor } from "../guard.js";
import { noteUnderWay } from "../under-way.js";
import { cyclicComponents, type Edges, fairLoop } from "./loops.js";
import { type Path, pathOf, walk } from "./path.js";
import { ampleSet } from "./reduce.js";
import { isFault, type Move, Space, type State } from "./space.js";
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
  readonly stopped?: "states" | "memory" | "handler";
  /** Whether processes drew random numbers, or depended on the time: only some values were tried. */
  readonly draws: boolean;
  readonly timings: boolean;
  /** Whether some loop goes on for as long as a step is put off. */
  readonly unfairLoops?: boolean;
}

type Ending = Pick<Exploration, "path" | "stopped" | "unfairLoops">;

const MOST_BYTES = 2 ** 30;
const WORDS_PER_SLICE = 50_000;

/** Visits every state of one set-up, breadth first, until one fails. */
export function explore(algorithm: Algorithm, setup: Setup, options: ExploreOptions): Exploration {
  const space = new Space(algorithm, setup, options.budget);
  const { seen } = space.processes;
  for (let { reduce } = options; ; ) {
    const search = new Search(space, { ...options, reduce });
    noteUnderWay((unjudged) => walk(unjudged, setup, search.pathSoFar()));
    const ending = search.run();
    if (!ending) continue;
    if (ending.unfairLoops && reduce) reduce = false;
    else
      return {
        ...ending,
        states: search.store.size,
        draws: seen.draws,
        timings: seen.time || algorithm.problem.horizon !== undefined,
      };
  }
}

class Search {
  readonly store: Store;
  private readonly parents = new Numbers();
  private readonly edges: Edges = { firsts: new Numbers(), targets: new Numbers() };
  private readonly next: Int32Array;
  private readonly oneWay: boolean;

  constructor(
    private readonly space: Space,
    private readonly options: ExploreOptions,
  ) {
    this.store = new Store(space.initial.length);
    this.next = space.initial.slice();
    this.oneWay = space.setup.network.kind === "ring" && !space.processes.seen.backwardSends;
  }

  /** Undefined if it has learnt that what it presumed of the algorithm is false. */
  run(): Ending | undefined {
    const { space, store, edges, options } = this;
    const { seen } = space.processes;
    const { stateInMidRun } = seen;
    const misled = (): boolean => (this.oneWay && seen.backwardSends) || seen.stateInMidRun !== stateInMidRun;
    store.add(space.initial);
    this.parents.push(-1);
    edges.firsts.push(0);
    if (space.unsafe(space.initial)) return { path: pathOf(space, [], false) };
    // The wider the states, the fewer of them go into one stretch of time.
    const slice = Math.ceil(WORDS_PER_SLICE / (space.initial.length + 32));
    for (let state = 0; state < store.size; ) {
      const stopped = this.limitReached();
      if (stopped) return { stopped, ...this.loops() };
      const first = state;
      let path: Path | undefined;
      const goesOn = (): boolean => state < Math.min(first + slice, store.size) && !this.limitReached();
      const ended = endsWithin(timeFor(WORDS_PER_SLICE), () => {
        while (goesOn() && !path && !misled()) path = this.expand(state++);
      });
      if (!ended) return { stopped: "handler" };
      if (path) return { path };
      if (misled()) return undefined;
      options.onStates?.(state - first);
    }
    return this.loops();
  }

  /** To the state whose moves are being tried. */
  pathSoFar(): Path {
    return pathOf(this.space, this.movesTo(Math.max(0, this.edges.firsts.length - 1)), false);
  }

  private limitReached(): Ending["stopped"] {
    const { store, space, edges } = this;
    const { maxStates, maxBytes = MOST_BYTES } = this.options;
    if (store.size > maxStates) return "states";
    return store.bytes + space.bytes + edges.targets.items.byteLength > maxBytes ? "memory" : undefined;
  }

  private expand(from: number): Path | undefined {
    const { space, store, edges, next } = this;
    const state = store.at(from);
    const moves = space.moves(state);
    if (moves.every(isFault) && space.wrongEnd(state)) return pathOf(space, this.movesTo(from), true);
    for (const move of this.toTry(state, moves)) {
      const transition = space.apply(state, move, next);
      const known = store.size;
      const to = store.add(next);
      edges.targets.push(to);
      if (to === known) this.parents.push(from);
      if (!transition || !space.isVisible(state, transition)) continue;
      const { failure, retraction } = transition.fault;
      if ((to === known || failure || retraction) && space.unsafe(next, transition))
        return pathOf(space, [...this.movesTo(from), move], false);
    }
    edges.firsts.push(edges.targets.length);
    return undefined;
  }

  private toTry(state: State, moves: Move[]): Move[] {
    return this.options.reduce ? ampleSet(this.space, state, moves, this.oneWay) : moves;
  }

  private loops(): Ending {
    const { space, store } = this;
    const components = Array.from(cyclicComponents(this.edges), (members) => ({
      members,
      entry: members.reduce((one, other) => Math.min(one, other)),
    }));
    for (const { members, entry } of components.sort((one, other) => one.entry - other.entry)) {
      const loop = fairLoop(space, store, new Set(members), entry);
      if (loop) return { path: pathOf(space, this.movesTo(entry), false, loop), stopped: undefined };
    }
    return { unfairLoops: components.length > 0 };
  }

  private movesTo(end: number): Move[] {
    const { space, store, parents } = this;
    const next = space.initial.slice();
    const moves: Move[] = [];
    for (let to = end; to > 0; to = parents.items[to]) {
      const state = store.at(parents.items[to]);
      const leads = (move: Move): boolean => {
        space.apply(state, move, next);
        return store.find(next) === to;
      };
      const all = space.moves(state);
      // Those that were tried come first, since they are known to return.
      moves.push([...this.toTry(state, all), ...all].find(leads) as Move);
    }
    return moves.reverse();
  }
}
