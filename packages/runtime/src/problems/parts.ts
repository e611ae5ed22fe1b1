// What several problems ask for, or read, in the same way.
import type { Check, Claim, Decision, Finding, Outcome, Property, Workload } from "../model/index.js";
import { demand, eventually, noLivingProcess, processesWhere, sameValue, showValue } from "../model/index.js";

/** When the job has to get done. Safety is asked for in any case. */
export type Progress = "always" | "without faults" | "never";

export function progressOf(progress: Progress, name: string, check: Check<unknown, Decision>): Property[] {
  const isKnown = ["always", "without faults", "never"].includes(progress);
  demand(isKnown, `The progress of a problem is "always", "without faults" or "never", not ${showValue(progress)}.`);
  return progress === "never" ? [] : [{ ...eventually(name, check), faultless: progress === "without faults" }];
}

export const readingNoState = (properties: readonly Property[]): Property[] =>
  properties.map((property) => ({ ...property, readsNoState: true }));

export function checkHorizon(horizon: number): number {
  demand(Number.isFinite(horizon) && horizon > 0, `A horizon is a time above 0, not ${horizon}.`);
  return horizon;
}

export function checkBasic(basic: readonly string[], problem: string): void {
  const areTypes = Array.isArray(basic) && basic.length > 0 && basic.every((type) => typeof type === "string");
  demand(areTypes, `${problem} needs the types of the computation's own messages, as in { basic: ["task"] }.`);
}

export const basicMessages = (basic: readonly string[]): Workload => ({
  count: (_, sentByType) => ({ "basic messages": basic.reduce((sum, type) => sum + (sentByType[type] ?? 0), 0) }),
});

/** Counts some claims, and the processes that make any. */
export const claimsMade = (claims: string, claimants: string, counts: (claim: Claim) => boolean): Workload => ({
  count: (outcome) => ({
    [claims]: countClaims(outcome, counts),
    [claimants]: processesWhere(outcome, (process) => outcome.claims(process).some(counts)).length,
  }),
});

export type ClaimsOf<Own> = (outcome: Outcome, process: number) => Own[];

/** Reads the claims that have any of the fields. The others are the algorithm's own business. */
export function claimsWith<Own extends Claim>(...fields: (keyof Own & string)[]): ClaimsOf<Own> {
  const isOwn = (claim: Claim): claim is Own => fields.some((field) => field in Object(claim));
  return (outcome, process) => outcome.claims(process).filter(isOwn);
}

/** One field of the process's decision. */
export function decided(outcome: Outcome, process: number, field: string): unknown {
  return (outcome.decision(process) as Claim | undefined)?.[field];
}

/** -1 where there is none. */
export function firstProcess({ network }: Outcome, holds: (process: number) => boolean): number {
  for (let process = 0; process < network.n; process++) if (holds(process)) return process;
  return -1;
}

export const someProcess = (outcome: Outcome, holds: (process: number) => boolean): boolean =>
  firstProcess(outcome, holds) >= 0;

export function allDecide(outcome: Outcome, counts: (process: number) => boolean = () => true): Finding {
  const isUndecided = (process: number): boolean => counts(process) && outcome.decision(process) === undefined;
  return noLivingProcess(outcome, isUndecided, "never decided");
}

/** Holds unless some decision does not `fit`. `shape` is what is expected, as it would be written. */
export function decisionsFit(
  outcome: Outcome,
  shape: string,
  fits: (decision: Claim, process: number) => boolean,
): Finding {
  const isUnfit = (process: number): boolean =>
    outcome.decision(process) !== undefined && !fits(Object(outcome.decision(process)), process);
  const unfit = firstProcess(outcome, isUnfit);
  return unfit < 0 || `${outcome.network.name(unfit)} decided ${showValue(outcome.decision(unfit))}, not ${shape}`;
}

/** Whether all that have a value have the same. */
export function allAgree(outcome: Outcome, valueAt: (process: number) => unknown): Finding {
  const first = firstProcess(outcome, (process) => valueAt(process) !== undefined);
  if (first < 0) return true;
  const value = valueAt(first);
  const rival = firstProcess(
    outcome,
    (process) => valueAt(process) !== undefined && !sameValue(valueAt(process), value),
  );
  const told = (process: number): string => `${outcome.network.name(process)} decided ${showValue(valueAt(process))}`;
  return rival < 0 || `${told(first)}, but ${told(rival)}`;
}

export function countClaims(outcome: Outcome, counts: (claim: Claim) => boolean): number {
  let count = 0;
  for (let process = 0; process < outcome.network.n; process++)
    for (const claim of outcome.claims(process)) if (counts(claim)) count++;
  return count;
}

/** Whether nobody has made such a claim, with no crash to excuse that. */
export function isIdle(outcome: Outcome, counts: (claim: Claim) => boolean): boolean {
  return !someProcess(outcome, (process) => !outcome.alive(process) || outcome.claims(process).some(counts));
}
