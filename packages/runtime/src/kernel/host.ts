import type { Algorithm, Message } from "../model/algorithm.js";
import { toMicrosecond } from "../model/delay.js";
import { messageOf } from "../model/errors.js";
import type { Network } from "../model/network.js";
import { draw, Purpose, streamKey } from "../model/random.js";
import type { Setup } from "../model/setup.js";
import type { LogEvent, StepKind } from "../model/step.js";
import { showActivity } from "../model/tell.js";
import type { Router } from "../wire/router.js";
import { type Alarm, Alarms } from "./alarms.js";
import { DeliveryCounts } from "./counts.js";
import { Delivery } from "./delivery.js";
import { keepDurable } from "./durable.js";
import { type Failure, LimitReached, refusePromise } from "./failure.js";
import { Heartbeat } from "./heartbeat.js";
import type { Observer } from "./observer.js";
import { Outputs } from "./outputs.js";
import { Paged } from "./paged.js";
import { Postponed } from "./postponed.js";
import { createSelf, type RunningProcess } from "./self.js";
import { type Address, createAddress } from "./send.js";
import { awaitsStart, type ProcessTable, Status } from "./table.js";

export interface HostOptions {
  readonly algorithm: Algorithm;
  readonly setup: Setup;
  readonly table: ProcessTable;
  readonly post: Router;
  /** Milliseconds, or the round. */
  readonly clock: () => number;
  readonly observer?: Observer;
  /** Collects `self.log`. */
  readonly logs?: LogEvent[];
  /** Shows where the host is, for a watchdog on another thread. */
  readonly heartbeat?: Int32Array;
}

/** Beyond one a port. Only a loop that never ends sends so many in one step. */
const SENDS_PER_STEP = 2 ** 22;

/** Runs a block of processes, one step at a time. It and its `Delivery` alone call handlers. It never chooses a step. */
export class Host {
  readonly algorithm: Algorithm;
  readonly network: Network;
  readonly status: Uint8Array;
  readonly post: Router;
  readonly observer: Observer | undefined;
  readonly logs: LogEvent[] | undefined;
  readonly states: Paged<unknown>;
  readonly draws: Paged<number>;
  readonly outputs: Outputs;
  readonly alarms: Alarms;
  readonly postponed: Postponed;
  readonly tally = new DeliveryCounts();
  readonly delivery = new Delivery(this);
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
  readonly address: Address;
  readonly self: RunningProcess;
  readonly depths: Int32Array;
  readonly heartbeat: Int32Array;
  private readonly clock: () => number;
  private readonly rounds: boolean;
  private readonly drawKey: number;
  private readonly sendsPerStep: number;
  sendsLeft = 0;
  postponing = false;

  constructor({ algorithm, setup, table, post, clock, observer, logs, heartbeat }: HostOptions) {
    const { n, edges } = setup.network;
    this.algorithm = algorithm;
    this.network = setup.network;
    this.status = table.status;
    this.depths = table.depths;
    this.post = post;
    this.observer = observer;
    this.logs = logs;
    this.heartbeat = heartbeat ?? new Int32Array(Heartbeat.words);
    this.clock = clock;
    this.rounds = setup.rounds;
    this.drawKey = streamKey(setup.seed, Purpose.process);
    this.sendsPerStep = (SENDS_PER_STEP + edges) | 0;
    this.states = new Paged(n);
    this.draws = new Paged(n);
    this.outputs = new Outputs(table);
    this.alarms = new Alarms(n);
    this.postponed = new Postponed(table.status);
    this.address = createAddress(this);
    this.self = createSelf(this);
  }

  mustStart(process: number): boolean {
    return awaitsStart(this.status[process]);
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

  hear(alarm: Alarm): void {
    const { process, name } = alarm;
    this.begin("alarm", process, 0, this.alarms.of(process).indexOf(alarm));
    this.observer?.effect({ kind: "hear", name });
    this.readTime();
    this.alarms.cancel(process, name);
    this.alarms.heard++;
    try {
      this.finish(this.algorithm.alarm?.(this.self, name));
      this.delivery.retryPostponed();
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
    this.heartbeat[Heartbeat.process] = Heartbeat.idle;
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

  enter(process: number): void {
    this.process = process;
    this.self.id = this.network.ids[process];
    this.sendsLeft = this.sendsPerStep;
    this.heartbeat[Heartbeat.process] = process;
    this.heartbeat[Heartbeat.step] = ++this.steps;
  }

  private begin(kind: StepKind, process: number, port: number, rank: number): void {
    this.enter(process);
    this.observer?.begin(kind, process, port, rank);
  }

  end(): void {
    const { time } = this;
    this.heartbeat[Heartbeat.process] = Heartbeat.idle;
    this.observer?.end(time);
    if (time === undefined) return;
    if (time > this.latest) this.latest = time;
    this.time = undefined;
  }

  wake(): void {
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

  private finish(returned: unknown): void {
    refusePromise(returned);
    if (this.postponing) throw new Error("only receive has a message to postpone");
  }

  refuseSend(port: number): never {
    this.checkPort(port);
    throw new LimitReached(`it sent over ${this.sendsPerStep} messages in one step`);
  }

  fail(error: unknown, during: string): void {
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
