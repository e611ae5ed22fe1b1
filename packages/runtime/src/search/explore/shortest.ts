import { TimerHeap } from "../../choosers/timer-heap.js";
import type { Judgement } from "../../judge/verdict.js";
import { TooManyWays } from "./locals.js";
import type { Move } from "./move-table.js";
import { type Path, pathOf } from "./path.js";
import type { Space } from "./space.js";
import { StateJudge } from "./state-judge.js";
import { Store } from "./store.js";

interface Visit {
  readonly state: number;
  readonly cost: number;
  readonly from?: Visit;
  readonly move?: Move;
  /** The move has made the failure certain. */
  readonly fails?: boolean;
}

/** Faults weigh most, then overtakes, then deliveries, then other steps, then choices other than the first. No search that ends is 4096 steps deep. */
function costOf({ step, cost, transition }: Move): number {
  const later = transition?.choices?.filter((position) => position > 0).length ?? 0;
  const own = step?.kind === "deliver" ? 2 ** 12 + (step.rank > 0 ? 2 ** 24 : 0) : 1;
  const faults = cost === "cutRestarts" ? 2 : 1;
  return (cost ? faults * 2 ** 36 + (transition?.cut ? own : 0) : own) + later / 1024;
}

type Found = { readonly path?: Path; readonly states: number };
type Effort = { readonly maxStates: number; readonly maxBytes: number };

/** The cheapest `wanted` failure in an `ordered` space, by Dijkstra's algorithm. Gives up at its limits. */
export function shortest(space: Space, wanted: (judgement: Judgement) => boolean, effort: Effort): Found {
  try {
    return cheapestFailure(space, wanted, effort);
  } catch (error) {
    if (error instanceof TooManyWays) return { states: effort.maxStates };
    throw error;
  }
}

function cheapestFailure(
  space: Space,
  wanted: (judgement: Judgement) => boolean,
  { maxStates, maxBytes }: Effort,
): Found {
  const store = new Store(space.initial.length);
  const judge = new StateJudge(space);
  const costs = [0];
  const toVisit = new TimerHeap<Visit>();
  const next = space.initial.slice();
  toVisit.add(0, { state: store.add(space.initial), cost: 0 });
  while (toVisit.hasDue()) {
    const visit = toVisit.take();
    if (store.size > maxStates || store.bytes + space.bytes > maxBytes) return { states: maxStates };
    if (visit.fails) return { path: pathOf(space, movesTo(visit), false), states: store.size };
    if (visit.cost > costs[visit.state]) continue;
    const state = store.at(visit.state);
    const moves = space.moves(state);
    // What a handler makes of the time cannot be known here.
    if (space.locals.seen.now) return { states: maxStates };
    const end = moves.every(({ cost }) => cost) && judge.wrongEnd(state);
    if (end && wanted(end)) return { path: pathOf(space, movesTo(visit), true), states: store.size };
    for (const move of moves) {
      space.apply(state, move.entry, next);
      const judgement = judge.standing(next, move.transition?.fault);
      if (judgement === "outside" || (judgement && !wanted(judgement))) continue;
      const [to, cost] = [store.add(next), visit.cost + costOf(move)];
      if (!judgement && cost >= (costs[to] ?? Infinity)) continue;
      if (!judgement) costs[to] = cost;
      toVisit.add(cost, { state: to, cost, from: visit, move, fails: judgement !== undefined });
    }
  }
  return { states: store.size };
}

function movesTo(last: Visit): Move[] {
  const moves: Move[] = [];
  for (let visit: Visit | undefined = last; visit?.move; visit = visit.from) moves.push(visit.move);
  return moves.reverse();
}
