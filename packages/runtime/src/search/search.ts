import { setImmediate } from "node:timers/promises";
import { judgementOf, tellSharing } from "../judge/verdict.js";
import type { Algorithm, Setup } from "../model/index.js";
import { outerVariablesOf } from "../workers/outer-variables.js";
import { isBuiltIn, provenanceOf } from "../workers/source.js";
import { type Batch, type Findings, isLast, merge, NOTHING_FOUND, trialAt } from "./batch.js";
import { walk } from "./explore/path.js";
import { type CheckOptions, planSearch } from "./options.js";
import { type CheckResult, resultOf } from "./result.js";
import { caseAt } from "./scope.js";
import { askIfSharingMatters, runJob, SearchWorkers } from "./search-workers.js";
import { measure } from "./shrink/measure.js";
import { counterexampleOf } from "./story.js";
import { demandDeterminism, fails, recordStopped, type Trial } from "./trial.js";

/** A search of a built-in that ends within this is over before threads could help. */
const ALONE = { ms: 250, states: 50_000 };
const PROGRESS_MS = 100;

export async function search(algorithm: Algorithm, options: CheckOptions): Promise<CheckResult> {
  const begun = performance.now();
  const plan = planSearch(algorithm, options);
  // This thread judges too, so it has to know what the properties compare.
  if (!isBuiltIn(algorithm)) outerVariablesOf(algorithm);
  const workers = new SearchWorkers(algorithm, { ...options, network: plan.setup.network });
  let findings = NOTHING_FOUND;
  let [scope] = plan.scopes;
  let trial: Trial | undefined;
  const tell = (): void => {
    const states = Math.max(Atomics.load(plan.found, 0), findings.states);
    options.onProgress?.({ n: scope.model.network.n, done: findings.done, states, shrinking: trial !== undefined });
  };
  const timer = setInterval(tell, PROGRESS_MS);
  try {
    for await (const [batch, found] of runBatches(algorithm, plan.batches, workers, options)) {
      findings = merge(findings, found);
      ({ scope } = batch);
      if (found.failure) trial = trialOf(algorithm, batch, found.failure);
      tell();
      if (isLast(found)) break;
    }
  } finally {
    clearInterval(timer);
    await workers.close();
  }
  const { fixed, setup } = plan;
  const placing = { ...options, network: setup.network };
  // A handler that had to be stopped is worth showing as it is. Any other run that was cut short has to be shown to loop.
  let shown = trial && (fails(trial) || trial.result.error) ? trial : undefined;
  let { runaway } = workers;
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
  if (variables.length > 0 && (await askIfSharingMatters(algorithm, caseAt(algorithm, scope, 0) ?? setup, options)))
    error ??= `The algorithm ${tellSharing(variables)}.`;
  const { n } = scope.model.network;
  const searched = { plan, findings, n, exhaustive: options.exhaustive === true, counterexample, runaway, error };
  const result = resultOf(algorithm, searched, performance.now() - begun);
  let recording = counterexample?.recording ?? workers.stoppedRun;
  if (options.record && trial && !counterexample) {
    const stoppage = { limit: "steps", problems: result.coverage.slice(0, 1) } as const;
    recording = { ...recordStopped(algorithm, () => trial, stoppage), digest };
  }
  return Object.defineProperty(result, "recording", { value: recording });
}

/** The findings of each batch, in order. */
async function* runBatches(
  algorithm: Algorithm,
  batches: Iterable<Batch>,
  workers: SearchWorkers,
  { threads, signal }: CheckOptions,
): AsyncGenerator<[Batch, Findings]> {
  let aloneUntil = threads === undefined && isBuiltIn(algorithm) ? performance.now() + ALONE.ms : 0;
  const running: [Batch, Promise<Findings | undefined>][] = [];
  async function* finish(keep: number): AsyncGenerator<[Batch, Findings]> {
    for (const [batch, findings] of running.splice(0, Math.max(0, running.length - keep)))
      yield [batch, (await findings) ?? { ...NOTHING_FOUND, stopped: "handler" }];
  }
  for (const batch of batches) {
    signal?.throwIfAborted();
    let findings = performance.now() < aloneUntil ? await tryAlone(workers, batch) : undefined;
    if (!findings) aloneUntil = 0;
    if (!findings && !(await workers.available())) findings = await workers.runHere("search", batch);
    if (findings) {
      yield [batch, findings];
      await setImmediate();
    } else {
      running.push([batch, workers.run("search", batch)]);
      // Those that are still running when the search ends are rejected, and nobody waits for them.
      running[running.length - 1][1].catch(() => undefined);
      yield* finish(4 * workers.size);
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

function trialOf(algorithm: Algorithm, batch: Batch, { number, path }: NonNullable<Findings["failure"]>): Trial {
  if (path) return walk(algorithm, caseAt(algorithm, batch.scope, number) as Setup, path);
  const trial = trialAt(algorithm, batch, number);
  demandDeterminism(algorithm, trial.result.verdict !== "ok");
  return trial;
}
