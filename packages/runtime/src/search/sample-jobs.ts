import type { JobKind } from "../workers/executor.js";

/** How a queue's worker does the jobs of a sampled search. The search is loaded on first use. */
export async function sampleJobs(): Promise<JobKind<never, never, unknown>> {
  return (await import("./search.js")).SAMPLE_JOBS;
}
