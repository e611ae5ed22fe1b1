// A window on a history, as it is drawn. Here a position counts from the window: at p, moment p - 1 has just happened.
import type { Algorithm, Recording, StepEvent, Transit } from "ringleader/core";
import { entryOf } from "ringleader/internal/core";
import type { History } from "./history.js";
import type { Look } from "./looks.js";

/** Why a message was lost. */
export type Loss = "partition" | "chance" | "scheduler" | "crash";

export interface Moment {
  readonly event: StepEvent;
  /** The process's index. */
  readonly lane: number;
  /** The message that it delivers, drops or duplicates. */
  readonly flight?: Flight;
  /** Of the process, afterwards. */
  readonly look: Look;
  readonly loss: Loss | undefined;
  /** Milliseconds, or the round. */
  readonly time: number;
  readonly index: number;
  /** In the diagram. It never falls as `index` grows. */
  readonly column: number;
  /** The indices of its process's moment before, and of the one that sent what it received. */
  readonly previous: number | undefined;
  readonly cause: number | undefined;
}

/** A message's life on its link. */
export interface Flight {
  readonly transit: Transit;
  readonly link: number;
  /** Absent if that was before the window. */
  readonly sent?: Moment;
  /** The step that put it on the link: its sending or, for a copy, the duplication. */
  readonly born?: Moment;
  /** Its delivery or drop. */
  ended?: Moment;
  /** The first delivery that passed it. */
  overtaken?: Moment;
}

export interface Timeline {
  readonly history: History;
  readonly algorithm: Algorithm;
  readonly recording: Recording;
  /** The history's steps that come before the first moment. */
  readonly skipped: number;
  /** Whether the edges' weights matter to the algorithm. */
  readonly weighted: boolean;
  readonly moments: readonly Moment[];
  /** The moments of each process. */
  readonly lanes: readonly (readonly Moment[])[];
  readonly flights: readonly Flight[];
  /** By flight, the indices of its sending and its end: every frame searches them, which objects would make slow. */
  readonly spans: { readonly sent: Float64Array; readonly ended: Float64Array };
  /** At position 0. */
  readonly firstLooks: readonly Look[];
}

/** How many of the items come before the first for which `isPast` is false. */
export function countWhile<Item>(items: readonly Item[], isPast: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function lastColumn({ moments }: Timeline): number {
  return moments.at(-1)?.column ?? 0;
}

/** Of the moment's process, just before it. */
export function lookBefore({ moments, firstLooks }: Timeline, { previous, lane }: Moment): Look {
  return previous === undefined ? firstLooks[lane] : moments[previous].look;
}

export function lookAt({ lanes, firstLooks }: Timeline, position: number, process: number): Look {
  const taken = countWhile(lanes[process], ({ index }) => index < position);
  return taken === 0 ? firstLooks[process] : lanes[process][taken - 1].look;
}

export function looksAt(timeline: Timeline, position: number): Look[] {
  return timeline.lanes.map((_, process) => lookAt(timeline, position, process));
}

/** The flights that were sent before the moment `end`, and had not ended before the moment `first`. */
export function flightsBetween({ flights, spans: { sent, ended } }: Timeline, first: number, end: number): Flight[] {
  const found: Flight[] = [];
  for (let at = 0; at < flights.length; at++) if (sent[at] < end && ended[at] >= first) found.push(flights[at]);
  return found;
}

/** By link, the oldest first: a flight's place in its list is its rank. */
export function flightsAt(timeline: Timeline, position: number): Map<number, Flight[]> {
  const links = new Map<number, Flight[]>();
  for (const flight of flightsBetween(timeline, position, position)) {
    if ((flight.born?.index ?? -1) >= position) continue;
    entryOf(links, flight.link, () => []).push(flight);
  }
  for (const queue of links.values()) queue.sort((one, other) => one.transit.sequence - other.transit.sequence);
  return links;
}
