import type { Algorithm } from "../model/algorithm.js";
import { RunawayError } from "../model/errors.js";
import type { Recording } from "../recording/recording.js";
import { sourceOf, wasLoaded } from "../workers/source.js";
import type { Extent } from "./dry-run.js";
import type { Guarding } from "./options.js";

/**
 * Replays a recording on a worker thread, and rejects with a `RunawayError` if a loaded file's code has to be stopped there.
 * Await it before replaying on your own thread, where nothing could stop that code.
 */
export async function tryReplay(
  algorithm: Algorithm,
  recording: Recording,
  options: Guarding & Extent = {},
): Promise<void> {
  if (!wasLoaded(algorithm)) return;
  const { SearchWorkers } = await import("./search-workers.js");
  const { maxHandlerSeconds, maxMemory, pool, steps, looks } = options;
  const { network } = recording.setup;
  const workers = new SearchWorkers(algorithm, await sourceOf(algorithm), {
    maxHandlerSeconds,
    maxMemory,
    pool,
    network,
    threads: 1,
  });
  // The thread ends while the caller goes on.
  await workers.dryRun({ recording, steps, looks }).finally(() => void workers.close());
  if (workers.runaway) throw new RunawayError(workers.runaway);
}
