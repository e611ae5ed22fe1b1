// A search's batches as jobs, for this machine's threads or for a queue.

import type { Algorithm, Network } from "../model/index.js";
import { entryOf } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import type { Executor, JobKind } from "../workers/executor.js";
import type { QueueClient } from "../workers/queue.js";
import { reviveNetwork, shareNetwork } from "../workers/shared-memory.js";
import { type Batch, type Findings, isLast, merge, NOTHING_FOUND } from "./batch.js";
import { mapNetworks } from "./jobs.js";
import type { CheckOptions } from "./options.js";
import { SearchWorkers } from "./search-workers.js";

/** What some batches in a row came to. They stop at the first that ends the search. */
export interface BatchesDone {
  /** The place among them of the last that was begun. */
  readonly last: number;
  readonly findings: Findings;
  /** What had to be stopped and why, and the execution up to there. */
  readonly runaway?: string | undefined;
  readonly recording?: Recording | undefined;
}

export type BatchExecutor = Executor<readonly Batch[], BatchesDone>;
type Settings = Pick<CheckOptions, "maxHandlerSeconds" | "maxMemory" | "record">;

export function onThreads(workers: SearchWorkers): BatchExecutor {
  return {
    size: 4 * workers.size + 1,
    async run(_, batches) {
      let findings = NOTHING_FOUND;
      let last = -1;
      while (last + 1 < batches.length && !isLast(findings)) {
        const found = await workers.run("search", batches[++last]);
        findings = merge(findings, found ?? { ...NOTHING_FOUND, stopped: "handler" });
      }
      if (findings.stopped !== "handler") return { last, findings };
      return { last, findings, runaway: workers.runaway, recording: workers.stoppedRun };
    },
    close: () => workers.close(),
  };
}

export async function onQueue(queue: QueueClient, algorithm: Algorithm, options: CheckOptions): Promise<BatchExecutor> {
  const { maxHandlerSeconds, maxMemory, record } = options;
  const executor = await queue.open(
    SAMPLE_JOBS,
    [algorithm],
    { maxHandlerSeconds, maxMemory, record },
    describe(options),
  );
  const share = onceEach(shareNetwork);
  return {
    size: executor.size,
    async run(_, batches) {
      const plain = batches.map((batch) => mapNetworks(batch, share));
      return mapNetworks(await executor.run(algorithm, plain), reviveNetwork);
    },
    close: () => executor.close(),
  };
}

/** What tells one search from another. */
export function describe({ queue, onQueue, onProgress, pool, signal, ...search }: CheckOptions): unknown {
  return mapNetworks(search, shareNetwork);
}

/** On a queue's worker, each thread is supervised apart, so that a runaway ends no job but its own. */
export const SAMPLE_JOBS: JobKind<Settings, readonly Batch[], BatchesDone> = {
  name: "sample",
  open({ maxHandlerSeconds, maxMemory, record }, size) {
    const all = new Set<SearchWorkers>();
    const idle: SearchWorkers[] = [];
    return {
      size,
      async run(algorithm, plain) {
        const revive = onceEach(reviveNetwork);
        const batches = plain.map((batch) => mapNetworks(batch, revive));
        const { network } = batches[0].scope.model;
        const options = { maxHandlerSeconds, maxMemory, record, network, threads: 1 };
        const workers = idle.pop() ?? new SearchWorkers(algorithm, options);
        all.add(workers);
        let done: BatchesDone | undefined;
        try {
          done = await onThreads(workers).run(algorithm, batches);
          return mapNetworks(done, shareNetwork);
        } finally {
          if (done && !done.runaway) idle.push(workers);
          else await workers.close().then(() => all.delete(workers));
        }
      },
      close: async () => void (await Promise.all([...all].map((workers) => workers.close()))),
    };
  },
};

/** Batches have their network in common, and should still when they are packed. */
function onceEach(change: (network: Network) => Network): (network: Network) => Network {
  const changed = new WeakMap<Network, Network>();
  return (network) => entryOf(changed, network, () => change(network));
}

/**
 * A batch takes milliseconds, which suits a thread. For a queue, a job grows with the work before it, so that a long
 * sample leaves few results on the server, and its last jobs are still a small part of it.
 */
const QUEUED = { shareOfEarlier: 1 / 1000, mostBatches: 200 };

export function* jobsOf(batches: Iterable<Batch>, queued: boolean): Generator<Batch[]> {
  let job: Batch[] = [];
  let count = 0;
  for (const batch of batches) {
    job.push(batch);
    // Where a default sample ends is judged batch by batch, as it is on this machine.
    if (queued && !batch.deep && job.length < Math.min(++count * QUEUED.shareOfEarlier, QUEUED.mostBatches)) continue;
    yield job;
    job = [];
  }
  if (job.length > 0) yield job;
}
