import { setImmediate } from "node:timers/promises";
import { judgementOf, tellSharing } from "../judge/verdict.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Setup } from "../model/setup.js";
import type { Recording } from "../recording/recording.js";
import { isBuiltIn, provenanceOf } from "../workers/source.js";
import { type Batch, type Findings, isLast, merge, NOTHING_FOUND, trialAt } from "./batch.js";
import { walk } from "./explore/path.js";
import { type CheckOptions, planSearch, type SearchPlan } from "./options.js";
import { type CheckResult, resultOf } from "./result.js";
import { caseAt } from "./scope.js";
import { askIfSharingMatters, SearchWorkers, withWorkers } from "./search-workers.js";
import { measure } from "./shrink/measure.js";
import { recordStopped } from "./stopped-run.js";
import { counterexampleOf } from "./story.js";
import { demandDeterminism, fails, type Trial } from "./trial.js";

/** A search of a built-in that ends within this is over before threads could help. */
const ALONE = { ms: 250, states: 50_000 };
const PROGRESS_MS = 100;

export async function search(algorithm: Algorithm, options: CheckOptions): Promise<CheckResult> {
  const begun = performance.now();
  const plan = planSearch(algorithm, options);
  const workers = new SearchWorkers(algorithm, { ...options, network: plan.setup.network });
  let findings = NOTHING_FOUND;
  let [scope] = plan.scopes;
  let trial: Trial | undefined;
  const tell = (): void => {
    const states = Math.max(Atomics.load(plan.found, 0), findings.states);
    options.onProgress?.({ n: scope.model.network.n, done: findings.done, states, shrinking: trial !== undefined });
  };
  const timer = setInterval(tell, PROGRESS_MS);
  let shrunk: Trial | undefined;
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
  let { runaway } = workers;
  if (trial) ({ result: shrunk, runaway } = await explain(algorithm, trial, plan, options));
  const counterexample = shrunk && counterexampleOf(algorithm, shrunk, provenanceOf(algorithm));
  const error = await errorIn(algorithm, findings, caseAt(algorithm, scope, 0) ?? plan.setup, options);
  const { n } = scope.model.network;
  const searched = { plan, findings, n, exhaustive: options.exhaustive === true, counterexample, runaway, error };
  const result = resultOf(algorithm, searched, performance.now() - begun);
  const endless = options.record && trial && !counterexample ? recordEndless(algorithm, trial, result) : undefined;
  return Object.defineProperty(result, "recording", {
    value: counterexample?.recording ?? workers.stoppedRun ?? endless,
  });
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
  const findings = await workers.runHere("search", {
    ...batch,
    exhaustive: { ...exhaustive, maxStates: ALONE.states },
  });
  return findings.stopped || findings.states > ALONE.states ? undefined : findings;
}

function trialOf(algorithm: Algorithm, batch: Batch, { number, path }: NonNullable<Findings["failure"]>): Trial {
  if (path) return walk(algorithm, caseAt(algorithm, batch.scope, number) as Setup, path);
  const trial = trialAt(algorithm, batch, number);
  demandDeterminism(algorithm, trial.result.verdict !== "ok");
  return trial;
}

/** No trial for a run that was cut short, unless it can be shown to have no end. */
async function explain(
  algorithm: Algorithm,
  trial: Trial,
  { fixed, setup: { faults, seed, network } }: SearchPlan,
  options: CheckOptions,
): Promise<{ result: Trial | undefined; runaway?: string | undefined }> {
  // A handler that had to be stopped is worth showing as it is.
  if (!fails(trial) && trial.result.error) return { result: trial };
  const { result, runaway } = await withWorkers(algorithm, { ...options, network }, (workers) =>
    fails(trial) && trial.loopFrom === undefined
      ? workers.run("shrink", { trial, fixed, anyPartitions: faults.partitions.length === 0, seed })
      : workers.run("findLoop", { setup: trial.setup, budget: measure(algorithm, trial).faults, fixed }),
  );
  return { result: result ?? (fails(trial) ? trial : undefined), runaway };
}

/** The sentence on a fault that is in no one step. */
async function errorIn(
  algorithm: Algorithm,
  { error, variables = [] }: Findings,
  setup: Setup,
  options: CheckOptions,
): Promise<string | undefined> {
  const { locate } = provenanceOf(algorithm);
  if (error) return judgementOf({ name: () => error.name }, [], { ending: "cut", failure: error, locate }).problems[0];
  const matters = variables.length > 0 && (await askIfSharingMatters(algorithm, setup, options));
  return matters ? `The algorithm ${tellSharing(variables)}.` : undefined;
}

function recordEndless(algorithm: Algorithm, trial: Trial, { coverage }: CheckResult): Recording {
  const recording = recordStopped(algorithm, () => trial, { limit: "steps", problems: coverage.slice(0, 1) });
  return { ...recording, digest: provenanceOf(algorithm).digest };
}
