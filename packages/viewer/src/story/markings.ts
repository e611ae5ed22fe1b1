// What the processes' claims say of a run as a whole: the cuts of its snapshots, and where critical sections overlap.
import { entryOf } from "ringleader/internal/core";
import { type Flight, lookBefore, type Moment, type Timeline } from "./timeline.js";

/** A message passes a cut forwards if it is in flight there. One that passes backwards makes the cut inconsistent. */
export type Crossing = "forwards" | "backwards";

export interface Markings {
  /** For each snapshot, by lane, the step in which the process records its state. Its nth claim is of the nth snapshot. */
  readonly cuts: readonly ReadonlyMap<number, Moment>[];
  readonly crossings: ReadonlyMap<Flight, Crossing>;
  /** The columns between which more than one process is in its critical section. */
  readonly overlaps: readonly (readonly [from: number, to: number])[];
}

const markingsByTimeline = new WeakMap<Timeline, Markings>();

export function markingsOf(timeline: Timeline): Markings {
  return entryOf(markingsByTimeline, timeline, () => {
    const cuts = cutsIn(timeline);
    const crossings = new Map<Flight, Crossing>();
    for (const flight of cuts.length > 0 ? timeline.flights : []) {
      const crossing = crossingOf(timeline, flight);
      if (crossing) crossings.set(flight, crossing);
    }
    // Some problems let several in at once.
    return { cuts, crossings, overlaps: timeline.recording.result.verdict === "violated" ? overlapsIn(timeline) : [] };
  });
}

/** It may leave again in the same step. */
export function enters({ event }: Moment): boolean {
  return event.claims.some((claim) => claim?.section === "enter");
}

function cutsIn(timeline: Timeline): Map<number, Moment>[] {
  const cuts = new Map<number, Map<number, Moment>>();
  for (const moment of timeline.moments) {
    for (let snapshot = lookBefore(timeline, moment).snapshots; snapshot < moment.look.snapshots; snapshot++)
      entryOf(cuts, snapshot, () => new Map()).set(moment.lane, moment);
  }
  return [...cuts.values()];
}

/** What a step sends or receives as it records may be on either side, as a marker is, so that is left unmarked. */
function crossingOf(timeline: Timeline, { sent, ended }: Flight): Crossing | undefined {
  if (!sent || ended?.event.fate !== "handled") return undefined;
  const inTheEnd = ({ lane }: Moment): number => timeline.lanes[lane].at(-1)?.look.snapshots ?? 0;
  if (ended.look.snapshots < Math.min(lookBefore(timeline, sent).snapshots, inTheEnd(ended))) return "backwards";
  return sent.look.snapshots < Math.min(lookBefore(timeline, ended).snapshots, inTheEnd(sent)) ? "forwards" : undefined;
}

function overlapsIn({ firstLooks, moments }: Timeline): [number, number][] {
  const inside = new Set([...firstLooks.keys()].filter((lane) => firstLooks[lane].section === "enter"));
  const overlaps: [number, number][] = inside.size > 1 ? [[-1, Infinity]] : [];
  for (const moment of moments) {
    const { lane, look, column } = moment;
    if (look.section === "enter" || enters(moment)) inside.add(lane);
    if (inside.size > 1 && overlaps.at(-1)?.[1] !== Infinity) overlaps.push([column, Infinity]);
    if (look.section !== "enter") inside.delete(lane);
    const last = overlaps.at(-1);
    if (inside.size <= 1 && last?.[1] === Infinity) last[1] = column;
  }
  return overlaps;
}
