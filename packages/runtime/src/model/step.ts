import type { Message } from "./message.js";
import type { Network } from "./network.js";
import type { Claim } from "./self.js";
import { copyValue } from "./value.js";

export type StepKind = "start" | "deliver" | "alarm" | "action" | "drop" | "duplicate" | "crash" | "restart";

/** One thing that happens at one process. An execution is each process's steps, in order. */
export interface Step {
  readonly kind: StepKind;
  /** An index into the network. */
  readonly process: number;
  /** Where the message arrives; 0 for steps without one. */
  readonly port: number;
  /** Which of the link's messages in flight, or of the process's alarms, counted from the oldest; or which action. */
  readonly rank: number;
  /** What the handler sees as `now`. */
  readonly time?: number;
  /** For each call of `self.choose`, the position of its value. The seed answers any further calls. */
  readonly choices?: readonly number[] | undefined;
  /** Where the process crashes in the middle of the step. */
  readonly cut?: Cut | undefined;
}

/** The last of a step's sends and broadcasts that begins, counted from 0, and the ports on which it goes out. */
export interface Cut {
  readonly send: number;
  readonly ports: readonly number[];
}

/** A call of `self.choose`. */
export interface Choice {
  readonly position: number;
  /** How many values there were. */
  readonly count: number;
  /** The value, as people read it. */
  readonly shown: string;
}

/** The names of the alarms behind `round`, and behind the timeout of a blocking `receive`. */
export const OWN_ALARMS = { round: "(next round)", timeout: "(timeout)" } as const;

/** Whether the process goes down in the step. */
export function crashesIn({ kind, cut }: Step): boolean {
  return kind === "crash" || cut !== undefined;
}

export function hasMessage(kind: StepKind): boolean {
  return kind === "deliver" || kind === "drop" || kind === "duplicate";
}

export function isFault(kind: StepKind): kind is "drop" | "duplicate" | "crash" | "restart" {
  return kind === "drop" || kind === "duplicate" || kind === "crash" || kind === "restart";
}

/** A message on a link. */
export interface Transit {
  /** The ids of its ends. */
  readonly from: number;
  readonly to: number;
  /** Their indices in the network. */
  readonly sender: number;
  readonly receiver: number;
  /** The receiver's. */
  readonly port: number;
  /** Its place, from 0, among all that were sent on the link. A duplicate shares its original's. */
  readonly sequence: number;
  readonly message: Message;
}

export function transit(network: Network, receiver: number, port: number, sequence: number, message: Message): Transit {
  const sender = network.otherEnd(receiver, port);
  const [from, to] = [network.ids[sender], network.ids[receiver]];
  return { from, to, sender, receiver, port, sequence, message: copyValue({ ...message }) };
}

/** Names a message within one execution. A duplicate shares its original's name. */
export function nameOf({ receiver, port, sequence }: Pick<Transit, "receiver" | "port" | "sequence">): string {
  return `${receiver} ${port} ${sequence}`;
}

/** A message in flight. Only the oldest on a FIFO link is `deliverable`. */
export interface InFlight extends Transit {
  readonly rank: number;
  readonly held: boolean;
  readonly deliverable: boolean;
}

/** A step, with all that came of it. */
export interface StepEvent {
  readonly kind: StepKind;
  /** The id of the process that took it. */
  readonly process: number;
  /** Milliseconds, or the round. In a replay, the process's latest recorded time. */
  readonly time: number;
  /** The step itself, as `Simulation.take` takes it. */
  readonly step: Step;
  /** The message that was delivered, dropped or duplicated. */
  readonly subject?: Transit;
  /** Of a delivery: the process may have halted (`late`) or crashed (`lost`). */
  readonly fate?: "handled" | "postponed" | "late" | "lost";
  /** Whether the delivery passed an earlier message of its link. */
  readonly overtake: boolean;
  /** Of an overtake: the `sequence` of each message that it passed, the oldest first. */
  readonly passed?: readonly number[];
  readonly alarm?: string;
  readonly action?: string;
  readonly choices?: readonly Choice[];
  readonly sent: readonly Transit[];
  /** The postponed messages that were handled after this one. */
  readonly resumed: readonly Message[];
  readonly decision?: unknown;
  readonly claims: readonly Claim[];
  readonly halted: boolean;
  readonly failed: boolean;
}

export interface LogEvent {
  /** The id of the process that called `self.log`. */
  readonly process: number;
  readonly text: string;
  readonly fields?: Record<string, unknown>;
}

/** A copy of all that a process holds. */
export interface ProcessView {
  readonly status: "asleep" | "running" | "halted" | "crashed";
  readonly state: unknown;
  readonly decision: unknown;
  readonly claims: readonly Claim[];
  readonly postponed: readonly { readonly port: number; readonly message: Message }[];
  readonly alarms: readonly { readonly name: string; readonly due: number }[];
  /** Of a `*process` that waits in a `receive`. `stack` is a stack trace of that call. */
  readonly blocked?: { readonly waitsFor: string; readonly stack: string };
}
