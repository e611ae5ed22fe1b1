import type { Remote } from "comlink";
import { type Algorithm, InputError, messageOf } from "../model/index.js";
import type { Guarding } from "../search/options.js";
import type { LoadService } from "../workers/load-service.js";
import type { AlgorithmModule } from "../workers/module.js";
import { ThreadPool } from "../workers/pool.js";
import { importSource, type Source, sourceAt } from "../workers/source.js";
import type { Thread } from "../workers/thread.js";
import { Watchdog } from "../workers/watchdog.js";

/** The limits on a handler raise these, and never lower them. */
const LOADING = { seconds: 5, megabytes: 400 };

/** Loads the algorithm that a `.ts` or `.js` file exports, from anywhere on disk. */
export function loadAlgorithm(file: string, options: Guarding = {}): Promise<Algorithm> {
  return loadUnder(undefined, file, options);
}

/** @internal With a `reference`, the file gives only the handlers. */
export async function loadUnder(
  reference: AlgorithmModule | undefined,
  file: string,
  options: Guarding,
): Promise<Algorithm> {
  const { pool = new ThreadPool() } = options;
  // The thread gets ready while the file is bundled.
  const [thread] = pool.acquire(1);
  // A closed pool ends its threads as they come back.
  if (!options.pool) void pool.close();
  let source: Source | undefined;
  try {
    source = await sourceAt(file);
    if (reference) source = { ...source, module: { ...source.module, reference } };
    await tryOnThread(source.module, thread, options);
    void pool.release([thread]);
  } catch (thrown) {
    void thread.terminate(thrown);
    // What ended the thread is a timer's error, or a rejection.
    throw refusal(thrown instanceof InputError ? (thrown.cause ?? thrown) : thrown, file, source);
  }
  return importSource(source).catch((error) => Promise.reject(refusal(error, file, source)));
}

function refusal(error: unknown, file: string, source: Source | undefined): InputError {
  if (error instanceof InputError) return error;
  const where = error instanceof Error ? source?.locate?.(error.stack ?? "") : undefined;
  return new InputError(`${where ?? file} failed to load: ${messageOf(error)}.`);
}

/** Nothing could stop the file on this thread, so it is loaded here only once it has been seen to end on another. */
async function tryOnThread(module: AlgorithmModule, thread: Thread, limits: Guarding): Promise<void> {
  const handlerMs = 1000 * Math.max(LOADING.seconds, limits.maxHandlerSeconds ?? 0);
  const handlerBytes = 2 ** 20 * Math.max(LOADING.megabytes, limits.maxMemory ?? 0);
  let runaway: Promise<Error> | undefined;
  const callLimits = { handlerMs, propertyMs: handlerMs, handlerBytes, memoryBytes: handlerBytes };
  const watchdog = new Watchdog([thread], callLimits, (_, cause) => {
    const stopping = thread.interrupt().catch(() => "");
    runaway = stopping.then((stack) => Object.assign(new Error(cause), { stack }));
    void runaway.then((error) => thread.terminate(error));
  });
  try {
    await thread.ask((worker: Remote<LoadService>) => worker.load(module));
  } catch (error) {
    // To its own thread, a file that was interrupted seems to wait for ever, and the thread may say so first.
    throw (await runaway) ?? error;
  } finally {
    watchdog.stop();
  }
}
