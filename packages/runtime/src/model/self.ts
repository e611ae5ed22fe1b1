/** What a process knows of itself. Reading what the algorithm has not declared is an error. */
export interface Knowledge {
  /** Not for an `anonymous` algorithm. */
  readonly id: number;
  /** Only with `uniform: false`. */
  readonly n: number;
  readonly initiator: boolean;
  /** The ports are 0 to degree - 1. */
  readonly degree: number;
  /** On a ring, the port in the direction of travel. */
  readonly next: number;
  /** On a ring, the port against the direction of travel. */
  readonly previous: number;
  weight(port: number): number;
  /** Only with `knowsNeighbours: true`. */
  neighbourId(port: number): number;
  /** The next number in [0, 1) of this process's seeded stream. */
  random(): number;
}

/** The process whose handler is running. It is valid during that call only. */
export interface Self<Sent, State = undefined, Decided = Decision> extends Knowledge {
  state: State;
  /** Milliseconds since the start or, in a synchronous run, the round, counted from 0. */
  readonly now: number;
  /** What this process has decided, if anything. */
  readonly decision: Readonly<Decided> | undefined;
  /** Sends a copy of `message` as it is now. */
  send(port: number, message: Sent): void;
  /** Sends on every port but `exceptPort`. */
  broadcast(message: Sent, exceptPort?: number): void;
  /** Irrevocable: deciding something else later is a violation. The process goes on running. */
  decide(decision: Decided): void;
  /** Adds to this process's irrevocable outputs, for problems with more than one, such as a leader per term. */
  claim(claim: Claim): void;
  /** Terminates after this handler: alarms are cancelled, and messages that still arrive are late. */
  halt(): void;
  /** Puts the message in hand aside, to be tried again after each message or alarm that the process handles. */
  postpone(): void;
  /** Calls the `alarm` handler `after` so many milliseconds, or rounds. Replaces an alarm of the same name. */
  setAlarm(name: string, after: number): void;
  cancelAlarm(name: string): void;
  /** Counts this process among the survivors of `phase`, and its messages from now on as that phase's. */
  enterPhase(phase: number): void;
  log(text: string, fields?: Record<string, unknown>): void;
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
