// The partial-order reduction. Steps of different processes commute, so where no outsider can give some processes a new
// choice, their moves may as well come first. That keeps every final state, and some endless execution if there is one.
// Taking only moves that properties cannot see also keeps every sequence of outputs, provided that the search finds no
// cycle, in which a move could be put off for ever. `explore` starts again without the reduction if it finds one.
import { Side } from "../../model/ring.js";
import type { Move, Space, State } from "./space.js";

/** The moves that are enough to try. `oneWay` presumes a ring on which nothing is ever sent backward. */
export function ampleSet(space: Space, state: State, moves: Move[], oneWay: boolean): Move[] {
  // Faults and the passing of time can touch any process.
  if (moves.length < 2 || space.timed || space.world(state).faultsLeft) return moves;
  const discard = moves.find(({ process }) => space.local(state, process).stopped);
  if (discard) return [discard];
  let fewest = moves;
  for (let at = 0; at < moves.length && fewest.length > 1; at++) {
    if (at > 0 && moves[at - 1].process === moves[at].process) continue;
    const group = closedGroup(space, state, moves[at].process, oneWay);
    const own = moves.filter(({ process }) => group.has(process));
    if (own.length < fewest.length && !own.some((move) => isVisible(space, state, move))) fewest = own;
  }
  return fewest;
}

function isVisible(space: Space, state: State, move: Move): boolean {
  const transition = space.transition(state, move);
  return transition !== undefined && space.isVisible(state, transition);
}

/** The process, and all that could send a member something that it might take next. */
function closedGroup(space: Space, state: State, first: number, oneWay: boolean): Set<number> {
  const { network } = space.setup;
  const group = new Set<number>().add(first);
  for (const process of group) {
    if (space.local(state, process).mustStart) continue;
    for (let port = 0; port < network.degree(process); port++) {
      const link = network.link(process, port);
      if ((oneWay && port === Side.next) || (space.fifo[link] && space.load(state, link).parcels.length > 0)) continue;
      const sender = network.neighbour(process, port);
      if (!space.local(state, sender).stopped) group.add(sender);
    }
  }
  return group;
}
