import type { Guarding } from "../check/options.js";
import type { AlgorithmModule } from "../load/module.js";
import { importSource, sourceAt } from "../load/source.js";
import type { Algorithm } from "../model/algorithm.js";
import { InputError, messageOf } from "../model/errors.js";
import { ThreadPool } from "../threads/pool.js";
import { Watchdog } from "../threads/watchdog.js";

/** The limits on a handler raise these, and never lower them. */
const LOADING = { seconds: 5, megabytes: 400 };

/** Loads the algorithm that a `.ts` or `.js` file exports, from anywhere on disk. */
export async function loadAlgorithm(file: string, options: Guarding = {}): Promise<Algorithm> {
  const { pool = new ThreadPool() } = options;
  // The thread boots while the file is bundled.
  pool.warm(1);
  try {
    const source = await sourceAt(file);
    return await tryOnThread(source.module, pool, options)
      .then(() => importSource(source))
      .catch((thrown) => {
        // What ended the thread is a timer's error, or a rejection.
        const error = thrown instanceof InputError ? (thrown.cause ?? thrown) : thrown;
        if (error instanceof InputError) throw error;
        throw new InputError(`${source.locate?.(error?.stack ?? "") ?? file} failed to load: ${messageOf(error)}.`);
      });
  } finally {
    if (!options.pool) void pool.close();
  }
}

/** Nothing could stop the file on this thread, so it is loaded here only once it has been seen to end on another. */
async function tryOnThread(module: AlgorithmModule, pool: ThreadPool, limits: Guarding): Promise<void> {
  const handlerMs = 1000 * Math.max(LOADING.seconds, limits.maxHandlerSeconds ?? 0);
  const handlerBytes = 2 ** 20 * Math.max(LOADING.megabytes, limits.maxMemory ?? 0);
  const [thread] = pool.acquire(1);
  const watchdog = new Watchdog([thread.pulse], { handlerMs, handlerBytes }, async ({ cause }) => {
    const stack = await thread.interrupt().catch(() => "");
    await thread.terminate(Object.assign(new Error(cause), { stack }));
  });
  try {
    await thread.ask((worker) => worker.load(module));
    await pool.release([thread]);
  } catch (error) {
    void thread.terminate(error);
    throw error;
  } finally {
    watchdog.stop();
  }
}
