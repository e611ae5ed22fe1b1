import type { Piscina } from "piscina";
import { type Algorithm, InputError, ThreadPool } from "ringleader";
import { type Executor, type JobKind, messageOf, sourceOf, type ThreadCount } from "ringleader/internal";
import type { SweepRow } from "./row.js";
import type { Assignment } from "./sweep-worker.js";
import { type Measure, measurer, type SweepModel, type Trial } from "./trial.js";

export type TrialExecutor = Executor<Trial, SweepRow>;

/** The threads that run one algorithm's trials. */
interface TrialRunner {
  readonly measure: Measure;
  close(): Promise<void>;
}

/** A `sim` run takes one thread, so whole runs go side by side, here or on a queue's workers. */
export const SWEEP_JOBS: JobKind<SweepModel, Trial, SweepRow> = {
  name: "sweep",
  open: (model, size) => byAlgorithm(size, (algorithm) => simRunner(algorithm, model, size)),
};

/** A run on threads takes every core itself: side by side, runs would only time each other. */
export function onThreads(
  options: SweepModel & { readonly threads?: ThreadCount; readonly signal?: AbortSignal },
): TrialExecutor {
  return byAlgorithm(1, (algorithm) => {
    const pool = new ThreadPool();
    return { measure: measurer(algorithm, { ...options, pool }), close: () => pool.close() };
  });
}

/** Gives each algorithm fresh threads, which end once they are idle and another algorithm has begun. */
function byAlgorithm(size: number, start: (algorithm: Algorithm) => TrialRunner): TrialExecutor {
  const runners = new Map<Algorithm, TrialRunner & { running: number }>();
  async function closeWhere(isOver: (running: number) => boolean): Promise<void> {
    const over = [...runners].filter(([, { running }]) => isOver(running));
    for (const [algorithm] of over) runners.delete(algorithm);
    await Promise.all(over.map(([, runner]) => runner.close()));
  }
  return {
    size,
    async run(algorithm, trial) {
      const runner = runners.get(algorithm) ?? { ...start(algorithm), running: 0 };
      runners.set(algorithm, runner);
      runner.running++;
      const [row] = await Promise.all([
        runner.measure(trial).finally(() => runner.running--),
        closeWhere((running) => running === 0),
      ]);
      return row;
    },
    close: () => closeWhere(() => true),
  };
}

function simRunner(algorithm: Algorithm, model: SweepModel, size: number): TrialRunner {
  const starting = startPool(algorithm, model, size);
  return {
    measure: (trial) =>
      starting
        .then((pool) => pool.run(trial))
        .catch((error) => Promise.reject(new InputError(messageOf(error), { cause: error }))),
    close: async () => (await starting).destroy(),
  };
}

async function startPool(algorithm: Algorithm, model: SweepModel, size: number): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  const { module, path, digest } = await sourceOf(algorithm);
  const pool = new Piscina({
    filename: new URL("./sweep-worker.js", import.meta.url).href,
    workerData: { module, path, digest, model } satisfies Assignment,
    // Threads start as they are needed, and stay warm.
    minThreads: 0,
    maxThreads: size,
    idleTimeout: Infinity,
    execArgv: [],
    atomics: "disabled",
  });
  // A thread that fails with no task in hand is replaced; one with a task rejects it.
  return pool.on("error", () => {});
}
