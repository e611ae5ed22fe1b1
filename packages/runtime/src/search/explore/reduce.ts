// The partial-order reduction. Steps of different processes commute, so where no outsider can give some processes a new
// choice, their moves may as well come first. That keeps every final state, and some endless execution if there is one.
// Taking only moves that properties cannot see also keeps every sequence of what they read, provided that the search finds no
// cycle, in which a move could be put off for ever. `explore` starts again without the reduction if it finds one.
import { awaitsStart, Status } from "../../kernel/index.js";
import { Side, type Step } from "../../model/index.js";
import type { Move, Space, State } from "./space.js";
import type { StateJudge } from "./state-judge.js";

/** The moves that are enough to try. `oneWay` presumes a ring on which nothing is ever sent backward. */
export function ampleSet(space: Space, judge: StateJudge, state: State, moves: Move[], oneWay: boolean): Move[] {
  // Faults and the passing of time can touch any process.
  if (moves.length < 2 || space.timed || space.world(state).faultsLeft) return moves;
  for (const move of moves) if (isStopped(space, state, processOf(move))) return [move];
  let fewest = moves;
  for (let at = 0; at < moves.length && fewest.length > 1; at++) {
    if (at > 0 && processOf(moves[at - 1]) === processOf(moves[at])) continue;
    const group = closedGroup(space, state, processOf(moves[at]), oneWay);
    if (group.length === space.n) continue;
    const own = moves.filter((move) => group.includes(processOf(move)));
    if (own.length < fewest.length && !own.some((move) => judge.isVisible(state, space.resolve(state, move))))
      fewest = own;
  }
  return fewest;
}

function processOf({ step }: Move): number {
  return (step as Step).process;
}

function isStopped(space: Space, state: State, process: number): boolean {
  return (space.cell(state, process).local.snapshot.status & (Status.halted | Status.crashed)) !== 0;
}

/** The process, and all that could send a member something that it might take next. */
function closedGroup(space: Space, state: State, first: number, oneWay: boolean): number[] {
  const { network } = space.setup;
  const group = [first];
  for (let member = 0; member < group.length && group.length < space.n; member++) {
    const process = group[member];
    const { local, inbox } = space.cell(state, process);
    if (awaitsStart(local.snapshot.status)) continue;
    for (let port = 0; port < network.degree(process); port++) {
      const sender = network.neighbour(process, port);
      if ((oneWay && port === Side.next) || group.includes(sender) || isStopped(space, state, sender)) continue;
      if (!space.rules.isFifo(process, port) || !inbox.some((incoming) => incoming.port === port)) group.push(sender);
    }
  }
  return group;
}
