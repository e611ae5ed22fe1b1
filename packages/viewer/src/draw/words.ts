import type { Message, Network, Partition, Setup } from "ringleader/core";
import { ProcessTerms, showCount, showValue, tellStep } from "ringleader/internal/core";
import type { Look } from "../story/looks.js";
import type { Loss, Moment } from "../story/timeline.js";
import { clipped, shortName, withId } from "./text.js";

const LONGEST_LABEL = 26;

/** Ever shorter labels, such as `probe 5,1,2` and `probe …`. They leave out whole values, and never part of a number. */
export function labelsOf({ type, ...fields }: Message): string[] {
  const values = Object.values(fields).map((value) => (value === Infinity ? "∞" : showValue(value)));
  const name = clipped(type, LONGEST_LABEL - 2);
  const withFirst = (count: number): string =>
    `${name} ${[...values.slice(0, count), ...(count < values.length ? ["…"] : [])].join(",")}`.trim();
  return [...new Set([values.length, 2, 1, 0].map(withFirst))].filter((text) => text.length <= LONGEST_LABEL);
}

/** Its first field, whole: the colour tells the type. */
export function firstField({ type, ...fields }: Message): string {
  const [value] = Object.values(fields);
  return value === undefined ? ([...type][0] ?? "") : value === Infinity ? "∞" : showValue(value);
}

/** What is written beside a process. Given the look `before`, only what is new. */
export function shortLabel(look: Look, before?: Look): string | undefined {
  const partsOf = ({ term, role, label, decided }: Look): (string | undefined)[] => [
    term !== undefined && role === "leader" ? `leads term ${term}` : undefined,
    ...[label, decided].map((text) => text && clipped(text, LONGEST_LABEL)),
  ];
  const old = before ? partsOf(before) : [];
  return (
    partsOf(look)
      .filter((part, at) => part && part !== old[at])
      .join("; ") || undefined
  );
}

/** The role and the input that a process was given, where it has them. */
export function tellTerms(setup: Setup, process: number): string[] {
  const terms = ProcessTerms.of(setup);
  const parts = [terms.roleOf(process), setup.inputs && `input ${showValue(terms.inputOf(process))}`];
  return parts.filter((part) => part !== undefined);
}

/** For a tooltip: the whole name, the id, the role and the input. */
export function tellProcess(setup: Setup, process: number): string {
  return [withId(setup.network, process), ...tellTerms(setup, process)].join(", ");
}

export function shortTerms(setup: Setup, process: number): string[] {
  return tellTerms(setup, process).map((text) => clipped(text, LONGEST_LABEL));
}

export function tellParams({ params = {} }: Setup): string[] {
  return Object.entries(params).map(([name, value]) => `${name} = ${clipped(showValue(value), 2 * LONGEST_LABEL)}`);
}

export function showTime(time: number, rounds: boolean): string {
  return rounds ? `round ${showCount(time)}` : `${showCount(time)} ms`;
}

/** To follow a step's number. Empty while no time has passed. */
export function timeSuffix(time: number, rounds: boolean): string {
  return rounds || time > 0 ? `, ${showTime(time, rounds)}` : "";
}

export const LOSSES: Readonly<Record<Loss, string>> = {
  partition: "to a partition",
  chance: "at random",
  scheduler: "by the scheduler's choice",
  crash: "to a crash",
};

/** The step in words, with the cause of a drop. */
export function tellMoment(network: Network, { event, loss }: Moment): string {
  const told = tellStep(network, event);
  return event.kind === "drop" && loss ? `${told}: it is lost ${LOSSES[loss]}` : told;
}

const SIDE_NAMED = 5;

/** For example `partition from 15 ms to 100 ms: 1, 2 | 3, 4`. */
export function tellPartition(network: Network, partition: Partition<number>, rounds: boolean): string {
  const { side, other, oneWay, at = 0, healAt } = partition;
  const list = (processes: readonly number[]): string =>
    processes
      .slice(0, SIDE_NAMED)
      .map((process) => shortName(network, process))
      .join(", ") + (processes.length > SIDE_NAMED ? ` and ${showCount(processes.length - SIDE_NAMED)} more` : "");
  const [these, those] = [list(side), other ? list(other) : "the rest"];
  const when = `from ${showTime(at, rounds)} ${healAt === undefined ? "on" : `to ${showTime(healAt, rounds)}`}`;
  return oneWay ? `one-way partition ${when}: ${these} → ${those} is cut` : `partition ${when}: ${these} | ${those}`;
}
