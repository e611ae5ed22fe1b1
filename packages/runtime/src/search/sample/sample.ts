import { resolveLimits } from "../../engines/limits.js";
import type { Algorithm } from "../../model/algorithm.js";
import type { Network } from "../../model/network.js";
import { draw, Purpose, Random, streamKey } from "../../model/random.js";
import type { Budget } from "../budget.js";
import { caseAt, countCases, type Scope } from "../scope.js";
import { runInRounds, type Trial } from "../trial.js";
import { Adversary, withPartitions } from "./adversary.js";
import { conduct } from "./conductor.js";
import { STRATEGIES } from "./strategies.js";

/** Numbered runs. Each depends on its number and on these alone. */
export interface Sampling {
  readonly scope: Scope;
  readonly budget: Budget;
  readonly seed: number;
  readonly runs: number;
  readonly maxSteps?: number | undefined;
}

/** A trial keeps its steps, so a run that has no end has to stop well before one outside a search does. */
const MOST_STEPS = 1_000_000;

export function stepLimit(algorithm: Algorithm, network: Network): number {
  const { endless } = resolveLimits(algorithm, network, {});
  return Math.min(endless?.steps ?? 100_000 + 1000 * network.edges, MOST_STEPS + 16 * network.edges);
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
  return conduct(algorithm, setup, new Adversary(algorithm, setup, budget, strategy, random), maxSteps);
}
