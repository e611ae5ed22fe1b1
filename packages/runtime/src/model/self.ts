import type { Message } from "./message.js";

/** The types of what an algorithm declares. `defineAlgorithm` infers them. */
export interface Declared<Input = unknown, Params = unknown, Role extends string = string, Claimed = unknown> {
  readonly input: Input;
  readonly params: Params;
  readonly role: Role;
  readonly claim: Claimed;
}

/** Where nothing is inferred, parameters are taken to be numbers. */
export type Undeclared = Declared<unknown, Readonly<Record<string, number>>, string, Claim>;

/** What a process knows of itself. Reading what the algorithm has not declared is an error. */
export interface Knowledge<Own extends Declared = Undeclared> extends Surroundings<Own> {
  /** The next number in [0, 1) of this process's seeded stream. */
  random(): number;
}

interface Surroundings<Own extends Declared> {
  /** Not for an `anonymous` algorithm. */
  readonly id: number;
  /** Only with `uniform: false`. */
  readonly n: number;
  readonly initiator: boolean;
  /** One of the algorithm's `inputs`. */
  readonly input: Own["input"];
  /** One of the algorithm's `roles`. */
  readonly role: Own["role"];
  readonly params: Readonly<Own["params"]>;
  /** The ports are 0 to degree - 1. */
  readonly degree: number;
  /** On a ring, the port in the direction of travel. */
  readonly next: number;
  /** On a ring, the port against the direction of travel. */
  readonly previous: number;
  weight(port: number): number;
  /** Only with `knowsNeighbours: true`. */
  neighbourId(port: number): number;
  /** The ports that lead to processes of that role. */
  portsOf(role: Own["role"]): number[];
}

/** What the `when` of an action may read. */
export interface Guard<State = undefined, Decided = Decision, Own extends Declared = Undeclared>
  extends Surroundings<Own> {
  readonly state: State;
  /** What this process has decided, if anything. */
  readonly decision: Readonly<Decided> | undefined;
}

/** The process whose handler is running. It is valid during that call only. */
export interface Self<Sent, State = undefined, Decided = Decision, Own extends Declared = Undeclared>
  extends Knowledge<Own>,
    Guard<State, Decided, Own> {
  state: State;
  /** Milliseconds since the start or, in a synchronous run, the round, counted from 0. */
  readonly now: number;
  /** Sends a copy of `message` as it is now. */
  send(port: number, message: Sent): void;
  /** Sends to this process itself or, with `knowsNeighbours: true`, to a neighbour. Its own messages come by port `degree`. */
  sendTo(id: number, message: Sent): void;
  /** Sends on every port but `exceptPort`. */
  broadcast(message: Sent, exceptPort?: number): void;
  /** One of the values: drawn from the seed in a run, and each in turn in an exhaustive search. */
  choose<const Value>(values: readonly Value[]): Value;
  /** Irrevocable: deciding something else later is a violation. The process goes on running. */
  decide(decision: Decided): void;
  /** Adds to this process's irrevocable outputs, for problems with more than one, such as a leader per term. */
  claim(claim: Own["claim"]): void;
  /** Terminates after this handler: alarms are cancelled, and messages that still arrive are late. */
  halt(): void;
  /** Puts the message in hand aside, to be tried again after each message or alarm that the process handles. */
  postpone(): void;
  /** Calls the `alarm` handler `after` so many milliseconds, or rounds. Replaces an alarm of the same name. */
  setAlarm(name: string, after: Wait): void;
  cancelAlarm(name: string): void;
  /** Counts this process among the survivors of `phase`, and its messages from now on as that phase's. */
  enterPhase(phase: number): void;
  log(text: string, fields?: Record<string, unknown>): void;
}

/** A time, or the least and the most of a time that is left to chance. */
export type Wait = number | readonly [least: number, most: number];

export interface ReceiveOptions {
  /** Takes only a message that came by this port. */
  readonly port?: number;
  /** Gives undefined if no such message has come by then. */
  readonly timeout?: Wait;
}

/** What `yield*` turns into the message. */
export interface Receiving<Result> {
  [Symbol.iterator](): Iterator<unknown, Result, unknown>;
}

type OfType<Sent extends Message, Type> = string extends Sent["type"] ? Sent : Sent & { readonly type: Type };
type Types<Type> = Type | readonly Type[] | undefined;

/** The `self` of a `*process`, which stays valid for as long as that runs. */
export interface BlockingSelf<
  Sent extends Message,
  State = undefined,
  Decided = Decision,
  Own extends Declared = Undeclared,
> extends Omit<Self<Sent, State, Decided, Own>, "postpone"> {
  /** The port by which the last message came. */
  readonly port: number;
  /** With `yield*`, waits for the oldest message of the type, or of one of the types; without a type, for any. */
  receive<Type extends Sent["type"] = Sent["type"]>(
    type: Types<Type>,
    options: ReceiveOptions & { readonly timeout: Wait },
  ): Receiving<OfType<Sent, Type> | undefined>;
  receive<Type extends Sent["type"] = Sent["type"]>(
    type?: Types<Type>,
    options?: Omit<ReceiveOptions, "timeout">,
  ): Receiving<OfType<Sent, Type>>;
  receive(options: ReceiveOptions & { readonly timeout: Wait }): Receiving<Sent | undefined>;
  receive(options: Omit<ReceiveOptions, "timeout">): Receiving<Sent>;
}

/** What the built-in problems read. */
export interface Decision {
  /** The leader's id. */
  readonly leader?: number;
  /** Whether this process is the leader, for anonymous algorithms. */
  readonly elected?: boolean;
  /** The ports of this process's edges in a spanning tree. */
  readonly branches?: readonly number[];
}

export type Claim = Readonly<Record<string, unknown>>;
