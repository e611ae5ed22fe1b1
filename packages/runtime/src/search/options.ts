import type { LimitOptions } from "../engines/limits.js";
import type { Algorithm, Network, Setup, SetupOptions } from "../model/index.js";
import { demand, freshSeed, hasFaults, usesTime } from "../model/index.js";
import type { ThreadPool } from "../workers/pool.js";
import type { QueueOptions } from "../workers/queue.js";
import type { Batch } from "./batch.js";
import { type Budget, resolveBudget, totalFaults } from "./budget.js";
import { refuseDelays } from "./explore/explore.js";
import { caseAt, countCases, everyNetwork, LARGEST_SHAPE, namesProcesses, type Scope } from "./scope.js";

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
  /** The size of the sample: 2,000, or fewer on a large network. */
  readonly runs?: number;
  /** The faults that the search may place. None by default. */
  readonly budget?: Partial<Budget>;
  /** Where a sampled run is taken to have no end. */
  readonly maxSteps?: number;
  /** Where an exhaustive search of one network stops: 5,000,000. */
  readonly maxStates?: number;
  /** False turns the partial-order reduction off. */
  readonly reduce?: boolean;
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
  readonly found: Int32Array;
}

const RUNS = 2000;
const MOST_ORDERS = 10_000_000;

export function planSearch(algorithm: Algorithm, options: CheckOptions): SearchPlan {
  checkAgreement(options);
  const scopes = scopesOf(algorithm, options);
  const setup = caseAt(algorithm, scopes[0], 0) as Setup;
  const budget = resolveBudget(algorithm, options.budget);
  checkModel(algorithm, setup, budget, options.exhaustive === true);
  const fixed = options.network !== undefined && (options.keepNetwork !== false || namesProcesses(setup));
  const found = new Int32Array(new SharedArrayBuffer(4));
  const batches = batchesOf(algorithm, scopes, options, { budget, seed: setup.seed, found });
  return { scopes, setup, budget, fixed, found, batches };
}

export function checkAgreement(options: CheckOptions): void {
  const { network, exhaustive, runs, upTo, maxSteps, maxStates, threads } = options;
  for (const [name, count] of Object.entries({ runs, upTo, maxSteps, maxStates, threads })) {
    const least = name === "threads" ? 0 : 1;
    const fits = count === undefined || (Number.isSafeInteger(count) && count >= least);
    demand(fits, `The option ${name} is a whole number from ${least}, not ${count}.`);
  }
  if (exhaustive) demand(!runs, "An exhaustive search covers every schedule, so it takes no number of runs.");
  if (options.queue !== undefined) {
    demand(!exhaustive, "A queue takes sampled searches only: an exhaustive one keeps its states on one machine.");
    demand(threads === undefined, "On a queue each worker has its own number of threads, so the search takes none.");
  }
  demand(exhaustive || maxStates === undefined, "Only an exhaustive search counts states.");
  demand(!network || upTo === undefined, "A search grows up to a size only where no network is given.");
  const isSmall = (upTo ?? 0) <= LARGEST_SHAPE;
  demand(isSmall, `A search grows up to ${LARGEST_SHAPE} processes at most: give a network to go beyond.`);
  if (options.initiators || namesProcesses(options))
    demand(network, "Initiators, links and faults that name processes need a network: give one, as with -n 3.");
}

function checkModel(algorithm: Algorithm, setup: Setup, budget: Budget, exhaustive: boolean): void {
  demand(
    !setup.rounds || totalFaults(budget) === 0,
    "In rounds a search places no faults of its own: give them as for a run, as with --drop 0.1 or --crash 3@2.",
  );
  if (!exhaustive) return;
  demand(
    !hasFaults(setup.faults),
    "An exhaustive search tries faults at every place, not by chance or at set times: give a budget, as with --max-drops 1.",
  );
  demand(budget.partitions === 0, "An exhaustive search has no partitions: a budget of drops covers what they do.");
  if (usesTime(algorithm)) refuseDelays(setup);
}

function scopesOf(algorithm: Algorithm, options: CheckOptions): Scope[] {
  const { network, initiators, channels, delay, links, rounds, faults, repair, seed = freshSeed() } = options;
  const model = { initiators, channels, delay, links, rounds, faults, repair, seed };
  if (!network) {
    const upTo = options.upTo ?? (!options.exhaustive ? 6 : algorithm.network === "ring" ? 4 : 3);
    return Array.from({ length: upTo }, (_, below) =>
      everyNetwork(algorithm, model, below + 1, algorithm.initiators === "any" ? "any" : undefined),
    );
  }
  const scope: Scope = { model: { ...model, network }, vary: options.allOrders ? "order" : "nothing" };
  const orders = countCases(algorithm, scope);
  demand(orders <= MOST_ORDERS, `The ids of ${network.n} processes have too many orders to try them all.`);
  return [scope];
}

function* batchesOf(
  algorithm: Algorithm,
  scopes: readonly Scope[],
  options: CheckOptions,
  common: Pick<Batch, "budget" | "seed" | "found">,
): Generator<Batch> {
  const { maxSteps, maxStates = 5_000_000, reduce = true } = options;
  const exhaustive = options.exhaustive ? { maxStates, reduce } : undefined;
  // Larger networks have more executions, so each gets a share of the runs in proportion to its size.
  const weight = (count: number): number => count * (count + 1);
  for (const [at, scope] of scopes.entries()) {
    const { n, edges } = scope.model.network;
    const cases = countCases(algorithm, scope);
    const usual = scope.vary === "shape" ? RUNS : Math.max(cases, 4, Math.min(RUNS, Math.floor(200_000 / (n + edges))));
    const share = (count: number): number =>
      Math.floor(((options.runs ?? usual) * weight(count)) / weight(scopes.length));
    const runs = exhaustive ? cases : share(at + 1) - share(at);
    const size = exhaustive ? Math.min(Math.ceil(cases / 256), 64) : Math.ceil(500 / (n + edges + 5));
    for (let from = 0; from < runs; from += size) {
      yield { ...common, scope, runs, maxSteps, exhaustive, from, to: Math.min(from + size, runs) };
    }
  }
}
