import { sameValue } from "ringleader/internal/core";
import type { Moment, Timeline } from "./timeline.js";

/** A process's first step that is not the same in two runs. In one of them it may take no further step. */
export interface Difference {
  readonly process: number;
  readonly moments: readonly [Moment | undefined, Moment | undefined];
}

/** Whether the runs have the same processes, and are shown from their beginnings. */
export function comparable(one: Timeline, other: Timeline): boolean {
  const [these, those] = [one, other].map(({ recording }) => Array.from(recording.setup.network.ids));
  return sameValue(these, those) && one.skipped + other.skipped === 0;
}

/** The difference that comes earliest in both runs, so that it follows from no other. */
export function firstDifference(one: Timeline, other: Timeline): Difference | undefined {
  let first: Difference | undefined;
  let earliest = Infinity;
  one.lanes.forEach((lane, process) => {
    const otherLane = other.lanes[process];
    let at = 0;
    while (at < lane.length && at < otherLane.length && sameStep(lane[at], otherLane[at])) at++;
    const [here, there] = [lane.at(at), otherLane.at(at)];
    if ((!here && one.continues) || (!there && other.continues) || (!here && !there)) return;
    const when = (here?.index ?? one.moments.length) + (there?.index ?? other.moments.length);
    if (when < earliest) [first, earliest] = [{ process, moments: [here, there] }, when];
  });
  return first;
}

function sameStep(one: Moment, other: Moment): boolean {
  const essence = ({ event }: Moment): unknown[] => {
    const { kind, step, subject, alarm, decision, sent } = event;
    return [kind, step.port, subject?.message, alarm, decision, sent.map(({ to, message }) => [to, message])];
  };
  return sameValue(essence(one), essence(other));
}
