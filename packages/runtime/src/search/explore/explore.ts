import { type Algorithm, demand, hasDelays, Random, type Setup } from "../../model/index.js";
import { machineBytes } from "../../workers/machine.js";
import type { Budget } from "../budget.js";
import { noteUnderWay } from "../under-way.js";
import { BreadthFirst } from "./breadth-first.js";
import { TooManyWays } from "./locals.js";
import { cyclicComponents, fairLoop, mayCycle } from "./loops.js";
import { confirm, follow, type Path, pathOf } from "./path.js";
import { AmpleSets } from "./reduce.js";
import { Space } from "./space.js";
import { StateJudge } from "./state-judge.js";
import { MOST_STATES } from "./store.js";

export interface ExploreOptions {
  readonly budget: Budget;
  readonly maxStates: number;
  readonly maxBytes?: number;
  /** False tries every move of every state. */
  readonly reduce: boolean;
  /** False goes straight to sleep sets. */
  readonly ampleSets?: boolean | undefined;
  /** Whether a large search may look its states up on a second thread. */
  readonly secondThread?: boolean;
  /** Is called now and then, with the states found since the last call. */
  readonly onProgress?: (states: number, depth: number, bytes: number) => void;
}

export interface Exploration {
  readonly states: number;
  readonly path?: Path;
  readonly stopped?: "states" | "memory";
  /** Whether processes drew random numbers, or depended on real time: only some values were tried. */
  readonly draws: boolean;
  readonly timings: boolean;
  /** Whether some execution goes on for ever, with no property the worse for it. */
  readonly endless?: boolean;
  /** Whether some execution left the bounds that `within` sets. */
  readonly bounded?: boolean;
  /** Whether progress rests on alarms, so that what is to hold eventually was not judged everywhere. */
  readonly safetyAlone?: boolean;
  /** The names of the `sometimes` properties that held somewhere. */
  readonly witnessed: readonly string[];
}

type SearchEnd = Pick<Exploration, "path" | "stopped" | "endless" | "safetyAlone">;

/** The share of the machine's memory that states may take, and how much their cells may take of the heap. */
const MEMORY = { share: 0.4, heapBytes: 2 ** 30 };
/** Bringing a process back takes all its steps again, which in a very deep search is most of the work. */
const REPEATS = { perState: 10, most: 50_000_000 };
const STATES_PER_REPORT = 4096;
/** Past its first report, a search goes on with ample sets only if they leave out so great a share of the moves. */
const AMPLE_TRIAL = { walks: 20, steps: 400, share: 0.3 };
/** Where no property could fail in a loop, one is looked for only up to here, to tell of it. */
const LOOPS_TOLD_UP_TO = 1_000_000;

/** Visits every state of one set-up until one fails. It starts again whenever it learns that it presumed too much. */
export function explore(algorithm: Algorithm, setup: Setup, options: ExploreOptions): Exploration {
  const { budget } = options;
  let space = new Space(algorithm, setup, { budget, timed: algorithm.delayBound !== undefined });
  let judge = new StateJudge(space);
  for (let isAmple = options.reduce && options.ampleSets !== false; ;) {
    const { seen } = space.locals;
    const search = new Search(space, judge, options, isAmple);
    noteUnderWay((unjudged) => follow(unjudged, setup, search.pathSoFar()).trial());
    const end = search.run();
    if (needsClock(space)) {
      space = new Space(algorithm, setup, { budget, timed: true });
      judge = new StateJudge(space);
    } else if (end === "ample sets gain little" || (end !== "again" && end.endless && isAmple && !end.stopped))
      isAmple = false;
    else if (end !== "again") {
      if (!end.path && !end.stopped) confirm(space, judge);
      const timings = !setup.rounds && (seen.now || space.timed);
      const { size, outside } = search.visited;
      const safetyAlone = judge.judgesLoops && (end.safetyAlone || (outside > 0 && seen.alarms));
      const found = { states: size - outside, bounded: outside > 0, witnessed: [...judge.witnessed] };
      return { ...end, ...found, safetyAlone, draws: seen.draws, timings };
    }
  }
}

/** A handler has read the time, which alarms then have to move. */
function needsClock({ timed, locals: { seen } }: Space): boolean {
  return !timed && seen.now && seen.alarms;
}

class Search {
  readonly visited: BreadthFirst;
  private readonly ample: AmpleSets | undefined;
  private readonly oneWay: boolean;

  constructor(
    private readonly space: Space,
    private readonly judge: StateJudge,
    private readonly options: ExploreOptions,
    isAmple: boolean,
  ) {
    this.oneWay = isAmple && space.setup.network.kind === "ring" && !space.locals.seen.backwardSends;
    this.ample = isAmple ? new AmpleSets(space, judge, this.oneWay) : undefined;
    this.visited = new BreadthFirst(
      space,
      judge,
      this.ample,
      options.reduce && !isAmple,
      options.secondThread === true,
    );
  }

  run(): SearchEnd | "again" | "ample sets gain little" {
    try {
      return this.visitAll();
    } catch (error) {
      if (error instanceof TooManyWays) return { stopped: "states" };
      throw error;
    } finally {
      this.visited.close();
    }
  }

  /** To the state whose moves are being tried. */
  pathSoFar(): Path {
    const { visited } = this;
    return pathOf(this.space, visited.movesTo(Math.min(visited.expanded, visited.size - 1)), false);
  }

  private visitAll(): ReturnType<Search["run"]> {
    const { space, judge, visited, options } = this;
    const { partsRead } = judge;
    const { seen } = space.locals;
    let reported = 0;
    for (let failing = visited.begin(); ; failing = visited.expand()) {
      if (needsClock(space)) return "again";
      if (failing) return { path: pathOf(space, failing.moves, failing.ends) };
      if ((this.oneWay && seen.backwardSends) || judge.partsRead > partsRead) return "again";
      if (visited.isDone) return this.loops();
      const { size } = visited;
      const stopped = this.limitReached();
      if (stopped) return { stopped, ...(size <= 10 * LOOPS_TOLD_UP_TO && this.loops()) };
      if (size < reported + STATES_PER_REPORT) continue;
      if (reported === 0 && this.ample && !this.isWorthIt(this.ample)) return "ample sets gain little";
      options.onProgress?.(size - reported, visited.depth, visited.bytes + space.bytes);
      reported = size;
    }
  }

  private limitReached(): SearchEnd["stopped"] {
    const { visited, space, judge } = this;
    const { maxStates, maxBytes = MOST_BYTES } = this.options;
    const repeats = Math.min(REPEATS.perState * maxStates, REPEATS.most);
    if (visited.size > Math.min(maxStates, MOST_STATES) || space.locals.repeated > repeats) return "states";
    return space.bytes > MEMORY.heapBytes || visited.bytes + space.bytes + judge.bytes > maxBytes
      ? "memory"
      : undefined;
  }

  /** By some walks, since the states near the first say little of the others. */
  private isWorthIt(ample: AmpleSets): boolean {
    const { space, judge } = this;
    const random = new Random(0);
    let [all, needed] = [0, 0];
    for (let walk = 0; walk < AMPLE_TRIAL.walks; walk++) {
      const state = space.initial.slice();
      for (let step = 0; step < AMPLE_TRIAL.steps; step++) {
        const moves = space.moves(state).filter(({ cost }) => !cost);
        const few = ample.of(state)?.filter(({ cost }) => !cost) ?? moves;
        if (moves.length === 0) break;
        [all, needed] = [all + moves.length, needed + few.length];
        const move = few[random.below(few.length)];
        space.apply(state, move.entry, state);
        if (judge.standing(state, move.transition?.fault)) break;
      }
    }
    return needed <= (1 - AMPLE_TRIAL.share) * all;
  }

  /** A fair loop is a failure if what is to hold eventually fails in some state of it. */
  private loops(): SearchEnd {
    const { space, judge, visited } = this;
    const { store } = visited;
    const matters = judge.judgesLoops || this.ample !== undefined || store.size <= LOOPS_TOLD_UP_TO;
    if (!matters || !mayCycle(space.locals)) return {};
    const components = Array.from(cyclicComponents(visited.edges()), (members) =>
      members.sort((one, other) => one - other),
    );
    let safetyAlone = false;
    for (const members of judge.judgesLoops ? components.sort(([one], [other]) => one - other) : []) {
      const entry = members.find((member) => judge.wrongEnd(store.at(member), true));
      if (entry === undefined) continue;
      // Time passes too, so an alarm that is set would ring in the end, and not whenever the search likes.
      const restsOnAlarms = members.some((member) => this.hasAlarms(store.at(member)));
      safetyAlone ||= restsOnAlarms;
      const loop = !restsOnAlarms && fairLoop(space, store, new Set(members), entry);
      if (loop) return { path: pathOf(space, visited.movesTo(entry), false, loop), stopped: undefined };
    }
    return { endless: components.length > 0, safetyAlone };
  }

  private hasAlarms(state: Int32Array): boolean {
    const { space } = this;
    return space.setup.network.ids.some((_, process) =>
      space.cell(state, process).local.alarms.some(({ due }) => due < Infinity),
    );
  }
}

const MOST_BYTES = MEMORY.share * machineBytes();

/** For an exhaustive search of an algorithm that depends on the time. */
export function refuseDelays(setup: Setup): void {
  demand(
    setup.rounds || !hasDelays(setup),
    "An exhaustive search chooses the delays itself, within the algorithm's delayBound: leave out the options that set delays.",
  );
}
