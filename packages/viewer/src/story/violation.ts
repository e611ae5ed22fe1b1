import { type Property, type Recording, Simulation } from "ringleader/core";
import { propertiesOf } from "ringleader/internal/core";
import { type History, stepsUpTo } from "./history.js";
import type { Timeline } from "./timeline.js";

/** Whether it is judged all through a run, and not only at its end. */
export const isSafety = ({ kind }: Property): boolean => kind === "always" || kind === "monitor";

/** Whether the run put a property to the test. One that it did not is absent from the failures too. */
export function wasJudged({ algorithm, recording: { result } }: History, property: Property): boolean {
  const { verdict, ending, limit, failed, error, faults, messages } = result;
  // Processes that share variables void all that the properties said.
  if (verdict === "error" && !error && failed.length === 0) return false;
  if (isSafety(property)) return true;
  if (ending === "cut" || limit === "pace") return false;
  if (property.faultless && (faults || messages.dropped + messages.duplicated > 0)) return false;
  // An answer is judged only where all else holds.
  const failsFirst = ({ kind, name }: Property): boolean => kind !== "atEnd" && failed.includes(name);
  return property.kind !== "atEnd" || !propertiesOf(algorithm).some(failsFirst);
}

/** The first position at which a property that has failed is broken. What is judged only at the end breaks there. */
export function positionThatBroke(history: History, name: string): number {
  const { algorithm, recording, length } = history;
  const named = propertiesOf(algorithm).filter((property) => property.name === name);
  if (!named.every(isSafety)) return length;
  // Judged alone, so that an earlier failure of another property cannot hide its own.
  const alone = { ...algorithm, problem: { name: algorithm.problem.name, properties: named }, properties: [] };
  const resultAt = (position: number): Recording["result"] => {
    const simulation = new Simulation(alone, recording.setup);
    for (const step of stepsUpTo(history, position)) if (simulation.allows(step)) simulation.take(step);
    return simulation.result();
  };
  const fails = (position: number): boolean => resultAt(position).failed.includes(name);
  const { failed, moments } = recording.result.failed.length === 1 ? recording.result : resultAt(length);
  if (!failed.includes(name)) return length;
  let [holds, broken] = [-1, moments?.firstBad ? positionAfter(history, moments.firstBad) : length];
  for (let guess = broken - 1; broken - holds > 1; guess = (holds + broken) >> 1) {
    if (fails(guess)) broken = guess;
    else holds = guess;
  }
  return broken;
}

/** Whether the first failure is of another order of the steps than the one that is shown, as it may be on a branch. */
export function failsInOtherOrder({ history, recording, moments, skipped }: Timeline): boolean {
  const { firstBad, claimOrder } = recording.result.moments ?? {};
  if (!firstBad) return false;
  if (!claimOrder) return positionAfter(history, firstBad) > firstBad.reduce((sum, steps) => sum + steps, 0);
  const claiming = skipped === 0 ? moments.filter(({ event }) => event.claims.length > 0) : [];
  return claiming.some(({ lane }, at) => lane !== (claimOrder[at] ?? lane));
}

/** The first position by which each process has taken so many steps. */
function positionAfter(history: History, cut: readonly number[]): number {
  const left = [...cut];
  let position = 0;
  for (let missing = cut.reduce((sum, steps) => sum + steps, 0); missing > 0; position++)
    if (left[history.step(position).process]-- > 0) missing--;
  return position;
}
