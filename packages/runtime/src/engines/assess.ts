import { judgeMoments } from "../judge/cuts.js";
import { unstableProperties } from "../judge/moments.js";
import { endOfRun, type Held, MomentOutcome } from "../judge/outcome.js";
import { failuresAtEnd, failuresOf, type PropertyFailure } from "../judge/verdict.js";
import { supervise } from "../kernel/index.js";
import type { Algorithm, Moments, Outcome, Property, Setup, Summary } from "../model/index.js";
import { atEnd, boundAt, InputError, messageOf, showCount } from "../model/index.js";
import type { Job, SharedRunData } from "./job.js";
import { type BlockReport, countFaults, countMessages } from "./report.js";

export const BOUND = "the bound on messages";

/** A run that has stopped. Its job has the faults that a controller has added. */
export interface Stopped extends SharedRunData {
  readonly algorithm: Algorithm;
  readonly job: Job;
  readonly reports: readonly BlockReport[];
  held(process: number): Held;
}

/** All that a user's code has to say of a run, as plain data. */
export interface Assessment extends Summary {
  readonly leaders: readonly number[];
  readonly failures: readonly PropertyFailure[];
  readonly moments?: Moments;
}

/** `isVoid` tells, after the last moment is judged, that the caller is going to ask again. */
export function assess(run: Stopped, over: boolean, isVoid = (): boolean => false): Assessment {
  const { algorithm, job, reports } = run;
  const { setup, limits, lacksTimes } = job;
  const outcome = new MomentOutcome(algorithm, setup, endOfRun(run, reports, run.held));
  const { election, toSelf = 0, dropped, duplicated } = countMessages(algorithm.problem, reports);
  const hadFaults = dropped + duplicated > 0 || countFaults(setup, reports) !== undefined;
  const last = failuresAtEnd(algorithm, outcome, { over, hadFaults });
  // A bound says nothing of a run with faults.
  if (last.length === 0 && over && !hadFaults)
    last.push(...failuresOf(boundOf(algorithm, setup, election - toSelf), outcome));
  const summary = summarise(algorithm, outcome, isVoid);
  const unstable = unstableProperties(algorithm, (countFaults(setup, reports)?.crashes ?? 0) > 0);
  if (unstable.length === 0 || isVoid()) return { ...summary, failures: last };
  const [most, traces] = [limits.moments, reports.flatMap(({ trace }) => trace ?? [])];
  if (traces.length === 0) return { ...summary, failures: last, moments: { judged: 1, most, complete: false } };
  const { moments, failures } = judgeMoments(algorithm, unstable, { setup, traces, lacksTimes, most });
  // An answer is judged only where all else holds.
  const later = last.filter((each) => failures.every((bad) => bad.property !== each.property && each.kind !== "atEnd"));
  return { ...summary, failures: [...failures, ...later], moments };
}

function boundOf(algorithm: Algorithm, setup: Setup, sent: number): Property[] {
  const {
    network: { n, edges },
    initiators,
    params,
    roles,
  } = setup;
  const { bound } = algorithm.about ?? {};
  if (!bound?.atMost) return [];
  const check = (): boolean | string => {
    // Logarithms round.
    const most = Math.floor(
      (boundAt(algorithm, { n, edges, initiators: initiators?.length ?? n, params, roles }) ?? sent) + 1e-6,
    );
    if (!(sent > most)) return true;
    return `the algorithm sent ${showCount(sent)}, not counting announcements, but ${bound.formula} allows ${showCount(most)}`;
  };
  return [atEnd(BOUND, check)];
}

function summarise(
  { name, problem }: Algorithm,
  outcome: Outcome,
  isVoid: () => boolean,
): Omit<Assessment, "failures"> {
  try {
    const summary = supervise(problem, () => problem.summarise?.(outcome));
    return { ...summary, leaders: summary?.leaders ?? [] };
  } catch (error) {
    if (isVoid()) return { leaders: [] };
    throw new InputError(`The summarise function of ${name}'s problem threw an error: ${messageOf(error)}.`);
  }
}
