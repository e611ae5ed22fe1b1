import { type Algorithm, RunawayError } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { wasLoaded } from "../workers/source.js";
import type { Extent } from "./dry-run.js";
import type { Guarding } from "./options.js";

/**
 * Replays a recording on a worker thread, and rejects with a `RunawayError` if a loaded file's code has to be stopped there.
 * Await it before replaying on your own thread, where nothing could stop that code.
 */
export async function tryReplay(algorithm: Algorithm, recording: Recording, how?: Guarding & Extent): Promise<void> {
  if (!wasLoaded(algorithm)) return;
  const { runJob } = await import("./search-workers.js");
  const run = { recording, steps: how?.steps, looks: how?.looks };
  const { runaway } = await runJob(algorithm, { ...how, network: recording.setup.network }, "dryRun", run);
  if (runaway) throw new RunawayError(runaway);
}
