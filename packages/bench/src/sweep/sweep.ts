import { availableParallelism } from "node:os";
import {
  type Algorithm,
  type EngineName,
  generate,
  InputError,
  LIMITS,
  type Order,
  resolveSetup,
  type Topology,
} from "ringleader";
import {
  defaultTopology,
  demand,
  QueueError,
  type QueueOptions,
  sourceOf,
  type ThreadCount,
} from "ringleader/internal";
import type { SweepRow } from "./row.js";
import { RowFile } from "./row-file.js";
import { onThreads, SWEEP_JOBS, type TrialExecutor } from "./runner.js";
import { type Shard, shardOf, type Task } from "./shard.js";
import { rolesAt, type SweepModel, type Trial } from "./trial.js";

export interface SweepOptions extends QueueOptions {
  readonly sizes: readonly number[];
  /** `random` by default. */
  readonly orders?: readonly Order[];
  /** Each seeds both a network and its run. 1, 2 and 3 by default. */
  readonly seeds?: readonly number[];
  /** By default one that suits each algorithm. */
  readonly topology?: Topology;
  readonly degree?: number;
  readonly model?: SweepModel;
  /** `sim` by default, with `jobs` runs at a time. On `threads` they go one at a time. */
  readonly engine?: EngineName;
  readonly threads?: ThreadCount;
  /** One for each core by default. */
  readonly jobs?: number;
  readonly shard?: Shard;
  /** A `.csv` or `.json` file, to which each row is written as it finishes. */
  readonly out?: string;
  /** Replaces `out` even if it is not the rows of a sweep. */
  readonly force?: boolean;
  /** Called once the options have been checked, with the number of runs to come. */
  onStart?(total: number): void;
  onRow?(row: SweepRow): void;
}

export const MOST_SWEEP_RUNS = 1_000_000;

/**
 * Runs every algorithm on every size, order and seed, and gives the rows in the order in which they finished. A run
 * that is refused on the way does not stop the others: its `InputError` is thrown once they are done.
 */
export async function sweep(algorithms: readonly Algorithm[], options: SweepOptions): Promise<SweepRow[]> {
  const { model = {}, engine = "sim", threads, jobs = availableParallelism(), shard, queue, signal } = options;
  demand(engine === "sim" || engine === "threads", `The engine is threads or sim, not ${engine}.`);
  demand(
    engine === "threads" || threads === undefined,
    "A sweep takes a number of threads only on the threads engine: add --engine threads.",
  );
  demand(
    engine === "sim" || options.jobs === undefined,
    "On the threads engine a sweep does one run at a time: leave out --jobs.",
  );
  demand(Number.isInteger(jobs) && jobs >= 1, `The jobs must be a whole number of at least 1, not ${jobs}.`);
  if (queue !== undefined) {
    demand(engine === "sim", "A queue takes sim runs only, since a run on threads needs a machine to itself.");
    demand(
      options.jobs === undefined,
      "On a queue each worker has its own number of threads, so the sweep takes no --jobs.",
    );
  }
  const all = await plan(algorithms, options);
  const tasks = shard ? await shardOf(all, shard) : all;
  const here = (): TrialExecutor =>
    engine === "sim" ? SWEEP_JOBS.open(model, jobs) : onThreads({ ...model, threads, signal });
  const { rows, refusals } = await (queue === undefined
    ? work(here(), tasks, options)
    : workOnQueue(algorithms, tasks, options));
  demand(refusals.length === 0, `${refusals.length} of ${tasks.length} runs gave no row, first ${refusals[0]}`);
  return rows;
}

/** The tasks, smallest first. Refuses what would be refused at every size, before any file is touched. */
async function plan(algorithms: readonly Algorithm[], options: SweepOptions): Promise<Task[]> {
  const { orders = ["random"], seeds = [1, 2, 3], degree, model } = options;
  const sizes = options.sizes.toSorted((one, other) => one - other);
  const lists = { algorithm: algorithms.map(({ name }) => name), size: sizes, order: orders, seed: seeds };
  const total = Object.values(lists).reduce((product, list) => product * list.length, 1);
  demand(total <= MOST_SWEEP_RUNS, `${total} runs are more than a sweep's limit of ${MOST_SWEEP_RUNS}.`);
  for (const [noun, list] of Object.entries<readonly (string | number)[]>(lists)) {
    const seen = new Set<string | number>();
    const twice = list.find((item) => seen.size === seen.add(item).size);
    demand(list.length > 0, `A sweep needs at least one ${noun}.`);
    demand(twice === undefined, `The ${noun} ${twice} is listed twice.`);
  }
  const unfit = sizes.find((n) => !Number.isInteger(n) || n < 1 || n > LIMITS.processes);
  demand(unfit === undefined, `A size is a whole number from 1 to ${LIMITS.processes}, not ${unfit}.`);
  const uneven = orders.includes("bit-reversal") && sizes.find((n) => (n & (n - 1)) !== 0);
  demand(!uneven, `The bit-reversal order needs sizes that are powers of two, not ${uneven}.`);
  await Promise.all(algorithms.map(sourceOf));
  return algorithms.flatMap((algorithm) => {
    const topology = options.topology ?? defaultTopology(algorithm);
    const trialsAt = (n: number, order: Order): Trial[] => seeds.map((seed) => ({ n, topology, degree, order, seed }));
    for (const order of orders)
      resolveSetup(algorithm, {
        ...model,
        roles: rolesAt(algorithm, model ?? {}, sizes[0]),
        network: generate(trialsAt(sizes[0], order)[0]),
      });
    return sizes.flatMap((n) => orders.flatMap((order) => trialsAt(n, order))).map((trial) => ({ algorithm, trial }));
  });
}

interface Outcome {
  readonly rows: SweepRow[];
  readonly refusals: readonly string[];
}

async function workOnQueue(
  algorithms: readonly Algorithm[],
  tasks: readonly Task[],
  options: SweepOptions,
): Promise<Outcome> {
  const { withQueue } = await import("ringleader/internal/queue");
  const { model = {}, sizes, orders, seeds, topology, degree, shard } = options;
  const description = { sizes, orders, seeds, topology, degree, shard };
  return withQueue(options, async (queue) =>
    work(await queue.open(SWEEP_JOBS, algorithms, model, description), tasks, options),
  );
}

/** Keeps the executor busy until the tasks are done, and then closes it. */
async function work(executor: TrialExecutor, tasks: readonly Task[], options: SweepOptions): Promise<Outcome> {
  const { out, force, signal } = options;
  const remaining = tasks.values();
  const rows: SweepRow[] = [];
  const refusals: string[] = [];
  let file: RowFile | undefined;
  let closing: Promise<void> | undefined;
  function close(): Promise<void> {
    closing ??= executor.close();
    return closing;
  }
  async function lane(): Promise<void> {
    for (const { algorithm, trial } of remaining) {
      signal?.throwIfAborted();
      const row = await executor.run(algorithm, trial).catch((error) => {
        signal?.throwIfAborted();
        if (!(error instanceof InputError) || error instanceof QueueError) throw error;
        refusals.push(`${algorithm.name} at n=${trial.n}, ${trial.order}, seed ${trial.seed}: ${error.message}`);
      });
      if (closing) break;
      if (!row) continue;
      rows.push(row);
      file?.add(row);
      options.onRow?.(row);
    }
  }
  signal?.addEventListener("abort", close);
  try {
    file = out === undefined ? undefined : await RowFile.create(out, force);
    options.onStart?.(tasks.length);
    await Promise.all(Array.from({ length: Math.min(executor.size, tasks.length) }, lane));
    signal?.throwIfAborted();
    return { rows, refusals };
  } finally {
    signal?.removeEventListener("abort", close);
    await close().finally(() => file?.close());
  }
}
