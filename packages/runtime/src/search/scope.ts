// The networks that a search covers, numbered so that any thread can make any of them.
import type { Algorithm } from "../model/algorithm.js";
import { Graph, graph } from "../model/graph.js";
import type { Network } from "../model/network.js";
import { ring } from "../model/ring.js";
import { resolveSetup, type Setup, type SetupOptions } from "../model/setup.js";

export interface Scope {
  readonly model: SetupOptions;
  /** What changes from the model's network: nothing, the order of its ids, or all but its kind and size. */
  readonly vary: "nothing" | "order" | "shape";
  /** Whether each non-empty set of initiators is a case of its own. */
  readonly anyInitiators?: boolean;
}

/** Beyond this, the graphs of one size cannot be numbered in 31 bits. */
export const LARGEST_SHAPE = 8;

/** Every network of `n` processes that the algorithm could run on, with the smallest ids. */
export function everyNetwork(
  algorithm: Algorithm,
  model: Omit<SetupOptions, "network">,
  n: number,
  { onRing = algorithm.network === "ring", anyInitiators = algorithm.initiators === "any" } = {},
): Scope {
  const ids = Array.from({ length: n }, (_, at) => at + (algorithm.smallestId ?? 1));
  const network = onRing ? ring(ids) : graph({ ids, from: [], to: [] });
  return { model: { ...model, network, initiators: undefined }, vary: "shape", anyInitiators };
}

/** Some numbers below it stand for no case. */
export function countCases(algorithm: Algorithm, scope: Scope): number {
  return countNetworks(algorithm, scope) * (scope.anyInitiators ? 2 ** scope.model.network.n - 1 : 1);
}

/** Those in which everyone initiates come first. */
export function caseAt(algorithm: Algorithm, scope: Scope, index: number): Setup | undefined {
  const networks = countNetworks(algorithm, scope);
  const network = networkAt(algorithm, scope, index % networks);
  if (!network) return undefined;
  const asleep = Math.floor(index / networks);
  const initiators =
    asleep > 0 ? Array.from(network.ids).filter((_, at) => !(asleep & (1 << at))) : scope.model.initiators;
  return resolveSetup(algorithm, { ...scope.model, network, initiators });
}

function countNetworks(algorithm: Algorithm, { model: { network, initiators }, vary }: Scope): number {
  const { n } = network;
  if (vary === "nothing") return 1;
  if (vary === "shape" && network.kind === "graph")
    return algorithm.network === "complete" ? 1 : 2 * 2 ** ((n * (n - 1)) / 2);
  // Anonymous processes cannot tell orders apart, but the ids say where the initiators are.
  if (algorithm.anonymous && !initiators) return 1;
  let orders = 1;
  for (let free = network.kind === "ring" ? n - 1 : n; free > 1; free--) orders *= free;
  return orders;
}

function networkAt(algorithm: Algorithm, { model: { network }, vary }: Scope, index: number): Network | undefined {
  if (vary === "nothing") return network;
  const [first, ...others] = network.ids;
  // Holding one id in place leaves out the rotations.
  if (!(network instanceof Graph)) return ring([first, ...permutation(others, index)]);
  if (vary === "order")
    return new Graph(Float64Array.from(permutation([first, ...others], index)), network.names, network);
  const pairs = [...network.ids.keys()].flatMap((to) => Array.from({ length: to }, (_, from) => ({ from, to })));
  const edges = algorithm.network === "complete" ? pairs : pairs.filter((_, at) => (index >> 1) & (1 << at));
  const tied = index % 2 === 1;
  const shaped = graph({
    ids: network.ids,
    from: edges.map(({ from }) => from),
    to: edges.map(({ to }) => to),
    weights: edges.map((_, at) => (tied ? 1 : at + 1)),
  });
  return shaped.components().count === 1 && !(tied && edges.length < 2) ? shaped : undefined;
}

function permutation(items: number[], index: number): number[] {
  const chosen: number[] = [];
  for (let rest = index; items.length > 0; rest = Math.floor(rest / (items.length + 1))) {
    chosen.push(...items.splice(rest % items.length, 1));
  }
  return chosen;
}
