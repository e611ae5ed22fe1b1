import { judgeCuts } from "../judge/cuts.js";
import { unstableProperties } from "../judge/moments.js";
import { TableOutcome } from "../judge/outcome.js";
import type { BlockTrace } from "../judge/tracer.js";
import { failuresAtEnd, failuresOf, type PropertyFailure } from "../judge/verdict.js";
import { supervise } from "../kernel/heartbeat.js";
import type { OutputData } from "../kernel/outputs.js";
import type { StateCopy } from "../kernel/snapshot.js";
import type { Algorithm } from "../model/algorithm.js";
import { InputError, messageOf } from "../model/errors.js";
import type { Faults } from "../model/faults.js";
import { atEnd, type Outcome, type Property, type Summary } from "../model/problem.js";
import type { Moments } from "../model/result.js";
import type { Setup } from "../model/setup.js";
import { showCount } from "../model/show.js";
import type { Job, SharedRunData } from "./job.js";

/** What the blocks of a run have reported, as far as its properties read it. */
export interface Evidence {
  readonly outputs: readonly OutputData[];
  readonly traces: readonly BlockTrace[];
  readonly over: boolean;
  readonly crashed: boolean;
  /** With those that a controller has added. */
  readonly faults: Faults;
  /** Of a run without faults: its messages, announcements aside. */
  readonly bounded: number | undefined;
  /** By block. */
  readonly states?: readonly ReadonlyMap<number, StateCopy>[] | undefined;
}

/** All that a user's code has to say of a run, as plain data. */
export interface Assessment extends Summary {
  readonly failures: readonly PropertyFailure[];
  readonly moments: Moments | undefined;
}

/** `isVoid` tells, after the last moment is judged, that the caller is going to ask again. */
export function assess(
  algorithm: Algorithm,
  job: Job,
  { table, placement }: SharedRunData,
  { outputs, traces, over, crashed, faults, bounded }: Evidence,
  state: (process: number) => unknown,
  isVoid = (): boolean => false,
): Assessment {
  const setup = { ...job.setup, faults };
  const outcome = new TableOutcome(algorithm, setup, table, placement, outputs, state);
  const last = failuresAtEnd(algorithm, outcome, over);
  if (last.length === 0 && over && bounded !== undefined)
    last.push(...failuresOf(boundOf(algorithm, setup, bounded), outcome));
  const summary = summarise(algorithm, outcome, isVoid);
  const unstable = unstableProperties(algorithm, crashed);
  if (unstable.length === 0 || isVoid()) return { ...summary, failures: last, moments: undefined };
  const most = job.limits.moments;
  if (traces.length === 0) return { ...summary, failures: last, moments: { judged: 1, most, complete: false } };
  const { moments, failures } = judgeCuts(
    algorithm,
    unstable,
    { setup, traces, lacksTimes: job.lacksTimes === true },
    most,
  );
  // An answer is judged only where all else holds.
  const later = last.filter(({ property, kind }) =>
    failures.every((first) => first.property !== property && kind !== "atEnd"),
  );
  return { ...summary, failures: [...failures, ...later], moments };
}

function boundOf({ about }: Algorithm, { network: { n, edges }, initiators }: Setup, sent: number): Property[] {
  const bound = about?.bound;
  const check = (): boolean | string => {
    const most = bound?.atMost?.({ n, edges, initiators: initiators?.length ?? n }) ?? Infinity;
    // Logarithms round.
    return (
      !(sent > most + 1e-6) ||
      `it sent ${showCount(sent)}, announcements aside, and ${bound?.formula} allows ${showCount(Math.floor(most))}`
    );
  };
  return bound?.atMost ? [atEnd("the bound on messages", check)] : [];
}

function summarise({ name, problem }: Algorithm, outcome: Outcome, isVoid: () => boolean): Summary {
  try {
    return { leaders: [], ...supervise(problem, () => problem.summarise?.(outcome)) };
  } catch (error) {
    if (isVoid()) return { leaders: [] };
    throw new InputError(`The problem of ${name} could not sum the run up: ${messageOf(error)}.`);
  }
}
