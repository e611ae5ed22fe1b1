// The networks that a search covers, numbered so that any thread can make any of them.
import type { Algorithm, Network, Setup, SetupOptions, Terms } from "../model/index.js";
import {
  allowsInputs,
  drawInputs,
  Graph,
  graph,
  inputValues,
  Random,
  resolveParams,
  resolveRoles,
  resolveSetup,
  ring,
} from "../model/index.js";

export interface Scope {
  readonly model: SetupOptions;
  /** What changes from the model's network: nothing, the order of its ids, or all but its kind and size. */
  readonly vary: "nothing" | "order" | "shape";
  /** Each non-empty set of initiators is a case of its own, or each of that size. */
  readonly initiators?: "any" | number | undefined;
  /** Whether each assignment of the inputs that are left open is a case of its own. Otherwise the seed draws one. */
  readonly everyInput?: boolean;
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
  const others = countInitiatorSets(scope) * (triesGaps(algorithm, scope) ? 2 : 1);
  return countInputs(algorithm, scope) * countNetworks(algorithm, scope) * others;
}

/** Whether the algorithm allows any inputs on so many processes. */
export function hasInputs(algorithm: Algorithm, { model }: Scope): boolean {
  if (!algorithm.inputs || model.inputs) return true;
  return drawInputs(algorithm, termsOf(algorithm, model), model.network.n, new Random(0)) !== undefined;
}

export function termsOf(algorithm: Algorithm, { params, roles }: Model): Terms {
  return { params: resolveParams(algorithm, params), roles: resolveRoles(algorithm, roles) };
}

function countInputs(algorithm: Algorithm, { model, everyInput }: Scope): number {
  return everyInput && algorithm.inputs && !model.inputs ? inputValues(algorithm).length ** model.network.n : 1;
}

/** Those in which everyone initiates come first, and those with gaps in their ids last. */
export function caseAt(algorithm: Algorithm, scope: Scope, number: number): Setup | undefined {
  const assignments = countInputs(algorithm, scope);
  const options = optionsAt(algorithm, scope, Math.floor(number / assignments));
  if (!options || !scope.everyInput || !algorithm.inputs || options.inputs)
    return options && resolveSetup(algorithm, options);
  const values = inputValues(algorithm);
  const digit = (_: number, at: number): unknown =>
    values[Math.floor(number / values.length ** (options.network.n - 1 - at)) % values.length];
  const inputs = Array.from(options.network.ids, digit);
  if (!allowsInputs(algorithm, termsOf(algorithm, options), inputs)) return undefined;
  return { ...resolveSetup(algorithm, { ...options, inputs }), openInputs: true };
}

/** For what any case will do for. */
export function firstCase(algorithm: Algorithm, scope: Scope): Setup {
  const sampled = { ...scope, everyInput: false };
  // Resolving the model itself says what is wrong with it.
  return caseAt(algorithm, sampled, 0) ?? resolveSetup(algorithm, scope.model);
}

/** Beyond this, a sample draws its sets of initiators, and does not number them. */
const NUMBERED_SETS = 2 ** 20;

/** For one of `runs` sampled runs. Where the cases are fewer, each has its turn. */
export function sampledCase(
  algorithm: Algorithm,
  scope: Scope,
  run: number,
  runs: number,
  random: Random,
  seed: number,
): Setup {
  const { model, vary } = scope;
  const drawsInitiators = scope.initiators === "any" && (vary !== "shape" || countInitiatorSets(scope) > NUMBERED_SETS);
  const numbered = drawsInitiators ? { ...scope, initiators: undefined } : scope;
  const cases = countCases(algorithm, numbered);
  let options = cases <= runs || vary === "order" ? optionsAt(algorithm, numbered, run % cases) : undefined;
  while (!options) options = optionsAt(algorithm, numbered, random.below(cases));
  // Half of the runs have everyone start, and the others any share of them.
  const share = drawsInitiators && run > 0 && random.below(2) === 0 ? random.next() ** 2 : 1;
  const { network } = options;
  if (share < 1) {
    const [first, components] = [random.below(network.n), network.components()];
    const chosen = [...network.ids.keys()].filter((process) => process === first || random.next() < share);
    const reached = new Set(chosen.map(components.of));
    const others = [...network.ids.keys()].filter((process) => !reached.has(components.of(process)));
    options = { ...options, initiators: [...chosen, ...others].map((process) => network.ids[process]) };
  }
  if (!algorithm.inputs || model.inputs) return resolveSetup(algorithm, { ...options, seed });
  const draw = (source: Random, skewed?: boolean): unknown[] | undefined =>
    drawInputs(algorithm, termsOf(algorithm, model), network.n, source, skewed);
  const inputs = draw(random, random.below(4) === 0) ?? draw(new Random(0));
  return { ...resolveSetup(algorithm, { ...options, inputs, seed }), openInputs: true };
}

function optionsAt(algorithm: Algorithm, scope: Scope, index: number): SetupOptions | undefined {
  const [networks, sets] = [countNetworks(algorithm, scope), countInitiatorSets(scope)];
  const network = networkAt(algorithm, index < networks * sets ? scope : withGaps(scope), index % networks);
  if (!network || !scope.initiators) return network && { ...scope.model, network };
  const set = Math.floor(index / networks) % sets;
  const starts = (process: number): boolean =>
    scope.initiators === 1 ? process === set : !(set & (1 << (network.n - 1 - process)));
  const initiators = [...network.ids.keys()].filter(starts);
  const components = network.components();
  if (typeof scope.initiators === "number" && initiators.length !== scope.initiators) return undefined;
  if (new Set(initiators.map(components.of)).size < components.count) return undefined;
  return { ...scope.model, network, initiators: initiators.map((process) => network.ids[process]) };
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
  return initiators === 1 ? model.network.n : initiators ? 2 ** model.network.n - 1 : 1;
}

/** Whether the set-up says things of particular processes, which another network would lack. */
export function namesProcesses(
  model: Pick<Setup | SetupOptions, "links" | "faults" | "inputs" | "roles"> & Pick<Terms, "openInputs">,
): boolean {
  const { links, faults, inputs, openInputs, roles } = model;
  if (roles || (inputs && !openInputs)) return true;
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
