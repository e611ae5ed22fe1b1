// A search is a list of batches, each of which comes to the same wherever it runs.
import { JUDGING } from "../engines/limits.js";
import { tellSharing } from "../judge/verdict.js";
import type { Failure } from "../kernel/index.js";
import { type Algorithm, demand, InputError, type Setup } from "../model/index.js";
import { catchLateUse } from "../workers/late-use.js";
import type { OuterVariables } from "../workers/outer-variables.js";
import { type Exploration, type ExploreOptions, explore, refuseDelays } from "./explore/explore.js";
import type { Path } from "./explore/path.js";
import { type Sampling, sample, stepLimit } from "./sample/sample.js";
import { caseAt } from "./scope.js";
import { judgesEveryMoment, runInRounds, type Trial } from "./trial.js";

export interface Batch extends Sampling {
  /** The numbers of its runs or, in an exhaustive search, of its cases. */
  readonly from: number;
  readonly to: number;
  readonly exhaustive?: Pick<ExploreOptions, "maxStates" | "reduce">;
  /** One shared number, to which all threads add the states that they find. */
  readonly found?: Int32Array;
}

export interface Findings extends Omit<Exploration, "path" | "stopped"> {
  /** The runs, or the cases. */
  readonly done: number;
  readonly stopped?: Exploration["stopped"] | "handler";
  /** Whether some moments of an execution were not judged. */
  readonly moments?: boolean;
  /** The variables outside its handlers that the algorithm has changed. */
  readonly variables?: readonly string[];
  /** A failure that is in no one step, and so has no story. */
  readonly error?: Failure & { readonly name: string };
  /** The first that did not end well. Without a path, it is run again by its number. */
  readonly failure?: { readonly number: number; readonly path?: Path };
}

export const NOTHING_FOUND: Findings = { done: 0, states: 0, draws: false, timings: false };

export function merge(earlier: Findings, later: Findings): Findings {
  return {
    ...later,
    done: earlier.done + later.done,
    states: earlier.states + later.states,
    draws: earlier.draws || later.draws,
    timings: earlier.timings || later.timings,
    endless: earlier.endless || later.endless,
    moments: earlier.moments || later.moments,
    variables: [...new Set([...(earlier.variables ?? []), ...(later.variables ?? [])])],
  };
}

export function isLast({ failure, stopped, error }: Findings): boolean {
  return (failure ?? stopped ?? error) !== undefined;
}

/** `outer` is absent for Ringleader's own algorithms, which keep to the model. */
export async function runBatch(algorithm: Algorithm, batch: Batch, outer?: OuterVariables): Promise<Findings> {
  let error: Findings["error"];
  const work = (): Findings => runCases(algorithm, batch);
  if (!outer) return work();
  const demandUnchanged = (what: string): void => {
    const variables = outer.changed();
    demand(variables.length === 0, `${what}, since the algorithm ${tellSharing(variables)}.`);
  };
  const findings = await catchLateUse(work, ({ failure, network }) => {
    error = failure && { ...failure, name: network.name(failure.process) };
  }).catch((thrown) => {
    if (thrown instanceof InputError)
      demandUnchanged(`${algorithm.name} is not deterministic, so it cannot be searched`);
    throw thrown;
  });
  if (error) return { ...findings, error, failure: undefined };
  // What one execution left in them may be all that made the next one fail.
  if (findings.failure) demandUnchanged("A failure was found, but it may not be real");
  const { draws, timings } = findings;
  const variables = [...outer.changed(), ...outer.written];
  return { ...findings, draws: draws || outer.draws, timings: timings || outer.readsClock, variables };
}

function runCases(algorithm: Algorithm, batch: Batch): Findings {
  // Taking a step twice seldom shows a draw that seldom matters.
  const { random } = Math;
  let findings = NOTHING_FOUND;
  let draws = false;
  Math.random = () => {
    draws = true;
    return random();
  };
  try {
    for (let number = batch.from; number < batch.to && !isLast(findings); number++)
      findings = merge(findings, runCase(algorithm, batch, number));
    return { ...findings, draws: findings.draws || draws };
  } finally {
    Math.random = random;
  }
}

function runCase(algorithm: Algorithm, batch: Batch, number: number): Findings {
  const { exhaustive, budget, scope, found } = batch;
  const setup = exhaustive && caseAt(algorithm, scope, number);
  if (exhaustive && !setup) return NOTHING_FOUND;
  if (exhaustive && setup && !setup.rounds) {
    const onStates = found && ((count: number): number => Atomics.add(found, 0, count));
    const { path, ...exploration } = explore(algorithm, setup, { ...exhaustive, budget, onStates });
    if (exploration.timings) refuseDelays(setup);
    return { ...exploration, done: 1, failure: path && { number, path } };
  }
  const { result, events, draws, setup: run } = trialAt(algorithm, batch, number);
  const moments = run.rounds ? result.moments?.complete === false : !judgesEveryMoment(algorithm, run.network.n);
  const failure = result.verdict === "ok" ? undefined : { number };
  return { ...NOTHING_FOUND, done: 1, failure, moments, ...(exhaustive && { states: events.length + 1, draws }) };
}

/** A sampled run, or the one execution of a case in rounds. */
export function trialAt(algorithm: Algorithm, batch: Batch, number: number): Trial {
  if (!batch.exhaustive) return sample(algorithm, batch, number);
  const setup = caseAt(algorithm, batch.scope, number) as Setup;
  return runInRounds(algorithm, setup, batch.maxSteps ?? stepLimit(algorithm, setup.network), JUDGING.smallRun);
}
