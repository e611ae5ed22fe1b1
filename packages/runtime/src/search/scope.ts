// The networks that a search covers, numbered so that any thread can make any of them.
import type { Algorithm, Network, Setup, SetupOptions } from "../model/index.js";
import { Graph, graph, resolveSetup, ring } from "../model/index.js";

export interface Scope {
  readonly model: SetupOptions;
  /** What changes from the model's network: nothing, the order of its ids, or all but its kind and size. */
  readonly vary: "nothing" | "order" | "shape";
  /** Each non-empty set of initiators is a case of its own, or each of that size. */
  readonly initiators?: "any" | number | undefined;
}

type Model = Omit<SetupOptions, "network">;

/** Beyond this, the graphs of one size cannot be numbered in 31 bits. */
export const LARGEST_SHAPE = 8;

/** Every network of `n` processes that the algorithm could run on, with the smallest ids and, where the problem asks, ids with gaps. */
export function everyNetwork(algorithm: Algorithm, model: Model, n: number, initiators?: Scope["initiators"]): Scope {
  const ids = Array.from({ length: n }, (_, at) => at + (algorithm.smallestId ?? 1));
  const network = unlinked(algorithm.network, ids);
  return { model: { ...model, network, initiators: undefined }, vary: "shape", initiators };
}

/** Some numbers below it stand for no case. */
export function countCases(algorithm: Algorithm, scope: Scope): number {
  return countNetworks(algorithm, scope) * countInitiatorSets(scope) * (triesGaps(algorithm, scope) ? 2 : 1);
}

/** Those in which everyone initiates come first, and those with gaps in their ids last. */
export function caseAt(algorithm: Algorithm, scope: Scope, index: number): Setup | undefined {
  const [networks, sets] = [countNetworks(algorithm, scope), countInitiatorSets(scope)];
  const network = networkAt(algorithm, index < networks * sets ? scope : withGaps(scope), index % networks);
  if (!network) return undefined;
  const asleep = Math.floor(index / networks) % sets;
  const initiators = scope.initiators
    ? Array.from(network.ids).filter((_, at) => !(asleep & (1 << (network.n - 1 - at))))
    : scope.model.initiators;
  if (typeof scope.initiators === "number" && initiators?.length !== scope.initiators) return undefined;
  return resolveSetup(algorithm, { ...scope.model, network, initiators });
}

export function triesGaps({ problem, anonymous }: Algorithm, { vary }: Scope): boolean {
  return vary === "shape" && problem.anyIds === true && !anonymous;
}

/** No id is the least one allowed, none follows another, and the gaps differ: 3, 5, 8, 10 and so on. */
function withGaps(scope: Scope): Scope {
  const { ids: plain, kind } = scope.model.network;
  const ids = Array.from(plain, (id, at) => id + 2 + at + (at >> 1));
  return { ...scope, model: { ...scope.model, network: unlinked(kind, ids) } };
}

/** A graph has yet to be given its edges. */
function unlinked(kind: string, ids: readonly number[]): Network {
  return kind === "ring" ? ring(ids) : graph({ ids, from: [], to: [] });
}

function countInitiatorSets({ initiators, model }: Scope): number {
  return initiators ? 2 ** model.network.n - 1 : 1;
}

/** Whether the set-up says things of particular processes, which another network would lack. */
export function namesProcesses({ links, faults }: Pick<SetupOptions, "links" | "faults">): boolean {
  const { crashes = [], partitions = [], slow = [] } = faults ?? {};
  const named = links?.some(({ from, to }) => from !== undefined || to !== undefined) === true;
  return named || crashes.length + partitions.length + slow.length > 0;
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
