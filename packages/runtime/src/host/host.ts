import type { Algorithm, Message } from "../model/algorithm.js";
import { toMicrosecond } from "../model/delay.js";
import { messageOf } from "../model/errors.js";
import type { Network } from "../model/network.js";
import { draw, Purpose, streamKey } from "../model/random.js";
import type { Setup } from "../model/setup.js";
import type { LogEvent, StepKind } from "../model/step.js";
import { showActivity } from "../model/tell.js";
import { type Alarm, Alarms } from "./alarms.js";
import type { ShapeCode } from "./compile.js";
import { keepDurable } from "./durable.js";
import { type Failure, LimitReached } from "./failure.js";
import type { Observer } from "./observer.js";
import { Outputs } from "./outputs.js";
import { Paged } from "./paged.js";
import type { Post } from "./post.js";
import { Postponed, type Waiting } from "./postponed.js";
import { createSelf, type RunningProcess } from "./process.js";
import { Pulse } from "./pulse.js";
import { Word } from "./queue.js";
import { Packing } from "./shape.js";
import { type ProcessTable, Status } from "./table.js";
import { Tally } from "./tally.js";

export interface HostOptions {
  readonly algorithm: Algorithm;
  readonly setup: Setup;
  readonly table: ProcessTable;
  readonly post: Post;
  /** Milliseconds, or the round. */
  readonly clock: () => number;
  readonly observer?: Observer;
  /** Collects `self.log`. */
  readonly logs?: LogEvent[];
  /** Shows where the host is, for a watchdog on another thread. */
  readonly pulse?: Int32Array;
}

/** Beyond one a port. Only a loop that never ends sends so many in one step. */
const SENDS_PER_STEP = 2 ** 22;

/** Runs a block of processes, one step at a time: the one place that calls handlers. It never chooses a step. */
export class Host {
  readonly algorithm: Algorithm;
  readonly network: Network;
  readonly status: Uint8Array;
  readonly post: Post;
  readonly observer: Observer | undefined;
  readonly logs: LogEvent[] | undefined;
  readonly states: Paged<unknown>;
  readonly draws: Paged<number>;
  readonly outputs: Outputs;
  readonly alarms: Alarms;
  readonly postponed: Postponed;
  readonly tally = new Tally();
  /** The process whose step is in progress. */
  process = 0;
  steps = 0;
  /** The time of the step in progress: read on demand, or set by the scheduler beforehand. */
  time: number | undefined = undefined;
  /** The greatest time of any step. */
  latest = 0;
  /** Of the steps that failed, that of the lowest process. */
  failure: Failure | undefined = undefined;
  failures = 0;
  private readonly self: RunningProcess;
  readonly depths: Int32Array;
  private readonly pulse: Int32Array;
  private readonly clock: () => number;
  private readonly rounds: boolean;
  private readonly drawKey: number;
  private readonly sendsPerStep: number;
  sendsLeft = 0;
  private postponing = false;

  constructor({ algorithm, setup, table, post, clock, observer, logs, pulse }: HostOptions) {
    const { n, edges } = setup.network;
    this.algorithm = algorithm;
    this.network = setup.network;
    this.status = table.status;
    this.depths = table.depths;
    this.post = post;
    this.observer = observer;
    this.logs = logs;
    this.pulse = pulse ?? new Int32Array(Pulse.words);
    this.clock = clock;
    this.rounds = setup.rounds;
    this.drawKey = streamKey(setup.seed, Purpose.process);
    this.sendsPerStep = (SENDS_PER_STEP + edges) | 0;
    this.states = new Paged(n);
    this.draws = new Paged(n);
    this.outputs = new Outputs(table);
    this.alarms = new Alarms(n);
    this.postponed = new Postponed(table.status);
    this.self = createSelf(this);
  }

  /** Whether this is an initiator that has yet to start, which it must do before it receives. */
  mustStart(process: number): boolean {
    return (this.status[process] & (Status.awake | Status.crashed | Status.notInitiator)) === 0;
  }

  start(process: number): void {
    this.begin("start", process, 0, 0);
    try {
      this.wake();
      this.finish(this.algorithm.start(this.self));
    } catch (error) {
      this.fail(error, showActivity("start"));
    }
    this.end();
  }

  /** `rank` counts the earlier messages of the link that this one passes. */
  readonly deliver = (
    process: number,
    port: number,
    message: Message,
    shape: number,
    depth: number,
    rank: number,
    sequence: number,
  ): void => {
    this.enter(process);
    if (depth > this.depths[process]) this.depths[process] = depth;
    if (this.observer) this.announce(this.observer, port, message, shape, rank, sequence);
    try {
      if (this.status[process] === Status.awake || this.admit(port, message)) {
        this.tally.delivered++;
        if (rank > 0) this.tally.overtakes++;
        if ((this.status[process] & Status.awake) === 0) this.wake();
        const returned: unknown = this.algorithm.receive(this.self, message, port);
        if (returned !== undefined || this.postponing || this.status[process] & Status.postponing) {
          this.afterReceive(returned, message, port);
        }
      }
    } catch (error) {
      this.failOn(error, message, port);
    }
    this.end();
  };

  /** Delivers the inbox's oldest messages, for up to so many steps. It is `deliver`, cut down to the commonest case. */
  readonly drain = (steps: number): void => {
    const { algorithm, self, status, depths, tally, observer } = this;
    const { inbox, codec } = this.post;
    for (let left = steps | 0; left > 0 && inbox.head < inbox.tail && this.failures === 0; left--) {
      const { words, head } = inbox;
      const process = words[head];
      if (status[process] !== Status.awake && this.mustStart(process)) {
        this.start(process);
        continue;
      }
      const port = words[head + Word.port];
      const shape = words[head + Word.shape];
      const depth = words[head + Word.depth];
      const message =
        shape === Packing.whole ? codec.read(inbox, shape) : (codec.chain.next as ShapeCode).read(inbox, shape);
      if (status[process] !== Status.awake || observer) {
        this.deliver(process, port, message, shape, depth, 0, 0);
        continue;
      }
      this.enter(process);
      if (depth > depths[process]) depths[process] = depth;
      tally.delivered++;
      try {
        const returned: unknown = algorithm.receive(self, message, port);
        if (returned !== undefined || this.postponing) this.afterReceive(returned, message, port);
      } catch (error) {
        this.failOn(error, message, port);
      }
      if (this.time !== undefined) this.end();
    }
    this.pulse[Pulse.process] = Pulse.idle;
  };

  hear(alarm: Alarm): void {
    const { process, name } = alarm;
    this.begin("alarm", process, 0, this.alarms.of(process).indexOf(alarm));
    this.observer?.effect({ kind: "hear", name });
    this.readTime();
    this.alarms.cancel(process, name);
    this.alarms.heard++;
    try {
      this.finish(this.algorithm.alarm?.(this.self, name));
      this.retryPostponed();
    } catch (error) {
      this.fail(error, showActivity("alarm", undefined, name));
    }
    this.end();
  }

  /** Notes what the network did to a message. No handler runs. */
  tamper(
    kind: "drop" | "duplicate",
    process: number,
    port: number,
    message: Message,
    shape: number,
    rank: number,
    sequence: number,
  ): void {
    this.begin(kind, process, port, rank);
    this.observer?.subject(message, shape, sequence, undefined);
    if (kind === "drop") this.tally.drop(process, port, message);
    else this.tally.duplicated++;
    this.end();
  }

  crash(process: number): void {
    this.begin("crash", process, 0, 0);
    this.readTime();
    this.tally.crashes++;
    this.stop(Status.crashed);
    this.end();
  }

  /** Outputs and the `durable` keys of the state survive. */
  restart(process: number): void {
    const { algorithm, self } = this;
    this.begin("restart", process, 0, 0);
    this.readTime();
    this.tally.restarts++;
    this.status[process] &= Status.notInitiator;
    const before = this.states.get(process);
    try {
      this.wake();
      keepDurable(algorithm.durable ?? [], before, self.state);
      if (algorithm.restart) this.finish(algorithm.restart(self));
      else if (self.initiator) this.finish(algorithm.start(self));
    } catch (error) {
      this.fail(error, showActivity("restart"));
    }
    this.end();
  }

  /** Gives up on the step in progress, whose handler has been interrupted. Observers never hear of its end. */
  abandon(cause: string, stack: string): void {
    this.fail(Object.assign(new LimitReached(cause), { stack }), "running a handler");
    this.pulse[Pulse.process] = Pulse.idle;
  }

  /** The state, made on the side for a process that has yet to wake. */
  stateOf(process: number): unknown {
    if ((this.status[process] & Status.awake) !== 0) return this.states.get(process);
    this.process = process;
    this.self.id = this.network.ids[process];
    const draws = this.draws.get(process);
    const state = this.algorithm.state?.(this.self);
    this.draws.set(process, draws);
    return state;
  }

  checkPort(port: number): void {
    if (this.network.neighbour(this.process, port) < 0) throw missingPort(port, this.network.degree(this.process));
  }

  halt(): void {
    this.stop(Status.halted);
    this.observer?.effect({ kind: "halt" });
  }

  postpone(): void {
    this.postponing = true;
  }

  setAlarm(name: string, after: number): void {
    const due = this.rounds ? this.readTime() + Math.ceil(after) : toMicrosecond(this.readTime() + after);
    if ((this.status[this.process] & Status.halted) === 0) this.alarms.set(this.process, name, due);
    this.observer?.effect({ kind: "setAlarm", name, after });
  }

  readTime(): number {
    this.time ??= this.clock();
    return this.time;
  }

  draw(): number {
    const count = this.draws.get(this.process) ?? 0;
    this.draws.set(this.process, count + 1);
    return draw(this.drawKey, this.process, count);
  }

  private enter(process: number): void {
    this.process = process;
    this.self.id = this.network.ids[process];
    this.sendsLeft = this.sendsPerStep;
    this.pulse[Pulse.process] = process;
    this.pulse[Pulse.step] = ++this.steps;
  }

  private begin(kind: StepKind, process: number, port: number, rank: number): void {
    this.enter(process);
    this.observer?.begin(kind, process, port, rank);
  }

  private announce(
    observer: Observer,
    port: number,
    message: Message,
    shape: number,
    rank: number,
    sequence: number,
  ): void {
    const status = this.status[this.process];
    observer.begin("deliver", this.process, port, rank);
    observer.subject(
      message,
      shape,
      sequence,
      status & Status.crashed ? "lost" : status & Status.halted ? "late" : "handled",
    );
  }

  /** Whether the process can take a message. If not, the message is counted as lost or late. */
  private admit(port: number, message: Message): boolean {
    const status = this.status[this.process];
    if (status & Status.crashed) this.tally.drop(this.process, port, message);
    else if (status & Status.halted) this.tally.late++;
    else return true;
    return false;
  }

  private end(): void {
    const { time } = this;
    this.pulse[Pulse.process] = Pulse.idle;
    this.observer?.end(time);
    if (time === undefined) return;
    if (time > this.latest) this.latest = time;
    this.time = undefined;
  }

  private wake(): void {
    this.status[this.process] |= Status.awake;
    const state = this.algorithm.state?.(this.self);
    if (state === undefined) return;
    refusePromise(state);
    this.states.set(this.process, state);
  }

  private stop(reason: number): void {
    this.status[this.process] |= reason;
    this.alarms.cancel(this.process);
    this.postponed.clear(this.process);
  }

  private afterReceive(returned: unknown, message: Message, port: number): void {
    if (this.handled(returned)) this.retryPostponed();
    else this.putAside(message, port);
  }

  /** False if the `receive` that has just returned postponed its message. */
  private handled(returned: unknown): boolean {
    if (returned !== undefined) refusePromise(returned);
    const { postponing } = this;
    this.postponing = false;
    return !postponing;
  }

  private finish(returned: unknown): void {
    if (returned !== undefined) refusePromise(returned);
    if (this.postponing) throw new Error("only receive has a message to postpone");
  }

  private putAside(message: Message, port: number): void {
    if ((this.status[this.process] & Status.halted) === 0) this.postponed.add(this.process, port, message);
    this.observer?.effect({ kind: "postpone" });
  }

  private retryPostponed(): void {
    const { postponed, process } = this;
    let previous: Waiting | undefined;
    let waiting = postponed.first(process);
    try {
      while (waiting && (this.status[process] & Status.halted) === 0) {
        if (this.handled(this.algorithm.receive(this.self, waiting.message, waiting.port))) {
          this.observer?.effect({ kind: "resume", message: waiting.message });
          postponed.remove(process, waiting, previous);
          previous = undefined;
          waiting = postponed.first(process);
        } else {
          previous = waiting;
          waiting = waiting.next;
        }
      }
    } catch (error) {
      if (waiting) this.failOn(error, waiting.message, waiting.port);
    }
  }

  refuseSend(port: number): never {
    this.checkPort(port);
    throw new LimitReached(`it sent over ${this.sendsPerStep} messages in one step`);
  }

  private failOn(error: unknown, message: Message, port: number): void {
    const { network, process } = this;
    this.fail(error, showActivity("deliver", network.name(network.neighbour(process, port)), message));
  }

  private fail(error: unknown, during: string): void {
    const { process } = this;
    this.postponing = false;
    this.failures++;
    this.observer?.effect({ kind: "fail" });
    if (this.failure && this.failure.process <= process) return;
    const kind = error instanceof LimitReached ? "limit" : "error";
    const stack = error instanceof Error ? error.stack : undefined;
    this.failure = { process, kind, during, message: messageOf(error), stack };
  }
}

function missingPort(port: unknown, degree: number): Error {
  const ports = degree === 0 ? "has no ports" : degree === 1 ? "has only port 0" : `has ports 0 to ${degree - 1}`;
  return new RangeError(`there is no port ${JSON.stringify(port)}: this process ${ports}`);
}

function refusePromise(returned: unknown): void {
  if (!(returned instanceof Promise)) return;
  // The run fails here, so the promise's own fate no longer matters.
  returned.catch(() => undefined);
  throw new Error("the handler is async or returned a promise, but handlers must be synchronous: wait with an alarm");
}
