import type { LimitOptions } from "../engines/limits.js";
import type { Algorithm, Network, Setup, SetupOptions } from "../model/index.js";
import { countProcesses, demand, freshSeed, hasFaults, usesTime } from "../model/index.js";
import { defaultTopology, generate } from "../model/topology.js";
import { CORES } from "../workers/machine.js";
import type { ThreadPool } from "../workers/pool.js";
import type { QueueOptions } from "../workers/queue.js";
import { type Batch, Progress } from "./batch.js";
import { type Budget, resolveBudget } from "./budget.js";
import { refuseDelays } from "./explore/explore.js";
import { countCases, everyNetwork, firstCase, hasInputs, LARGEST_SHAPE, namesProcesses, type Scope } from "./scope.js";

/** The time and the memory that one call of a user's code may take on a worker thread. */
export interface Guarding extends Pick<LimitOptions, "maxHandlerSeconds" | "maxMemory"> {
  /** Where idle threads come from, so that fewer have to be started. */
  readonly pool?: ThreadPool | undefined;
}

export interface CheckOptions extends Omit<SetupOptions, "network">, Guarding, QueueOptions {
  /** Without one, the search grows from a single process. */
  readonly network?: Network;
  /** The size at which growing stops: 6, or in an exhaustive search 4 for rings and 3 for graphs. */
  readonly upTo?: number;
  /** Tries every arrangement of the network's ids, up to rotation. */
  readonly allOrders?: boolean;
  /** Whether a failure has to be shown on the given network, and not on a smaller one. True by default. */
  readonly keepNetwork?: boolean;
  /** Covers every schedule, in place of a sample. */
  readonly exhaustive?: boolean;
  /** The size of the sample. By default it is sized in steps. */
  readonly runs?: number;
  /** The faults that the search may place. None by default. */
  readonly budget?: Partial<Budget>;
  /** Where a sampled run is taken to have no end. */
  readonly maxSteps?: number;
  /** Where an exhaustive search of one network stops. By default, only memory stops it. */
  readonly maxStates?: number;
  /** False turns the partial-order reduction off. */
  readonly reduce?: boolean;
  /** @internal False reduces with sleep sets from the first state on, as otherwise only a large search does. */
  readonly ampleSets?: boolean;
  /** Of the pool, or 0 for none. By default one a core, and none for an algorithm that is written inline. The result is the same. */
  readonly threads?: number;
  /** Gives the result a `recording` even where the search gives up on an execution. */
  readonly record?: boolean;
  readonly onProgress?: (progress: CheckProgress) => void;
}

export interface CheckProgress {
  readonly n: number;
  /** Runs or, in an exhaustive search, networks. */
  readonly done: number;
  readonly states: number;
  /** Of the network being searched: how many steps lead to its deepest state so far, and what its states take. */
  readonly depth: number;
  readonly megabytes: number;
  readonly shrinking: boolean;
}

/** A search, with its options checked. */
export interface SearchPlan {
  readonly scopes: readonly Scope[];
  /** The first case. */
  readonly setup: Setup;
  readonly budget: Budget;
  readonly fixed: boolean;
  readonly batches: Generator<Batch>;
  readonly progress: Int32Array;
}

const RUNS = 2000;
const MOST_CASES = 10_000_000;

export function planSearch(algorithm: Algorithm, options: CheckOptions): SearchPlan {
  checkAgreement(options);
  const scopes = scopesOf(algorithm, options);
  const setup = firstCase(algorithm, scopes[0]);
  const budget = resolveBudget(algorithm, options.budget);
  checkModel(algorithm, setup, budget, options.exhaustive === true);
  const fixed =
    (options.network !== undefined && options.keepNetwork !== false) ||
    (scopes[0].vary !== "shape" && namesProcesses(setup));
  const progress = new Int32Array(new SharedArrayBuffer(4 * Progress.numbers));
  const batches = batchesOf(algorithm, scopes, options, { budget, seed: setup.seed, progress });
  return { scopes, setup, budget, fixed, progress, batches };
}

export function checkAgreement(options: CheckOptions): void {
  const { network, exhaustive, runs, upTo, maxSteps, maxStates, threads } = options;
  for (const [name, count] of Object.entries({ runs, upTo, maxSteps, maxStates, threads })) {
    const least = name === "threads" ? 0 : 1;
    const fits = count === undefined || (Number.isSafeInteger(count) && count >= least);
    demand(fits, `The option ${name} must be a whole number of at least ${least}, not ${count}.`);
  }
  if (exhaustive)
    demand(
      !runs,
      "An exhaustive search covers every schedule, so it takes no number of runs: leave out --runs or --exhaustive.",
    );
  if (options.queue !== undefined) {
    demand(!exhaustive, "A queue takes sampled searches only: an exhaustive one keeps its states on one machine.");
    demand(
      threads === undefined,
      "On a queue each worker has its own number of threads, so the search takes no --threads.",
    );
  }
  demand(
    exhaustive || maxStates === undefined,
    "Only an exhaustive search counts states: add --exhaustive, or leave out --max-states.",
  );
  demand(
    !network || upTo === undefined,
    "--up-to is for a search that picks its own networks: leave out either it or the network.",
  );
  const isSmall = (upTo ?? 0) <= LARGEST_SHAPE;
  demand(
    isSmall,
    `--up-to can be ${LARGEST_SHAPE} at most: to search a larger network, give it, as with -n ${LARGEST_SHAPE + 1}.`,
  );
  if (options.initiators || namesProcesses({ links: options.links, faults: options.faults }))
    demand(network, "Initiators, links and faults that name processes need a network: give one, as with -n 3.");
}

function checkModel(algorithm: Algorithm, setup: Setup, budget: Budget, exhaustive: boolean): void {
  demand(
    !setup.rounds || budget.overdue === 0,
    "In synchronous rounds every message arrives in the next round, so none can be overdue.",
  );
  if (!exhaustive) return;
  demand(
    !hasFaults(setup.faults),
    "An exhaustive search places faults itself, not by chance or at set times: give it a budget of faults instead, as with --max-drops 1.",
  );
  demand(
    budget.partitions === 0,
    "An exhaustive search has no partitions: use --max-drops, since a partition only loses messages.",
  );
  if (usesTime(algorithm)) refuseDelays(setup);
}

function scopesOf(algorithm: Algorithm, options: CheckOptions): Scope[] {
  const {
    initiators,
    channels,
    delay,
    links,
    rounds,
    faults,
    repair,
    inputs,
    params,
    roles,
    seed = freshSeed(),
  } = options;
  const model = { initiators, channels, delay, links, rounds, faults, repair, inputs, params, roles, seed };
  const everyInput = options.exhaustive === true;
  const open = initiators ? undefined : ({ all: undefined, any: "any", one: 1 } as const)[algorithm.initiators];
  const network = options.network ?? networkFor(algorithm, model);
  if (!network) {
    const upTo = options.upTo ?? (!options.exhaustive ? 6 : algorithm.network === "ring" ? 4 : 3);
    const scopes = Array.from({ length: upTo }, (_, below) => ({
      ...everyNetwork(algorithm, model, below + 1, open),
      everyInput,
    }));
    const possible = scopes.filter((scope) => hasInputs(algorithm, scope));
    demand(
      possible.length > 0,
      `${algorithm.name} allows no inputs on up to ${upTo} processes: give a network, as with -n ${upTo + 1}.`,
    );
    return possible.map((scope) => checkedSize(algorithm, scope));
  }
  demand(
    options.network || options.upTo === undefined,
    "Roles and inputs fix the number of processes, so the search cannot grow the network: leave out --up-to.",
  );
  const vary = options.allOrders ? "order" : "nothing";
  const scope: Scope = { model: { ...model, network }, vary };
  demand(
    countCases(algorithm, scope) <= MOST_CASES,
    `The ids of ${network.n} processes have too many orders to try them all.`,
  );
  const hasOneEach = open === 1 && network.components().count > 1;
  return [checkedSize(algorithm, { ...scope, everyInput, initiators: hasOneEach ? undefined : open })];
}

/** Where the roles, or the inputs that were given, say how many processes there are. */
function networkFor(algorithm: Algorithm, { roles, inputs, seed }: Omit<SetupOptions, "network">): Network | undefined {
  const n = countProcesses(algorithm, { roles, inputs });
  return n === undefined ? undefined : generate({ n, topology: defaultTopology(algorithm), order: "ascending", seed });
}

function checkedSize(algorithm: Algorithm, scope: Scope): Scope {
  const { n } = scope.model.network;
  const fits = (part: Scope): boolean =>
    !scope.everyInput || scope.vary === "shape" || countCases(algorithm, part) <= MOST_CASES;
  demand(
    fits({ ...scope, everyInput: false }),
    `${n} processes have too many sets of initiators to try them all: give one with --initiators.`,
  );
  demand(fits(scope), `${n} processes have too many assignments of inputs to try them all: give one with --inputs.`);
  return scope;
}

function* batchesOf(
  algorithm: Algorithm,
  scopes: readonly Scope[],
  options: CheckOptions,
  common: Pick<Batch, "budget" | "seed" | "progress">,
): Generator<Batch> {
  const { maxSteps, maxStates = Number.MAX_SAFE_INTEGER, reduce = true, ampleSets } = options;
  const secondThread = (options.threads ?? CORES) > 1 && process.permission?.has("worker") !== false;
  const exhaustive = options.exhaustive ? { maxStates, reduce, ampleSets, secondThread } : undefined;
  // Larger networks have more executions, so each gets a share of the runs in proportion to its size.
  const weight = (count: number): number => count * (count + 1);
  for (const [at, scope] of scopes.entries()) {
    const { n, edges } = scope.model.network;
    const cases = countCases(algorithm, exhaustive ? scope : { ...scope, initiators: undefined });
    const usual = scope.vary === "shape" ? RUNS : Math.max(cases, 4, Math.min(RUNS, Math.floor(200_000 / (n + edges))));
    const share = (count: number): number =>
      Math.floor(((options.runs ?? usual) * weight(count)) / weight(scopes.length));
    const runs = exhaustive ? cases : share(at + 1) - share(at);
    const size = exhaustive ? Math.min(Math.ceil(cases / 256), 64) : Math.ceil(500 / (n + edges + 5));
    for (let from = 0; from < runs; from += size) {
      yield { ...common, scope, runs, maxSteps, exhaustive, from, to: Math.min(from + size, runs) };
    }
  }
  if (exhaustive || options.runs !== undefined || algorithm.problem.quadratic) return;
  // Most protocols show their faults on three processes, or not at all.
  const turns = scopes.flatMap((scope) =>
    new Array<Scope>(scopes.length === 1 ? 1 : (DEEP.turns[scope.model.network.n] ?? 1)).fill(scope),
  );
  for (let turn = 0; turn < DEEP.batches && turns.length > 0; turn++) {
    const scope = turns[turn % turns.length];
    const { n, edges } = scope.model.network;
    const from = 2 ** 24 + turn * DEEP.runs;
    yield {
      ...common,
      scope,
      runs: 1,
      maxSteps,
      deep: true,
      from,
      to: from + Math.ceil(DEEP.runs / Math.max(1, ((n + edges) / 24) ** 2)),
    };
  }
}

/** The batches that follow the first runs of a default sample, until it has had its steps. `turns` goes by size. */
const DEEP = { batches: 1000, runs: 200, turns: [0, 0, 1, 5] };
