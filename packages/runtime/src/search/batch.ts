// A search is a list of batches, each of which comes to the same wherever it runs.

import { JUDGING } from "../engines/limits.js";
import { tellSharing } from "../judge/verdict.js";
import type { Failure } from "../kernel/index.js";
import { type Algorithm, demand, hashValue, InputError, mix, propertiesOf, type Setup } from "../model/index.js";
import { catchLateUse } from "../workers/late-use.js";
import type { OuterVariables } from "../workers/outer-variables.js";
import { totalFaults } from "./budget.js";
import { type Exploration, type ExploreOptions, explore, refuseDelays } from "./explore/explore.js";
import type { Path } from "./explore/path.js";
import { Guide } from "./sample/guide.js";
import { type Fork, type Sampling, sample, stepLimit } from "./sample/sample.js";
import { caseAt } from "./scope.js";
import { judgesEveryMoment, runInRounds, type Trial } from "./trial.js";

export interface Batch extends Sampling {
  /** The numbers of its runs or, in an exhaustive search, of its cases. */
  readonly from: number;
  readonly to: number;
  readonly exhaustive?: Pick<ExploreOptions, "maxStates" | "reduce" | "secondThread" | "ampleSets">;
  /** Whether it comes after the first runs of a default sample, which goes on for a number of steps. */
  readonly deep?: boolean;
  /** Shared numbers, in which all threads tell of their `Progress`. */
  readonly progress?: Int32Array;
}

export enum Progress {
  /** In sixteens. */
  states,
  depth,
  megabytes,
  numbers,
}

export interface Findings extends Omit<Exploration, "path" | "stopped"> {
  /** The runs, or the cases. */
  readonly done: number;
  /** Of a sample: its work so far, in steps, and a hash of each execution. */
  readonly steps: number;
  readonly executions?: readonly number[];
  readonly stopped?: Exploration["stopped"] | "handler";
  /** Whether some moments of an execution were not judged. */
  readonly moments?: boolean;
  /** Whether any execution so much as began within the bounds of the search. */
  readonly begunInside?: boolean;
  /** The variables outside its handlers that the algorithm has changed. */
  readonly variables?: readonly string[];
  /** A failure that is in no one step, and so has no story. */
  readonly error?: Failure & { readonly name: string };
  /** The first that did not end well. Without a path, it is run again by its number. */
  readonly failure?: { readonly number: number; readonly path?: Path; readonly forks?: readonly Fork[] };
}

export const NOTHING_FOUND: Findings = { done: 0, steps: 0, states: 0, witnessed: [], draws: false, timings: false };

export function merge(earlier: Findings, later: Findings): Findings {
  return {
    ...later,
    done: earlier.done + later.done,
    states: earlier.states + later.states,
    draws: earlier.draws || later.draws,
    timings: earlier.timings || later.timings,
    steps: earlier.steps + later.steps,
    bounded: earlier.bounded || later.bounded,
    begunInside: earlier.begunInside || later.begunInside,
    safetyAlone: earlier.safetyAlone || later.safetyAlone,
    witnessed:
      later.witnessed.length > 0 ? [...new Set([...earlier.witnessed, ...later.witnessed])] : earlier.witnessed,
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
    const guide = batch.deep ? new Guide(algorithm, batch, batch.from) : undefined;
    const executions: number[] = [];
    for (let number = batch.from; number < batch.to && !isLast(findings); number++) {
      const found = batch.exhaustive
        ? searchCase(algorithm, batch, number)
        : sampleRun(algorithm, batch, number, guide);
      executions.push(...(found.executions ?? []));
      findings = merge(findings, found);
    }
    return { ...findings, executions, draws: findings.draws || draws };
  } finally {
    Math.random = random;
  }
}

function searchCase(algorithm: Algorithm, batch: Batch, number: number): Findings {
  const { exhaustive, budget, scope, progress } = batch;
  const setup = caseAt(algorithm, scope, number);
  if (!setup || !exhaustive) return NOTHING_FOUND;
  // Rounds with no fault and no choice have one execution, however large the network.
  const only = setup.rounds && totalFaults(budget) === 0 ? trialAt(algorithm, batch, { number }) : undefined;
  if (only && (only.result.verdict !== "ok" || !hasAlternatives(algorithm, only)))
    return { ...findingsOf(algorithm, only, { number }), states: only.events.length + 1, draws: only.draws };
  const onProgress = (states: number, depth: number, bytes: number): void => {
    if (!progress) return;
    Atomics.add(progress, Progress.states, states >> 4);
    progress.set([depth, bytes / 2 ** 20], Progress.depth);
  };
  const { path, ...exploration } = explore(algorithm, setup, { ...exhaustive, budget, onProgress });
  if (exploration.timings) refuseDelays(setup);
  return { ...exploration, begunInside: exploration.states > 0, done: 1, steps: 0, failure: path && { number, path } };
}

/** Of an execution in rounds: whether it made a choice, or has moments that only a search would look at. */
function hasAlternatives(algorithm: Algorithm, { events, witnessed, abandoned }: Trial): boolean {
  const lacksWitness = propertiesOf(algorithm, "sometimes").some(({ name }) => !witnessed.includes(name));
  return lacksWitness || abandoned === true || events.some(({ choices }) => choices);
}

/** What setting a run up costs, in steps. */
const SET_UP_STEPS = 20;

function sampleRun(algorithm: Algorithm, batch: Batch, number: number, guide: Guide | undefined): Findings {
  const { trial, lineage } = guide?.take(number) ?? {
    trial: sample(algorithm, batch, number),
    lineage: { run: number, forks: [] },
  };
  const { events, setup } = trial;
  // A property looks at every process.
  const steps = Math.ceil((events.length + SET_UP_STEPS) * Math.max(1, setup.network.n / 8));
  const found = findingsOf(algorithm, trial, { number: lineage.run, forks: lineage.forks });
  return { ...found, steps, executions: [hashOf(trial)] };
}

/** Equal where each process has the same input, and takes the same steps. */
function hashOf({ setup, events }: Trial): number {
  const byProcess = new Int32Array(setup.network.n);
  for (const { step, subject } of events) {
    const own = mix(mix(step.kind.length, step.port), subject?.sequence ?? step.rank);
    byProcess[step.process] = mix(
      byProcess[step.process],
      step.choices || step.cut ? hashValue([own, step.choices, step.cut]) : own,
    );
  }
  return hashValue([byProcess, setup.network.ids, setup.inputs]);
}

function findingsOf(algorithm: Algorithm, trial: Trial, failure: Findings["failure"]): Findings {
  const { result, setup, witnessed, abandoned } = trial;
  const moments = setup.rounds ? result.moments?.complete === false : !judgesEveryMoment(algorithm, setup.network.n);
  const bounded = abandoned && propertiesOf(algorithm, "within").length > 0;
  return {
    ...NOTHING_FOUND,
    done: 1,
    failure: result.verdict === "ok" ? undefined : failure,
    moments,
    witnessed,
    bounded,
    begunInside: !bounded || trial.events.length > 0,
  };
}

/** A sampled run, or the one execution of a case in rounds. */
export function trialAt(
  algorithm: Algorithm,
  batch: Batch,
  { number, forks }: NonNullable<Findings["failure"]>,
): Trial {
  if (!batch.exhaustive) return sample(algorithm, batch, number, { forks });
  const setup = caseAt(algorithm, batch.scope, number) as Setup;
  const maxSteps = batch.maxSteps ?? stepLimit(algorithm, setup.network);
  return runInRounds(algorithm, setup, { maxSteps, effort: JUDGING.smallRun });
}
