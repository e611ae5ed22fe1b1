import type { PriorityChooser } from "../../choosers/by-priority.js";
import { resolveLimits } from "../../engines/limits.js";
import type { Algorithm, Network } from "../../model/index.js";
import { alarmsMayBeLate, draw, lastFaultTime, Purpose, Random, streamKey, usesTime } from "../../model/index.js";
import type { Budget } from "../budget.js";
import { type Scope, sampledCase } from "../scope.js";
import { Attempt, runInRounds, type Trial } from "../trial.js";
import { Adversary, withPartitions } from "./adversary.js";
import { RoundAdversary } from "./round-adversary.js";
import { drawStrategy } from "./strategies.js";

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

/** A run that takes so many steps as an earlier one did, and then goes its own way. */
export interface Fork {
  readonly steps: number;
  readonly seed: number;
}

export interface Branching {
  /** In order. */
  readonly forks?: readonly Fork[];
  /** Is called after each step. */
  onStep?(attempt: Attempt): void;
}

/** A trial keeps its steps, so a run that has no end has to stop well before one outside a search does. */
const STEPS = { least: 20_000, most: 1_000_000 };

export function stepLimit(algorithm: Algorithm, network: Network): number {
  const endless = resolveLimits(algorithm, network, {}).endless?.steps ?? Infinity;
  return Math.min(Math.max(endless, STEPS.least), STEPS.most + 16 * network.edges);
}

export function seedOf({ seed, scope }: Sampling, run: number): number {
  return draw(streamKey(seed, Purpose.search), scope.model.network.n, run) * 2 ** 32;
}

export function sample(algorithm: Algorithm, sampling: Sampling, run: number, branching: Branching = {}): Trial {
  const { scope, budget, runs } = sampling;
  const seed = seedOf(sampling, run);
  const random = new Random(seed);
  const setup = withPartitions(
    algorithm,
    sampledCase(algorithm, scope, run, runs, random, seed),
    budget.partitions,
    random,
  );
  const maxSteps = sampling.maxSteps ?? stepLimit(algorithm, setup.network);
  if (setup.rounds) {
    const { policy: roundPolicy, interfere: between } = new RoundAdversary(setup, budget, random);
    return runInRounds(algorithm, setup, { maxSteps, roundPolicy, between });
  }
  const isPlanned = lastFaultTime(setup.faults) > 0;
  const timed = sampling.timed === true || usesTime(algorithm) || isPlanned;
  const mayWalk = !timed || (alarmsMayBeLate(algorithm, setup) && !isPlanned);
  const adversary = new Adversary(
    algorithm,
    setup,
    budget,
    drawStrategy(random, setup.network, mayWalk),
    random,
    timed,
  );
  const attempt = new Attempt(algorithm, setup, { policy: adversary.policy });
  const { chooser, host } = attempt.simulation.block;
  const forks = [...(branching.forks ?? [])];
  for (;;) {
    // Where nothing reads the time, any order will do, whatever the delays. That has turned out not to be so.
    if (!timed && host.timeReads > 0) return sample(algorithm, { ...sampling, timed: true }, run, branching);
    while (forks[0]?.steps === attempt.events.length) adversary.fork((forks.shift() as Fork).seed);
    adversary.interfere(chooser as PriorityChooser, attempt.events.at(-1));
    attempt.abandoned ||= adversary.isDone;
    if (attempt.events.length >= maxSteps || !attempt.step()) return attempt.trial();
    branching.onStep?.(attempt);
  }
}
