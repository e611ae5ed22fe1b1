// Where the work is done. Only on a pool can a handler that fills the memory be stopped, so users' files go there at once.
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Algorithm } from "../model/algorithm.js";
import { InputError } from "../model/errors.js";
import { type Source, sourceOf, wasLoaded } from "../workers/source.js";
import { type Batch, type Findings, runBatch } from "./batch.js";
import { SearchWorkers, type SearchWorkersOptions } from "./search-workers.js";
import { runShrinker, type ShrinkRequest } from "./shrink/request.js";
import type { Trial } from "./trial.js";

export type Placing = Omit<SearchWorkersOptions, "threads"> & { readonly threads?: number | undefined };

export interface PoolOptions extends Placing {
  /** Is called now and then with the states found so far, roughly. */
  readonly onStates: (states: number) => void;
}

/** A search that ends within this is over before threads could help. */
const ALONE = { ms: 250, states: 50_000 };
const PROGRESS_MS = 100;

/** The findings of each batch, in order: first from this thread and then, if other threads can load the algorithm, from a pool. */
export async function* runBatches(
  algorithm: Algorithm,
  batches: Iterator<Batch>,
  options: PoolOptions,
): AsyncGenerator<[Batch, Findings]> {
  const begun = performance.now();
  let mayMove = options.threads !== 0;
  const mayStay = options.threads === undefined && !wasLoaded(algorithm);
  let states = 0;
  const count = (more: number): void => {
    states += more;
    options.onStates(states);
  };
  for (let next = batches.next(); !next.done; next = batches.next()) {
    const batch = next.value;
    options.signal?.throwIfAborted();
    let findings: Findings | undefined;
    if (mayMove && mayStay && performance.now() - begun < ALONE.ms) findings = tryAlone(algorithm, batch);
    const source = !findings && mayMove ? await movableSource(algorithm) : undefined;
    if (source) return yield* runOnPool(algorithm, source, batch, batches, options);
    mayMove &&= findings !== undefined;
    yield [batch, findings ?? runBatch(algorithm, batch, count)];
    await setImmediate();
  }
}

/** Undefined if the batch is too large to keep this thread for. */
function tryAlone(algorithm: Algorithm, batch: Batch): Findings | undefined {
  const { exhaustive } = batch;
  if (!exhaustive || exhaustive.maxStates <= ALONE.states) return runBatch(algorithm, batch);
  const findings = runBatch(algorithm, { ...batch, exhaustive: { ...exhaustive, maxStates: ALONE.states } });
  return findings.states > ALONE.states ? undefined : findings;
}

/** Undefined for an algorithm that is written inline, or made by spreading another. */
async function movableSource(algorithm: Algorithm): Promise<Source | undefined> {
  try {
    return await sourceOf(algorithm);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function* runOnPool(
  algorithm: Algorithm,
  source: Source,
  first: Batch,
  rest: Iterator<Batch>,
  { threads = availableParallelism(), onStates, ...options }: PoolOptions,
): AsyncGenerator<[Batch, Findings]> {
  const workers = new SearchWorkers(algorithm, source, { ...options, threads });
  const timer = setInterval(() => onStates(workers.states), PROGRESS_MS);
  const running: [Batch, Promise<Findings>][] = [];
  try {
    for (let batch: Batch | undefined = first; batch || running.length > 0; ) {
      for (; batch && running.length < 4 * threads; batch = rest.next().value) {
        const findings = workers.search(batch);
        // Those that are still running when the search ends are rejected, and nobody waits for them.
        findings.catch(() => undefined);
        running.push([batch, findings]);
      }
      const [[oldest, findings]] = running.splice(0, 1);
      yield [oldest, await findings];
    }
  } finally {
    clearInterval(timer);
    await workers.close();
  }
}

/** What the shrinker finds, or the sentence on the handler that it had to stop. */
export async function requestShrink(
  algorithm: Algorithm,
  request: ShrinkRequest,
  options: Placing,
): Promise<{ readonly trial?: Trial; readonly runaway?: string }> {
  if (options.threads === 0 || !wasLoaded(algorithm)) return { trial: runShrinker(algorithm, request) };
  const workers = new SearchWorkers(algorithm, await sourceOf(algorithm), { ...options, threads: 1, record: false });
  try {
    return { trial: await workers.shrink(request), runaway: workers.runaway };
  } finally {
    await workers.close();
  }
}
