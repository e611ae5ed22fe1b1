import type { Move, Space } from "./space.js";
import type { Numbers, Store } from "./store.js";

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

/** Moves with one label do the same for fairness: they take a copy of one message from one link, say. */
function labelOf({ step, incoming }: Move): string {
  return `${step?.kind} ${step?.process} ${incoming?.id ?? step?.rank}`;
}

/**
 * A way from `entry` back to it that takes every step that is possible there, so that repeating it puts nothing off for
 * ever. A step stays possible until it is taken: if the component never takes one, none of its loops is fair.
 */
export function fairLoop(space: Space, store: Store, component: Set<number>, entry: number): Move[] | undefined {
  // Time passes too, so an alarm that is set would ring in the end.
  const cells = Array.from(space.setup.network.ids, (_, process) => space.cell(store.at(entry), process));
  if (cells.some(({ local }) => local.alarms.some(({ due }) => due < Infinity))) return undefined;
  const possible = space.moves(store.at(entry)).filter(({ step, cost }) => step && !cost);
  const owed = new Set(possible.map(labelOf));
  const next = space.initial.slice();
  /** The shortest way within the component to a move that is owed or, once none is, back to the entry. */
  const legFrom = (start: number): { moves: Move[]; end: number } | undefined => {
    const reached = new Map<number, { from: number; move: Move } | undefined>([[start, undefined]]);
    for (const from of reached.keys()) {
      for (const move of space.moves(store.at(from))) {
        space.apply(store.at(from), move, next);
        const end = store.find(next);
        if (!component.has(end)) continue;
        if (!reached.has(end)) reached.set(end, { from, move });
        if (owed.size > 0 ? !owed.has(labelOf(move)) : end !== entry) continue;
        const moves = [move];
        for (let back = reached.get(from); back; back = reached.get(back.from)) moves.push(back.move);
        return { moves: moves.reverse(), end };
      }
    }
  };
  let loop: Move[] = [];
  for (let at = entry; owed.size > 0 || at !== entry; ) {
    const leg = legFrom(at);
    if (!leg) return undefined;
    for (const move of leg.moves) owed.delete(labelOf(move));
    [loop, at] = [loop.concat(leg.moves), leg.end];
  }
  return loop;
}
