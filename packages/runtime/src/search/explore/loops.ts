import type { Locals, Transition } from "./locals.js";
import type { Move } from "./move-table.js";
import type { Space, State } from "./space.js";
import { Numbers, type Store } from "./store.js";

/** The edges of state s are `targets` from `firsts[s]` to `firsts[s + 1]`. States past the last have none yet. */
export interface Edges {
  readonly firsts: Numbers;
  readonly targets: Numbers;
}

/** The strongly connected components that hold a cycle, by Tarjan's algorithm with a stack of its own. */
export function* cyclicComponents({ firsts, targets }: Edges): Generator<number[]> {
  const count = firsts.length - 1;
  const DONE = count + 1;
  const [order, low, cursor] = [new Int32Array(count), new Int32Array(count), firsts.items.slice(0, count)];
  const [path, open] = count > 0 ? [[0], [0]] : [[], []];
  let visited = 1;
  order[0] = low[0] = visited;
  while (path.length > 0) {
    const state = path[path.length - 1];
    const end = firsts.items[state + 1];
    if (cursor[state] < end) {
      const target = targets.items[cursor[state]];
      if (target < count && order[target] === 0) {
        order[target] = low[target] = ++visited;
        path.push(target);
        open.push(target);
      } else {
        if (target < count) low[state] = Math.min(low[state], low[target]);
        cursor[state]++;
      }
      continue;
    }
    path.pop();
    if (low[state] < order[state]) continue;
    const component = open.splice(open.lastIndexOf(state));
    for (const member of component) low[member] = DONE;
    if (component.length > 1 || targets.items.subarray(firsts.items[state], end).includes(state)) yield component;
  }
}

/** A pass may rule out just one message of a long chain, and then it is cheaper to look at the states. */
const MOST_PASSES = 32;

/**
 * False where no state can come again. In a loop each process comes back to a state of its own, and each message that is
 * taken is also sent. Most algorithms have no steps that could do that, which spares a second pass over the states.
 */
export function mayCycle({ all: { items: locals } }: Locals): boolean {
  let steps: Transition[][] = locals.map(({ transitions }) => [...transitions.values()].flat());
  for (let pass = 0, count = Infinity; pass < MOST_PASSES; pass++) {
    // The first is no local, and leads to them all.
    const edges: Edges = { firsts: new Numbers(), targets: new Numbers() };
    edges.firsts.push(0);
    for (const targets of [locals, ...steps.map((own) => own.map(({ next }) => next))]) {
      for (const { id } of targets) edges.targets.push(id + 1);
      edges.firsts.push(edges.targets.length);
    }
    const component = new Int32Array(locals.length + 1);
    for (const members of cyclicComponents(edges)) for (const member of members) component[member] = members[0];
    const inCycles = steps.map((own, id) =>
      own.filter(({ next }) => component[id + 1] > 0 && component[id + 1] === component[next.id + 1]),
    );
    const sent = new Set(inCycles.flat().flatMap(({ sends }) => sends));
    steps = inCycles.map((own) => own.filter(({ taken }) => !taken || sent.has(taken)));
    const left = steps.reduce((sum, own) => sum + own.length, 0);
    if (left === 0 || left === count) return left > 0;
    count = left;
  }
  return true;
}

/** Moves with one label do the same for fairness: they take a copy of one message from one link, say. */
function labelOf({ step, incoming }: Move): string {
  return `${step?.kind} ${step?.process} ${incoming?.id ?? step?.rank}`;
}

/**
 * A way from `entry` back to it that takes every step that is possible there, so that repeating it puts nothing off for
 * ever. A message stays deliverable until it is taken, and an action is owed until it is taken or disabled. If the component
 * never does that, none of its loops is fair.
 */
export function fairLoop(space: Space, store: Store, component: Set<number>, entry: number): Move[] | undefined {
  const possible = space.moves(store.at(entry)).filter(({ step, cost }) => step && !cost);
  const owed = new Set(possible.map(labelOf));
  const next = space.initial.slice();
  const settledBy = (move: Move, after: State): string[] => {
    const stillPossible = space.algorithm.actions && new Set(space.moves(after).map(labelOf));
    return [...owed].filter(
      (label) => label === labelOf(move) || (label.startsWith("action") && !stillPossible?.has(label)),
    );
  };
  /** The shortest way within the component to a move that is owed or, once none is, back to the entry. */
  const legFrom = (start: number): { moves: Move[]; end: number } | undefined => {
    const reached = new Map<number, { from: number; move: Move } | undefined>([[start, undefined]]);
    for (const from of reached.keys()) {
      for (const move of space.moves(store.at(from))) {
        space.apply(store.at(from), move.entry, next);
        const end = store.find(next);
        if (!component.has(end)) continue;
        if (!reached.has(end)) reached.set(end, { from, move });
        if (owed.size > 0 ? settledBy(move, next).length === 0 : end !== entry) continue;
        const moves = [move];
        for (let back = reached.get(from); back; back = reached.get(back.from)) moves.push(back.move);
        return { moves: moves.reverse(), end };
      }
    }
  };
  let loop: Move[] = [];
  for (let at = entry; owed.size > 0 || at !== entry;) {
    const leg = legFrom(at);
    if (!leg) return undefined;
    const state = store.at(at);
    for (const move of leg.moves) {
      space.apply(state, move.entry, state);
      for (const label of settledBy(move, state)) owed.delete(label);
    }
    [loop, at] = [loop.concat(leg.moves), leg.end];
  }
  return loop;
}
