import { sourceOf, wasLoaded } from "../load/source.js";
import type { Algorithm } from "../model/algorithm.js";
import { RunawayError } from "../model/errors.js";
import type { Recording } from "../trace/recording.js";
import type { Guarding } from "./options.js";
import type { Extent } from "./rehearsal.js";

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
  const { Crew } = await import("./crew.js");
  const { maxHandlerSeconds, maxMemory, pool, steps, looks } = options;
  const { network } = recording.setup;
  const crew = new Crew(algorithm, await sourceOf(algorithm), {
    maxHandlerSeconds,
    maxMemory,
    pool,
    network,
    threads: 1,
  });
  // The thread ends while the caller goes on.
  await crew.rehearse({ recording, steps, looks }).finally(() => void crew.close());
  if (crew.runaway) throw new RunawayError(crew.runaway);
}
