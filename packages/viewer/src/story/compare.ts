import type { Decision, Network, StepEvent } from "ringleader/core";
import { sameValue } from "ringleader/internal/core";
import { Cursor, type History } from "./history.js";

export interface Occurrence {
  readonly index: number;
  readonly event: StepEvent;
}

/** A process's first step that is not the same in two histories. In one of them it may take no further step. */
export interface Difference {
  readonly name: string;
  readonly sides: readonly (Occurrence | undefined)[];
}

const namesIn = ({ recording: { setup } }: History): string[] =>
  Array.from(setup.network.ids, (_, process) => setup.network.name(process));

/** Whether they have the same processes, in whatever order. */
export function comparable(one: History, other: History): boolean {
  return sameValue(namesIn(one).sort(), namesIn(other).sort());
}

/** Among the first `most` steps, the difference that comes earliest in both, so that it follows from no other. */
export function firstDifference(histories: readonly [History, History], most: number): Difference | undefined {
  const networks = histories.map(({ recording }) => recording.setup.network);
  const lanes = new Map(namesIn(histories[0]).map((name): [string, Occurrence[][]] => [name, [[], []]]));
  let first: Difference | undefined;
  let earliest = Infinity;
  const note = (name: string, sides: Difference["sides"]): void => {
    const when = sides.reduce((sum, each, side) => sum + (each?.index ?? histories[side].length), 0);
    if (when < earliest) [first, earliest] = [{ name, sides }, when];
    lanes.delete(name);
  };
  let index = 0;
  const cursors = histories.map((history, side) => {
    const onStep = (event: StepEvent): void => {
      const name = networks[side].name(event.step.process);
      const ordinal = (lanes.get(name)?.[side].push({ index, event }) ?? 0) - 1;
      const [here, there] = lanes.get(name)?.map((lane) => lane[ordinal]) ?? [];
      if (here && there && !sameValue(essenceOf(networks[0], here.event), essenceOf(networks[1], there.event)))
        note(name, [here, there]);
    };
    return new Cursor(history, { onStep });
  });
  const end = Math.min(most, Math.max(...histories.map(({ length }) => length)));
  for (; index < Math.min(end, earliest); index++)
    for (const cursor of cursors) cursor.at(Math.min(index + 1, cursor.history.length));
  // That a run was cut short tells less than any step in which they differ.
  const mayEnd = histories.map(({ recording }) => !first || recording.result.ending !== "cut");
  for (const [name, both] of lanes) {
    const sides = both.map((lane) => lane.at(Math.min(both[0].length, both[1].length)));
    const hasEnded = histories.every(({ length }, side) => sides[side] || (mayEnd[side] && length <= index));
    if (hasEnded && sides.some(Boolean)) note(name, sides);
  }
  return first;
}

/** All that a step shows, with neighbours by name: the same graph may number its ports otherwise. */
function essenceOf(network: Network, event: StepEvent): unknown[] {
  const { kind, step, subject, fate, alarm, action, choices, resumed, claims, decision, halted, failed } = event;
  // On a ring of two, both ports lead to one neighbour.
  const end = (process: number, port: number): string =>
    network.name(network.otherEnd(process, port)) + (network.kind === "ring" ? ` ${port}` : "");
  const sent = event.sent
    .map(({ receiver, port, message }) => ({ to: end(step.process, network.otherPort(receiver, port)), message }))
    .sort((one, other) => Number(one.to > other.to) - Number(one.to < other.to));
  const ports = (decision as Decision | undefined)?.branches;
  const branches = Array.isArray(ports) && ports.map((port) => end(step.process, port)).sort();
  const decided = branches ? { ...(decision as Decision), branches } : decision;
  const received = subject && [end(step.process, step.port), subject.message];
  return [kind, received, fate, alarm, action, choices, resumed, sent, claims, decided, halted, failed, !step.cut];
}
