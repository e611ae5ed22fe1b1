import type { Algorithm } from "../model/algorithm.js";
import type { Setup } from "../model/setup.js";
import type { Recording } from "../recording/recording.js";
import { provenanceOf } from "../workers/source.js";
import { type Batch, type Findings, isLast, merge, NOTHING_FOUND } from "./batch.js";
import { walk } from "./explore/path.js";
import { type CheckOptions, planSearch, type SearchPlan } from "./options.js";
import { type Placing, requestShrink, runBatches } from "./pool.js";
import { type CheckResult, resultOf } from "./result.js";
import { sample, stepLimit } from "./sample/sample.js";
import { caseAt } from "./scope.js";
import { measure } from "./shrink/measure.js";
import { recordCut } from "./stopped-run.js";
import { counterexampleOf } from "./story.js";
import { demandDeterminism, fails, runInRounds, type Trial } from "./trial.js";

export async function search(algorithm: Algorithm, options: CheckOptions): Promise<CheckResult> {
  const begun = performance.now();
  const plan = planSearch(algorithm, options);
  let findings = NOTHING_FOUND;
  let n = plan.setup.network.n;
  let trial: Trial | undefined;
  const tell = (states: number, shrinking = false): void =>
    options.onProgress?.({ n, done: findings.done, states: Math.max(states, findings.states), shrinking });
  const { threads, signal, maxHandlerSeconds, maxMemory, pool, record } = options;
  const placing = { threads, signal, maxHandlerSeconds, maxMemory, pool, record, network: plan.setup.network };
  for await (const [batch, found] of runBatches(algorithm, plan.batches, { ...placing, onStates: tell })) {
    findings = merge(findings, found);
    n = batch.scope.model.network.n;
    tell(0, found.failure !== undefined);
    if (found.failure) trial = trialOf(algorithm, batch, found.failure);
    if (isLast(found)) break;
  }
  const { trial: shrunk, runaway } = trial ? await explain(algorithm, trial, plan, placing) : {};
  if (runaway) findings = { ...findings, runaway };
  const counterexample = shrunk && counterexampleOf(algorithm, shrunk, provenanceOf(algorithm));
  const exhaustive = options.exhaustive === true;
  const result = resultOf(algorithm, { plan, findings, n, exhaustive, counterexample }, performance.now() - begun);
  const endless = record && trial && !counterexample ? recordEndless(algorithm, trial, result) : undefined;
  return Object.defineProperty(result, "recording", {
    value: counterexample?.recording ?? findings.cutShort ?? endless,
  });
}

function recordEndless(algorithm: Algorithm, trial: Trial, { coverage }: CheckResult): Recording {
  const recording = recordCut(algorithm, () => trial, { limit: "steps", problems: coverage.slice(0, 1) });
  return { ...recording, digest: provenanceOf(algorithm).digest };
}

function trialOf(algorithm: Algorithm, batch: Batch, { number, path }: NonNullable<Findings["failure"]>): Trial {
  const setup = batch.exhaustive && (caseAt(algorithm, batch.scope, number) as Setup);
  if (setup && path) return walk(algorithm, setup, path);
  const trial = setup
    ? runInRounds(algorithm, setup, batch.maxSteps ?? stepLimit(algorithm, setup.network))
    : sample(algorithm, batch, number);
  demandDeterminism(algorithm, trial.result.verdict !== "ok");
  return trial;
}

/** No trial for a run that was cut short, unless it can be shown to have no end. */
async function explain(
  algorithm: Algorithm,
  found: Trial,
  { fixed, setup: { faults, seed } }: SearchPlan,
  placing: Placing,
): ReturnType<typeof requestShrink> {
  // A handler that had to be stopped is worth showing as it is.
  if (!fails(found) && found.result.error) return { trial: found };
  const request = fails(found)
    ? { ...found, fixed, anyPartitions: faults.partitions.length === 0, seed }
    : { setup: found.setup, budget: measure(algorithm, found).faults, fixed };
  const { trial, runaway } = await requestShrink(algorithm, request, placing);
  return { trial: trial ?? (fails(found) || found.loopFrom !== undefined ? found : undefined), runaway };
}
