import { setImmediate } from "node:timers/promises";
import { judgementOf, tellSharing } from "../judge/verdict.js";
import type { Algorithm, Setup } from "../model/index.js";
import { outerVariablesOf } from "../workers/outer-variables.js";
import type { QueueClient } from "../workers/queue.js";
import { isBuiltIn, provenanceOf } from "../workers/source.js";
import { type Batch, type Findings, isLast, merge, NOTHING_FOUND, trialAt } from "./batch.js";
import { type BatchExecutor, type BatchesDone, describe, jobsOf, onQueue, onThreads } from "./batch-jobs.js";
import { walk } from "./explore/path.js";
import { type CheckOptions, checkAgreement, planSearch } from "./options.js";
import { afterSample, type CheckResult, resultOf } from "./result.js";
import { SampleSize } from "./sample/sample-size.js";
import { caseAt, firstCase } from "./scope.js";
import { askIfSharingMatters, runJob, SearchWorkers, type SearchWorkersOptions } from "./search-workers.js";
import { measure } from "./shrink/measure.js";
import { counterexampleOf } from "./story.js";
import { demandDeterminism, fails, recordStopped, type Trial } from "./trial.js";

export { SAMPLE_JOBS } from "./batch-jobs.js";

/** A search of a built-in that ends within this is over before threads could help. */
const ALONE = { ms: 250, states: 50_000 };
const PROGRESS_MS = 100;

export async function search(algorithm: Algorithm, options: CheckOptions): Promise<CheckResult> {
  if (options.queue === undefined) return withSample(algorithm, options, await searchWith(algorithm, options));
  checkAgreement(options);
  const { withQueue } = await import("ringleader/internal/queue");
  return withQueue(options, async (queue) => {
    const seed = options.seed ?? (await queue.seed([algorithm.name, describe(options)]));
    return searchWith(algorithm, { ...options, seed }, queue);
  });
}

/** An exhaustive search that left anything out takes the default sample too, so that it never finds less than that would. */
async function withSample(algorithm: Algorithm, options: CheckOptions, result: CheckResult): Promise<CheckResult> {
  const { search, verdict, stopped, safetyAlone, seed } = result;
  const ranAway = stopped === "handler" || stopped === "steps";
  if (search !== "exhaustive" || ranAway || !(verdict === "limit" || (verdict === "ok" && safetyAlone))) return result;
  const sampled = await searchWith(algorithm, { ...options, seed, exhaustive: false, maxStates: undefined });
  return afterSample(result, sampled);
}

async function searchWith(algorithm: Algorithm, options: CheckOptions, queue?: QueueClient): Promise<CheckResult> {
  const begun = performance.now();
  const plan = planSearch(algorithm, options);
  // This thread judges too, so it has to know what the properties compare.
  if (!isBuiltIn(algorithm)) outerVariablesOf(algorithm);
  const places: Places = queue
    ? { executor: await onQueue(queue, algorithm, options) }
    : onThisMachine(algorithm, { ...options, network: plan.setup.network });
  let findings = NOTHING_FOUND;
  let latest: BatchesDone | undefined;
  let [scope] = plan.scopes;
  let trial: Trial | undefined;
  const tell = (): void => {
    const [sixteens, depth, megabytes] = plan.progress;
    const states = Math.max(16 * sixteens, findings.states);
    options.onProgress?.({
      n: scope.model.network.n,
      done: findings.done,
      states,
      depth,
      megabytes,
      shrinking: trial !== undefined,
    });
  };
  const size = new SampleSize();
  const timer = setInterval(tell, PROGRESS_MS);
  try {
    const jobs = jobsOf(plan.batches, queue !== undefined);
    for await (const [batch, done] of runBatches(algorithm, jobs, places, options.signal)) {
      const { findings: found } = done;
      latest = done;
      findings = merge(findings, found);
      if (!batch.deep || isLast(found)) ({ scope } = batch);
      size.add(found);
      if (found.failure) trial = trialOf(algorithm, batch, found.failure);
      tell();
      if (isLast(found) || (batch.deep && size.isReached)) break;
    }
  } finally {
    clearInterval(timer);
    await places.executor.close();
  }
  const { fixed, setup } = plan;
  const placing = { ...options, network: setup.network };
  // A handler that had to be stopped is worth showing as it is. Any other run that was cut short has to be shown to loop.
  let shown = trial && (fails(trial) || trial.result.error) ? trial : undefined;
  let runaway = latest?.runaway;
  if (trial && (fails(trial) || !shown)) {
    const shrinking = { trial, fixed, anyPartitions: setup.faults.partitions.length === 0, seed: setup.seed };
    const loops = { setup: trial.setup, budget: measure(algorithm, trial).faults, fixed };
    const simpler = await (fails(trial) && trial.loopFrom === undefined
      ? runJob(algorithm, placing, "shrink", shrinking)
      : runJob(algorithm, placing, "findLoop", loops));
    [shown, runaway] = [simpler.result ?? shown, simpler.runaway];
  }
  const { digest, locate } = provenanceOf(algorithm);
  const counterexample = shown && counterexampleOf(algorithm, shown, { digest, locate });
  const { error: late, variables = [] } = findings;
  let error = late && judgementOf({ name: () => late.name }, [], { ending: "cut", failure: late, locate }).problems[0];
  if (variables.length > 0 && (await askIfSharingMatters(algorithm, firstCase(algorithm, scope), options)))
    error ??= `The algorithm ${tellSharing(variables)}.`;
  const { n } = scope.model.network;
  const searched = { plan, findings, n, exhaustive: options.exhaustive === true, counterexample, runaway, error };
  const result = resultOf(algorithm, searched, performance.now() - begun);
  let recording = counterexample?.recording ?? latest?.recording;
  if (options.record && trial && !counterexample) {
    const stoppage = { limit: "steps", problems: result.coverage.slice(0, 1) } as const;
    recording = { ...recordStopped(algorithm, () => trial, stoppage), digest };
  }
  return Object.defineProperty(result, "recording", { value: recording });
}

/** Where batches are run. */
interface Places {
  readonly executor: BatchExecutor;
  /** Is asked first. Undefined unless the batch is best run on this thread. */
  here?(batch: Batch): Promise<Findings | undefined>;
}

function onThisMachine(algorithm: Algorithm, options: SearchWorkersOptions): Places {
  const workers = new SearchWorkers(algorithm, options);
  let aloneUntil = options.threads === undefined && isBuiltIn(algorithm) ? performance.now() + ALONE.ms : 0;
  return {
    executor: onThreads(workers),
    async here(batch) {
      const findings = performance.now() < aloneUntil ? await tryAlone(workers, batch) : undefined;
      if (findings) return findings;
      aloneUntil = 0;
      return (await workers.available()) ? undefined : workers.runHere("search", batch);
    },
  };
}

/** What each job came to, in order, with the batch at which it stopped. */
async function* runBatches(
  algorithm: Algorithm,
  jobs: Iterable<readonly Batch[]>,
  { executor, here }: Places,
  signal: AbortSignal | undefined,
): AsyncGenerator<[Batch, BatchesDone]> {
  const running: [readonly Batch[], Promise<BatchesDone>][] = [];
  async function* finish(keep: number): AsyncGenerator<[Batch, BatchesDone]> {
    for (const [batches, doing] of running.splice(0, Math.max(0, running.length - keep))) {
      const done = await doing;
      yield [batches[done.last], done];
    }
  }
  for (const batches of jobs) {
    signal?.throwIfAborted();
    const findings = await here?.(batches[0]);
    if (findings) {
      yield [batches[0], { last: 0, findings }];
      await setImmediate();
    } else {
      running.push([batches, executor.run(algorithm, batches)]);
      // Those that are still running when the search ends are rejected, and nobody waits for them.
      running[running.length - 1][1].catch(() => undefined);
      yield* finish(executor.size - 1);
    }
  }
  yield* finish(0);
}

/** Undefined if the batch is too large to keep this thread for. */
async function tryAlone(workers: SearchWorkers, batch: Batch): Promise<Findings | undefined> {
  const { exhaustive } = batch;
  if (!exhaustive || exhaustive.maxStates <= ALONE.states) return workers.runHere("search", batch);
  const brief = { ...exhaustive, maxStates: ALONE.states };
  const findings = await workers.runHere("search", { ...batch, exhaustive: brief });
  return findings.stopped || findings.states > ALONE.states ? undefined : findings;
}

function trialOf(algorithm: Algorithm, batch: Batch, failure: NonNullable<Findings["failure"]>): Trial {
  const { number, path } = failure;
  if (path) return walk(algorithm, caseAt(algorithm, batch.scope, number) as Setup, path);
  const trial = trialAt(algorithm, batch, failure);
  demandDeterminism(algorithm, trial.result.verdict !== "ok");
  return trial;
}
