// A search is a list of batches, each of which comes to the same wherever it runs.
import type { Algorithm } from "../model/algorithm.js";
import type { Recording } from "../recording/recording.js";
import { type Exploration, type ExploreOptions, explore } from "./explore/explore.js";
import type { Path } from "./explore/path.js";
import { endsWithin, timeFor } from "./guard.js";
import { type Sampling, sample, stepLimit } from "./sample/sample.js";
import { caseAt } from "./scope.js";
import { runInRounds } from "./trial.js";

export interface Batch extends Sampling {
  /** The numbers of its runs or, in an exhaustive search, of its cases. */
  readonly from: number;
  readonly to: number;
  readonly exhaustive?: Pick<ExploreOptions, "maxStates" | "reduce">;
}

export interface Findings extends Omit<Exploration, "path"> {
  /** The runs, or the cases. */
  readonly done: number;
  /** The module variables that the algorithm has changed. */
  readonly variables?: readonly string[];
  /** The handler that had to be stopped and why, in a sentence. */
  readonly runaway?: string;
  /** The execution in which it was stopped, up to there. */
  readonly cutShort?: Recording;
  /** The first that did not end well. Without a path, it is run again by its number. */
  readonly failure?: { readonly number: number; readonly path?: Path };
}

export const NOTHING_FOUND: Findings = { done: 0, states: 0, draws: false, timings: false };

export function merge(earlier: Findings, later: Findings): Findings {
  return {
    done: earlier.done + later.done,
    states: earlier.states + later.states,
    draws: earlier.draws || later.draws,
    timings: earlier.timings || later.timings,
    unfairLoops: earlier.unfairLoops || later.unfairLoops,
    variables: [...new Set([...(earlier.variables ?? []), ...(later.variables ?? [])])],
    stopped: later.stopped,
    runaway: later.runaway,
    cutShort: later.cutShort,
    failure: later.failure,
  };
}

export function isLast({ failure, stopped }: Findings): boolean {
  return failure !== undefined || stopped !== undefined;
}

export function runBatch(algorithm: Algorithm, batch: Batch, onStates?: (count: number) => void): Findings {
  // Taking a step twice seldom shows a draw that seldom matters.
  const { random } = Math;
  let draws = false;
  Math.random = () => {
    draws = true;
    return random();
  };
  try {
    const findings = runInTime(algorithm, batch, onStates);
    return { ...findings, draws: findings.draws || draws };
  } finally {
    Math.random = random;
  }
}

function runInTime(algorithm: Algorithm, batch: Batch, onStates?: (count: number) => void): Findings {
  let findings = NOTHING_FOUND;
  let number = batch.from;
  const work = (): void => {
    for (; number < batch.to && !isLast(findings); number++) {
      findings = merge(findings, runOne(algorithm, batch, number, onStates));
    }
  };
  const { network, rounds = algorithm.synchronous } = batch.scope.model;
  if (batch.exhaustive && !rounds) work();
  // Timing each run would double the cost of short ones, so a run that is interrupted gets a second chance alone.
  const ms = timeFor(batch.maxSteps ?? stepLimit(algorithm, network));
  for (let first = number; number < batch.to && !isLast(findings); first = number) {
    if (!endsWithin(ms, work) && number === first) return { ...findings, stopped: "handler" };
  }
  return findings;
}

function runOne(algorithm: Algorithm, batch: Batch, number: number, onStates?: (count: number) => void): Findings {
  const { exhaustive, budget, scope } = batch;
  const ran = (verdict: string): Findings => ({
    ...NOTHING_FOUND,
    done: 1,
    failure: verdict === "ok" ? undefined : { number },
  });
  if (!exhaustive) return ran(sample(algorithm, batch, number).result.verdict);
  const setup = caseAt(algorithm, scope, number);
  if (!setup) return NOTHING_FOUND;
  if (setup.rounds) {
    const { result, events, draws } = runInRounds(
      algorithm,
      setup,
      batch.maxSteps ?? stepLimit(algorithm, setup.network),
    );
    return { ...ran(result.verdict), states: events.length + 1, draws };
  }
  const { path, ...exploration } = explore(algorithm, setup, { ...exhaustive, budget, onStates });
  return { ...exploration, done: 1, failure: path && { number, path } };
}
