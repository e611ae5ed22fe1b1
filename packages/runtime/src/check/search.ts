import { provenanceOf } from "../load/source.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Setup } from "../model/setup.js";
import { type Batch, type Findings, isLast, merge, NOTHING_FOUND } from "./batch.js";
import { walk } from "./exhaustive/path.js";
import { type CheckOptions, type Course, courseOf } from "./options.js";
import { runBatches } from "./pool.js";
import { type CheckResult, resultOf } from "./result.js";
import { sample, stepLimit } from "./sampled/sample.js";
import { caseAt } from "./scope.js";
import { measure } from "./shrink/measure.js";
import { findLoop, shrinkTrial } from "./shrink/shrinker.js";
import { counterexampleOf } from "./story.js";
import { demandDeterminism, fails, runInRounds, type Trial } from "./trial.js";

export async function search(algorithm: Algorithm, options: CheckOptions): Promise<CheckResult> {
  const begun = performance.now();
  const course = courseOf(algorithm, options);
  let findings = NOTHING_FOUND;
  let n = course.setup.network.n;
  let trial: Trial | undefined;
  const tell = (states: number, shrinking = false): void =>
    options.onProgress?.({ n, done: findings.done, states: Math.max(states, findings.states), shrinking });
  const { threads, signal } = options;
  for await (const [batch, found] of runBatches(algorithm, course.batches, { threads, signal, onStates: tell })) {
    findings = merge(findings, found);
    n = batch.scope.model.network.n;
    tell(0, found.failure !== undefined);
    if (found.failure) trial = trialOf(algorithm, batch, found.failure);
    if (isLast(found)) break;
  }
  const shrunk = trial && explain(algorithm, trial, course);
  const counterexample = shrunk && counterexampleOf(algorithm, shrunk, provenanceOf(algorithm));
  const exhaustive = options.exhaustive === true;
  return resultOf(algorithm, { course, findings, n, exhaustive, counterexample }, performance.now() - begun);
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

/** Undefined for a run that was cut short, unless it can be shown to have no end. */
function explain(algorithm: Algorithm, trial: Trial, { fixed, setup }: Course): Trial | undefined {
  const anyPartitions = setup.faults.partitions.length === 0;
  if (fails(trial))
    return shrinkTrial(algorithm, trial, { fixed, anyPartitions, seed: setup.seed, wanted: () => true });
  // A handler that had to be stopped is worth showing as it is.
  if (trial.result.error) return trial;
  const loop = findLoop(algorithm, trial.setup, measure(algorithm, trial).faults, fixed);
  return loop ?? (trial.loopFrom === undefined ? undefined : trial);
}
