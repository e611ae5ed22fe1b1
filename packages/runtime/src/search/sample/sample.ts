import type { PriorityChooser } from "../../choosers/by-priority.js";
import { resolveLimits } from "../../engines/limits.js";
import type { Algorithm, Network } from "../../model/index.js";
import { draw, lastFaultTime, Purpose, Random, streamKey, usesTime } from "../../model/index.js";
import type { Budget } from "../budget.js";
import { caseAt, countCases, type Scope } from "../scope.js";
import { Attempt, runInRounds, type Trial } from "../trial.js";
import { Adversary, withPartitions } from "./adversary.js";
import { STRATEGIES } from "./strategies.js";

/** Numbered runs. Each depends on its number and on these alone. */
export interface Sampling {
  readonly scope: Scope;
  readonly budget: Budget;
  readonly seed: number;
  readonly runs: number;
  readonly maxSteps?: number | undefined;
  /** Whether the algorithm is known to read the time. */
  readonly timed?: boolean;
}

/** A trial keeps its steps, so a run that has no end has to stop well before one outside a search does. */
const STEPS = { least: 20_000, most: 1_000_000 };

export function stepLimit(algorithm: Algorithm, network: Network): number {
  const endless = resolveLimits(algorithm, network, {}).endless?.steps ?? Infinity;
  return Math.min(Math.max(endless, STEPS.least), STEPS.most + 16 * network.edges);
}

export function sample(algorithm: Algorithm, sampling: Sampling, run: number): Trial {
  const { scope, budget, runs } = sampling;
  const seed = draw(streamKey(sampling.seed, Purpose.search), scope.model.network.n, run) * 2 ** 32;
  const random = new Random(seed);
  const cases = countCases(algorithm, scope);
  let chosen = cases <= runs || scope.vary === "order" ? caseAt(algorithm, scope, run % cases) : undefined;
  while (!chosen) chosen = caseAt(algorithm, scope, random.below(cases));
  const setup = withPartitions(algorithm, { ...chosen, seed }, budget.partitions, random);
  const maxSteps = sampling.maxSteps ?? stepLimit(algorithm, setup.network);
  if (setup.rounds) return runInRounds(algorithm, setup, maxSteps);
  const strategy = STRATEGIES[random.below(STRATEGIES.length)](random, setup.network);
  const timed = sampling.timed === true || usesTime(algorithm) || lastFaultTime(setup.faults) > 0;
  const adversary = new Adversary(algorithm, setup, budget, strategy, random, timed);
  const attempt = new Attempt(algorithm, setup, { policy: adversary.policy });
  const { chooser, host } = attempt.simulation.block;
  do {
    // Where nothing reads the time, any order will do, whatever the delays. That has turned out not to be so.
    if (!timed && host.timeReads > 0) return sample(algorithm, { ...sampling, timed: true }, run);
    adversary.interfere(chooser as PriorityChooser, attempt.events.at(-1));
  } while (attempt.events.length < maxSteps && attempt.step());
  return attempt.trial();
}
