// Networks and steps in plain words.

import { entryOf } from "./collections.js";
import type { Message } from "./message.js";
import { isComplete, type Network } from "./network.js";
import type { Blocked } from "./result.js";
import { counted, showList, showMessage, showValue } from "./show.js";
import { OWN_ALARMS, type StepEvent, type StepKind } from "./step.js";

/** For example `a ring of 3 processes`. */
export function showNetwork(network: Network): string {
  const { kind, n, edges } = network;
  const processes = counted(n, "process", "processes");
  if (kind === "ring") return `a ring of ${processes}`;
  if (!isComplete(network)) return `a graph of ${processes} and ${counted(edges, "edge")}`;
  return n === 1 ? "a single process" : n === 2 ? "two linked processes" : `a complete network of ${processes}`;
}

/** What a process is in the middle of, for example `receiving token(id: 3) from 2`. */
export function showActivity(kind: StepKind, sender?: string, subject?: Message | string): string {
  if (subject === OWN_ALARMS.round) return "computing a round";
  if (subject === OWN_ALARMS.timeout) return "continuing after a timeout";
  if (kind === "action") return subject === undefined ? "taking an action" : `taking the action ${showValue(subject)}`;
  if (kind === "alarm") return subject === undefined ? "handling an alarm" : `handling the alarm ${showValue(subject)}`;
  if (kind === "start" || kind === "crash" || kind === "restart") return `${kind}ing`;
  const verb = { deliver: "receiving", drop: "losing", duplicate: "duplicating" }[kind];
  return `${verb} ${typeof subject === "object" ? showMessage(subject) : "a message"} from ${sender}`;
}

/** For example `2 receives token(id: 3) from 1, and sends token(id: 3) to 4`. */
export function tellStep(network: Network, event: StepEvent): string {
  const effects = [
    ...event.resumed.map((message) => `handles the postponed ${showMessage(message)}`),
    ...(event.choices ?? []).map(({ shown }) => `chooses ${shown}`),
    ...tellSends(network, event),
    ...event.claims.map((claim) => `claims ${showValue(claim)}`),
    ...(event.decision === undefined ? [] : [`decides ${showValue(event.decision)}`]),
    ...(event.halted ? ["halts"] : []),
    ...(event.step.cut ? ["crashes before finishing the step"] : []),
    ...(event.failed ? ["fails"] : []),
  ];
  const cause = tellCause(network, event);
  if (effects.length === 0) return cause;
  return `${cause}, ${effects.length === 1 ? "and " : ""}${showList(effects)}`;
}

function tellCause(network: Network, { kind, step, subject, fate, alarm, action }: StepEvent): string {
  const name = network.name(step.process);
  if (kind === "action") return `${name} takes the action ${showValue(action)}`;
  if (alarm === OWN_ALARMS.round) return `${name} computes`;
  if (alarm === OWN_ALARMS.timeout) return `${name} times out`;
  if (kind === "alarm") return `${name} handles its alarm ${showValue(alarm)}`;
  if (!subject) return `${name} ${kind === "crash" ? "crashes" : `${kind}s`}`;
  const message = `${showMessage(subject.message)} from ${network.name(subject.sender)}`;
  if (kind !== "deliver") return `${message} to ${name} is ${kind === "drop" ? "dropped" : "duplicated"}`;
  if (fate === "late") return `${message} reaches ${name}, which has halted`;
  if (fate === "lost") return `${message} is lost, since ${name} is down`;
  return `${name} ${fate === "postponed" ? "postpones" : "receives"} ${message}`;
}

/** For example `3 waits for two at peterson.ts:12:20`. */
export function tellBlocked({ process, waitsFor, where }: Blocked): string {
  return `${process} waits for ${waitsFor}${where ? ` at ${where}` : ""}`;
}

const RECEIVERS_NAMED = 6;

function tellSends(network: Network, { sent }: StepEvent): string[] {
  const receivers = new Map<string, string[]>();
  for (const { message, receiver } of sent)
    entryOf(receivers, showMessage(message), () => []).push(network.name(receiver));
  return [...receivers].map(([shown, to]) => `sends ${shown} to ${showList(to.slice(0, RECEIVERS_NAMED), to.length)}`);
}
