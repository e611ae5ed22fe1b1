import { catalogue } from "ringleader/algorithms";
import { type QueueWorker, sampleJobs, type WorkerOptions } from "ringleader/internal";
import { SWEEP_JOBS } from "./sweep/runner.js";

export type { QueueWorker, WorkerOptions };

/** Does the jobs of sweeps and sampled searches from a queue, until it is closed. Resolves once it is connected. */
export async function startWorker(options: WorkerOptions): Promise<QueueWorker> {
  const { serveQueue } = await import("ringleader/internal/queue");
  const algorithms = [...catalogue, ...(options.algorithms ?? [])];
  return serveQueue({ ...options, algorithms, kinds: [SWEEP_JOBS, await sampleJobs()] });
}
