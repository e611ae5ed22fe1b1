import { type Algorithm, InputError, ThreadPool } from "ringleader";
import { messageOf, sourceOf, type ThreadCount } from "ringleader/internal";
import type { Assignment } from "./sweep-worker.js";
import { type Measure, measurer, type SweepModel } from "./trial.js";

/** The threads that run one algorithm's trials, `size` at a time. */
export interface TrialRunner {
  readonly size: number;
  readonly measure: Measure;
  close(): Promise<void>;
}

/** A `sim` run takes one thread, so whole runs go side by side. */
export async function simRunner(algorithm: Algorithm, model: SweepModel, size: number): Promise<TrialRunner> {
  const { Piscina } = await import("piscina");
  const { module, path } = await sourceOf(algorithm);
  const workerData: Assignment = { module, path, model };
  const filename = new URL("./sweep-worker.js", import.meta.url).href;
  const pool = new Piscina({
    filename,
    workerData,
    minThreads: size,
    maxThreads: size,
    execArgv: [],
    atomics: "disabled",
  });
  // A thread that fails with no task in hand is replaced; one with a task rejects it.
  pool.on("error", () => {});
  const measure: Measure = (trial) =>
    pool.run(trial).catch((error) => Promise.reject(new InputError(messageOf(error), { cause: error })));
  return { size, measure, close: () => pool.destroy() };
}

/** A run on threads takes every core itself: side by side, runs would only time each other. */
export function threadsRunner(
  algorithm: Algorithm,
  options: SweepModel & { readonly threads?: ThreadCount; readonly signal?: AbortSignal },
): TrialRunner {
  const pool = new ThreadPool();
  return { size: 1, measure: measurer(algorithm, { ...options, pool }), close: () => pool.close() };
}
