import type { Message } from "../model/algorithm.js";
import { showActivity } from "../model/tell.js";
import { Word } from "../wire/queue.js";
import { Packing } from "../wire/shape.js";
import type { ShapeCode } from "../wire/shape-code.js";
import { refusePromise } from "./failure.js";
import { Heartbeat } from "./heartbeat.js";
import type { Host } from "./host.js";
import type { Fate, Observer } from "./observer.js";
import type { Waiting } from "./postponed.js";
import { Status } from "./table.js";

function fateOf(status: number): Fate {
  return status & Status.crashed ? "lost" : status & Status.halted ? "late" : "handled";
}

/**
 * The part of a host that hands messages to `receive`, and tries postponed ones again.
 * `deliver` and `drain` are closures so that V8 compiles them for this one host, with its arrays as constants.
 */
export class Delivery {
  constructor(private readonly host: Host) {}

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
    const { host } = this;
    const { status, depths, observer } = host;
    host.enter(process);
    if (depth > depths[process]) depths[process] = depth;
    if (observer) this.announce(observer, port, message, shape, rank, sequence);
    try {
      if (status[process] === Status.awake || this.admit(port, message)) {
        host.tally.delivered++;
        if (rank > 0) host.tally.overtakes++;
        if ((status[process] & Status.awake) === 0) host.wake();
        const returned: unknown = host.algorithm.receive(host.self, message, port);
        if (returned !== undefined || host.postponing || status[process] & Status.postponing) {
          this.afterReceive(returned, message, port);
        }
      }
    } catch (error) {
      this.fail(error, message, port);
    }
    host.end();
  };

  /** Delivers the inbox's oldest messages, for up to so many steps. The commonest case of `deliver` is written in line. */
  readonly drain = (steps: number): void => {
    const { host } = this;
    const { algorithm, self, status, depths, tally, observer } = host;
    const { inbox, codec } = host.post;
    const dispatcher = observer ? undefined : codec.dispatcher;
    for (let left = steps | 0; left > 0 && inbox.head < inbox.tail && host.failures === 0; left--) {
      const { words, head } = inbox;
      const process = words[head];
      const condition = status[process];
      if (condition !== Status.awake && host.mustStart(process)) {
        host.start(process);
        continue;
      }
      const port = words[head + Word.port];
      const shape = words[head + Word.shape];
      const depth = words[head + Word.depth];
      if (condition !== Status.awake) {
        this.deliver(process, port, codec.read(inbox, shape), shape, depth, 0, 0);
        continue;
      }
      let message: Message | undefined;
      if (dispatcher?.takes[shape] !== 1) {
        message =
          shape === Packing.whole ? codec.read(inbox, shape) : (codec.chain.next as ShapeCode).read(inbox, shape);
      }
      host.enter(process);
      if (depth > depths[process]) depths[process] = depth;
      if (observer) this.announce(observer, port, message as Message, shape, 0, 0);
      tally.delivered++;
      try {
        const returned: unknown = message
          ? algorithm.receive(self, message, port)
          : dispatcher?.chain.next?.dispatch(shape, inbox, host, self, port);
        if (returned !== undefined || host.postponing)
          this.afterReceive(returned, message ?? codec.reread(inbox, shape), port);
      } catch (error) {
        this.fail(error, message ?? codec.reread(inbox, shape), port);
      }
      if (observer || host.time !== undefined) host.end();
    }
    host.heartbeat[Heartbeat.process] = Heartbeat.idle;
  };

  /** Oldest first, and from the oldest again after each that is handled. */
  retryPostponed(): void {
    const { host } = this;
    const { postponed, process } = host;
    let previous: Waiting | undefined;
    let waiting = postponed.first(process);
    try {
      while (waiting && (host.status[process] & Status.halted) === 0) {
        if (this.handled(host.algorithm.receive(host.self, waiting.message, waiting.port))) {
          host.observer?.effect({ kind: "resume", message: waiting.message });
          postponed.remove(process, waiting, previous);
          previous = undefined;
          waiting = postponed.first(process);
        } else {
          previous = waiting;
          waiting = waiting.next;
        }
      }
    } catch (error) {
      if (waiting) this.fail(error, waiting.message, waiting.port);
    }
  }

  private announce(
    observer: Observer,
    port: number,
    message: Message,
    shape: number,
    rank: number,
    sequence: number,
  ): void {
    const { process, status } = this.host;
    observer.begin("deliver", process, port, rank);
    observer.subject(message, shape, sequence, fateOf(status[process]));
  }

  /** Whether the process can take a message. If not, the message is counted as lost or late. */
  private admit(port: number, message: Message): boolean {
    const { process, status, tally } = this.host;
    const fate = fateOf(status[process]);
    if (fate === "lost") tally.drop(process, port, message);
    else if (fate === "late") tally.late++;
    return fate === "handled";
  }

  private afterReceive(returned: unknown, message: Message, port: number): void {
    const { process, status, postponed, observer } = this.host;
    if (this.handled(returned)) this.retryPostponed();
    else {
      if ((status[process] & Status.halted) === 0) postponed.add(process, port, message);
      observer?.effect({ kind: "postpone" });
    }
  }

  /** False if the `receive` that has just returned postponed its message. */
  private handled(returned: unknown): boolean {
    refusePromise(returned);
    const { postponing } = this.host;
    this.host.postponing = false;
    return !postponing;
  }

  private fail(error: unknown, message: Message, port: number): void {
    const { network, process } = this.host;
    this.host.fail(error, showActivity("deliver", network.name(network.neighbour(process, port)), message));
  }
}
