import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { AlgorithmModule } from "../load/module.js";
import { sourceOf } from "../load/source.js";
import type { Algorithm } from "../model/algorithm.js";
import { InputError } from "../model/errors.js";
import { type Batch, type Findings, runBatch } from "./batch.js";
import type { Errand, Reply } from "./check-worker.js";

export interface PoolOptions {
  readonly threads?: number | undefined;
  readonly signal?: AbortSignal | undefined;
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
  let states = 0;
  const count = (more: number): void => {
    states += more;
    options.onStates(states);
  };
  for (let next = batches.next(); !next.done; next = batches.next()) {
    const batch = next.value;
    options.signal?.throwIfAborted();
    let findings: Findings | undefined;
    if (mayMove && options.threads === undefined && performance.now() - begun < ALONE.ms)
      findings = tryAlone(algorithm, batch);
    const module = !findings && mayMove ? await moduleOf(algorithm) : undefined;
    if (module) return yield* runOnPool(module, batch, batches, options);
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
async function moduleOf(algorithm: Algorithm): Promise<AlgorithmModule | undefined> {
  try {
    return (await sourceOf(algorithm)).module;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function* runOnPool(
  module: AlgorithmModule,
  first: Batch,
  rest: Iterator<Batch>,
  { threads = availableParallelism(), signal, onStates }: PoolOptions,
): AsyncGenerator<[Batch, Findings]> {
  const { Piscina } = await import("piscina");
  const filename = new URL("./check-worker.js", import.meta.url).href;
  const pool = new Piscina<Errand, Reply>({
    filename,
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: Infinity,
    execArgv: [],
  });
  const states = new Int32Array(new SharedArrayBuffer(4));
  const timer = setInterval(() => onStates(Atomics.load(states, 0)), PROGRESS_MS);
  const stop = (): void => void pool.destroy();
  signal?.addEventListener("abort", stop);
  const running: [Batch, Promise<Reply>][] = [];
  try {
    signal?.throwIfAborted();
    for (let batch: Batch | undefined = first; batch || running.length > 0; ) {
      for (; batch && running.length < 4 * threads; batch = rest.next().value) {
        const reply = pool.run({ module, batch, states });
        // Those that are still running when the search ends are rejected, and nobody waits for them.
        reply.catch(() => undefined);
        running.push([batch, reply]);
      }
      const [[oldest, reply]] = running.splice(0, 1);
      const findings = await reply;
      if ("refusal" in findings) throw new InputError(findings.refusal);
      yield [oldest, findings];
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    clearInterval(timer);
    signal?.removeEventListener("abort", stop);
    await pool.destroy();
  }
}
