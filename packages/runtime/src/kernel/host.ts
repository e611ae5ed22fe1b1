import type { Algorithm, Cut, Message, Setup, Step, StepKind } from "../model/index.js";
import { demand, messageOf, showActivity } from "../model/index.js";
import { codecFor } from "../wire/codec.js";
import { place } from "../wire/placement.js";
import { type Queue, Word } from "../wire/queue.js";
import { Router } from "../wire/router.js";
import { Packing } from "../wire/shape.js";
import type { ShapeCode } from "../wire/shape-code.js";
import { Actions } from "./actions.js";
import type { Alarm } from "./alarms.js";
import { Blocking } from "./blocking.js";
import { type Handlers, notingHandlers, roundHandlers } from "./forms.js";
import { Heartbeat, running, supervise } from "./heartbeat.js";
import type { Fate } from "./observer.js";
import type { Waiting, WaitingList } from "./postponed.js";
import { LimitReached, Processes } from "./processes.js";
import type { LinkAction } from "./rules.js";
import { RunningProcess } from "./self.js";
import { usingOuterVariables } from "./stall.js";
import { awaitsStart, createTable, Status } from "./table.js";

/** A step that could not be completed. */
export interface Failure {
  readonly process: number;
  /** `limit` where the handler was stopped, rather than wrong. */
  readonly kind: "error" | "limit";
  readonly during: string;
  readonly message: string;
  readonly stack: string | undefined;
}

/** Takes the steps of a block's processes, one at a time. It alone calls handlers, and it never chooses a step. */
export class Host extends Processes {
  readonly blocking: Blocking | undefined = this.algorithm.process && new Blocking(this);
  readonly self = new RunningProcess(this, this.blocking);
  readonly actions: Actions | undefined = this.algorithm.actions && new Actions(this, this.self);
  private readonly handlers: Handlers = this.algorithm.round
    ? roundHandlers(this)
    : notingHandlers(this, this.blocking ?? (this.algorithm as Handlers));
  /** Whether a delivery to a running process is no more than a call of `receive`. */
  private readonly isPlain = !(this.repair || this.actions || this.gate || this.algorithm.problem.notes);
  /** The greatest time of any step. */
  latest = 0;
  /** Of the steps that failed, that of the lowest process. */
  failure: Failure | undefined = undefined;
  failures = 0;
  private readonly heartbeat = running.heartbeat;
  /** Where the message in hand was read, for a handler that sends it on. */
  source: Queue = this.router.inbox;
  /** Of the message in hand, where it was kept on a link. */
  private rank = 0;
  sequence = -1;
  /** The postponed message last tried, and whether it was postponed again. */
  private retried: Waiting | undefined = undefined;
  private postponedLast = false;

  /** A host of all the processes that is part of no run: its caller brings the messages and the time. */
  static alone(algorithm: Algorithm, setup: Setup, cuts = false): Host {
    const router = new Router(codecFor(algorithm), place(setup.network.n, 1), []);
    return new Host({
      algorithm,
      setup,
      table: createTable(algorithm, setup, false),
      router,
      cuts,
      clock: { time: () => 0 },
    });
  }

  mustStart(process: number): boolean {
    return awaitsStart(this.status[process]);
  }

  /** Has the next step make those choices, and end where a crash cuts it. */
  prepare({ choices, cut }: Pick<Step, "choices" | "cut">): void {
    this.choices.give(choices);
    if (this.gate) this.gate.cut = cut;
    else demand(!cut, "This run cannot crash a process in the middle of a step.");
  }

  /** Takes a step that has been prepared. One that is about a message finds it at the head of the inbox. */
  perform({ kind, process, rank }: Step): void {
    if (kind === "alarm") this.fireAlarm(this.alarms.of(process)[rank], false);
    else if (kind === "action") this.act(process, rank);
    else if (kind === "start" || kind === "crash" || kind === "restart") this[kind](process);
    else this.settle(this.router.inbox, kind, rank, 0);
  }

  start(process: number): void {
    this.begin("start", process, 0, 0);
    try {
      this.wake();
      this.finish(this.handlers.start?.(this.self));
    } catch (error) {
      this.fail(error, showActivity("start"));
    }
    this.end();
  }

  /** `released` says that no chooser holds the alarm any more. */
  fireAlarm(alarm: Alarm, released: boolean): void {
    const { process, name } = alarm;
    if (alarm.kind === "action") {
      this.act(process, (this.actions as Actions).names.indexOf(name));
      return;
    }
    this.begin("alarm", process, 0, this.observer ? this.alarms.of(process).indexOf(alarm) : 0);
    this.observer?.effect({ kind: "fireAlarm", name });
    this.stampTime();
    this.alarms.cancel(process, name);
    this.alarms.fired++;
    if (released) this.alarms.spare = alarm;
    try {
      this.finish(this.handlers.alarm?.(this.self, name));
      this.retryPostponed();
    } catch (error) {
      this.fail(error, showActivity("alarm", undefined, name));
    }
    this.end();
  }

  private act(process: number, position: number): void {
    const { names, all } = this.actions as Actions;
    const name = names[position];
    this.begin("action", process, 0, position);
    this.observer?.effect({ kind: "action", name });
    this.enabled.cancel(process, name);
    if (this.rounds) this.actedIn.set(process, this.stampTime());
    try {
      this.finish(all[position].do(this.self as never));
      this.retryPostponed();
    } catch (error) {
      this.fail(error, showActivity("action", undefined, name));
    }
    this.end();
  }

  crash(process: number): void {
    this.begin("crash", process, 0, 0);
    this.stampTime();
    this.counts.crashes++;
    this.stop(Status.crashed);
    this.end();
  }

  /** Outputs and the `durable` keys of the state survive. */
  restart(process: number): void {
    const { algorithm, handlers, self } = this;
    this.begin("restart", process, 0, 0);
    this.stampTime();
    this.counts.restarts++;
    this.restartedIn = this.steps;
    this.status[process] &= Status.fixed;
    let before = this.states.get(process);
    try {
      // Recordings made with a repair hold the random draws of two new states.
      const spare = this.repair && algorithm.state?.(self);
      before ??= spare;
      this.wake();
      keepDurable(algorithm.durable ?? [], before, self.state);
      if (handlers.restart) this.finish(handlers.restart(self));
      else if (self.initiator) this.finish(handlers.start?.(self));
    } catch (error) {
      this.fail(error, showActivity("restart"));
    }
    this.end();
  }

  /** Does that to the message at the head of the queue. `rank` counts the earlier messages of its link. */
  settle(source: Queue, action: LinkAction, rank: number, sequence: number): void {
    if (action === "deliver") {
      if (rank > 0 && fateOf(this.status[source.words[source.head]]) === "handled") this.counts.overtakes++;
      this.rank = rank;
      this.sequence = sequence;
      this.drain(source, 1);
      this.rank = 0;
    } else this.mishandle(source, action, rank, sequence);
  }

  private mishandle(source: Queue, action: "drop" | "duplicate", rank: number, sequence: number): void {
    const { words, head } = source;
    const [process, port, shape] = [words[head], words[head + Word.port], words[head + Word.shape]];
    const message = this.router.codec.read(source, shape);
    this.begin(action, process, port, rank);
    this.observer?.subject(message, shape, sequence, undefined);
    if (action === "drop") this.counts.drop(process, port, message);
    else this.counts.duplicated++;
    this.end();
  }

  /**
   * Delivers the queue's oldest messages, or those that `turnToNext` makes its head, for up to so many steps.
   * The commonest case of `deliver` is written in line.
   * It is a closure so that V8 compiles it for this one host, with its arrays as constants.
   */
  readonly drain = (source: Queue, steps: number, turnToNext?: () => boolean): void => {
    const { handlers, self, status, depths, counts, observer, failures } = this;
    const { codec } = this.router;
    const { dispatcher } = codec;
    const plain = this.isPlain ? Status.awake : -1;
    running.host = this;
    this.source = source;
    for (let left = steps | 0; left > 0 && this.failures === failures; left--) {
      if (turnToNext === undefined ? source.head === source.tail : !turnToNext()) break;
      const { words, head } = source;
      const process = words[head];
      const port = words[head + Word.port];
      const shape = words[head + Word.shape];
      const depth = words[head + Word.depth];
      if ((status[process] & ~Status.fixed) !== plain) {
        this.deliver(source, process, port, shape, depth);
        continue;
      }
      let message: Message | undefined;
      if (observer !== undefined || dispatcher?.takes[shape] !== 1) {
        message =
          shape === Packing.whole ? codec.read(source, shape) : (codec.chain.next as ShapeCode).read(source, shape);
      }
      this.enter(process);
      if (depth > depths[process]) depths[process] = depth;
      if (observer) this.announce(port, message as Message, shape);
      counts.delivered++;
      try {
        const returned: unknown = message
          ? handlers.receive(self, message, port)
          : dispatcher?.chain.next?.dispatch(shape, source, this, self, port);
        if (returned !== undefined || this.postponing)
          this.afterReceive(returned, message ?? codec.reread(source, shape), port);
      } catch (error) {
        this.failReceiving(error, message ?? codec.reread(source, shape), port);
      }
      if (observer || this.time !== undefined) this.end();
    }
    this.heartbeat[Heartbeat.process] = Heartbeat.idle;
  };

  /** The state, made on the side for a process that has yet to wake. */
  stateOf(process: number): unknown {
    if ((this.status[process] & Status.awake) !== 0) return this.states.get(process);
    this.process = process;
    this.self.id = this.network.ids[process];
    const draws = this.draws.get(process);
    const state = supervise(this.algorithm, () => this.makeState());
    this.draws.set(process, draws);
    return state;
  }

  /** Gives up on the step in progress, whose handler has been interrupted. Observers never hear of its end. */
  abandon(cause: string, stack: string): void {
    this.fail(Object.assign(new LimitReached(cause), { stack }), "running a handler");
    this.heartbeat[Heartbeat.process] = Heartbeat.idle;
  }

  fail(error: unknown, during: string): void {
    const { process } = this;
    this.postponing = this.isMakingState = false;
    this.failures++;
    this.status[process] |= Status.failed;
    this.observer?.effect({ kind: "fail" });
    if (this.failure && this.failure.process <= process) return;
    const kind = error instanceof LimitReached ? "limit" : "error";
    const stack = error instanceof Error ? error.stack : undefined;
    this.failure = { process, kind, during, message: messageOf(error), stack };
  }

  /** Takes the step that the message at the head of the queue calls for, whatever the process's status. */
  private deliver(source: Queue, process: number, port: number, shape: number, depth: number): void {
    const { status, counts, router } = this;
    if (this.mustStart(process)) this.start(process);
    else {
      const message = router.codec.read(source, shape);
      const fate = fateOf(status[process]);
      this.enter(process);
      this.gate?.begin();
      if (depth > this.depths[process]) this.depths[process] = depth;
      if (this.observer) this.announce(port, message, shape);
      if (fate === "handled") this.receive(message, port);
      else if (fate === "late") counts.late++;
      else counts.drop(process, port, message);
      this.end();
    }
  }

  private receive(arrived: Message, port: number): void {
    const { handlers, self, status, process, repair } = this;
    let message = arrived;
    this.counts.delivered++;
    try {
      if ((status[process] & Status.awake) === 0) this.wake();
      if (!repair) this.afterReceive(handlers.receive(self, message, port), message, port);
      else {
        for (message of repair.accept(process, port, arrived)) {
          this.afterReceive(handlers.receive(self, message, port), message, port);
          if (status[process] & (Status.halted | Status.failed)) break;
        }
      }
    } catch (error) {
      this.failReceiving(error, message, port);
    }
  }

  private afterReceive(returned: unknown, message: Message, port: number): void {
    const { process } = this;
    if (this.handled(returned)) this.retryPostponed();
    else {
      if ((this.status[process] & Status.halted) === 0) this.postponed.add(process, port, message);
      // With a repair one arrival can hand over many messages, so the step has no one fate.
      if (!this.repair) this.observer?.effect({ kind: "postpone" });
    }
  }

  /** Oldest first, and from the oldest again after each that is handled. */
  private retryPostponed(): void {
    const { postponed, process, status } = this;
    if ((status[process] & Status.postponing) === 0) return;
    const list = postponed.lists.get(process) as WaitingList;
    // Where a `*process` has got to is in no state that could be watched.
    const mayWatch = !this.blocking && !usingOuterVariables.has(this.algorithm);
    while (list.size > 0 && (status[process] & Status.halted) === 0) {
      if (this.blocking?.mayTakeFrom(list) === false) return;
      try {
        const taken = list.takeHandled(this.self, mayWatch, this.retry);
        if (!taken || this.postponedLast) return;
        this.observer?.effect({ kind: "resume", message: taken.message });
      } catch (error) {
        const { message, port } = this.retried as Waiting;
        this.failReceiving(error, message, port);
        return;
      }
    }
    postponed.clear(process);
  }

  /** A process that halts has no messages put aside any more, so it counts as having handled this one. */
  private readonly retry = (self: RunningProcess, waiting: Waiting): boolean => {
    this.retried = waiting;
    this.postponedLast = !this.handled(this.handlers.receive(self, waiting.message, waiting.port));
    return !this.postponedLast || (this.status[this.process] & Status.halted) !== 0;
  };

  /** False if the `receive` that has just returned postponed its message. */
  private handled(returned: unknown): boolean {
    refusePromise(returned);
    const { postponing } = this;
    this.postponing = false;
    return !postponing;
  }

  private finish(returned: unknown): void {
    if (!this.handled(returned)) throw new Error("self.postpone can only be called in the receive handler");
  }

  private failReceiving(error: unknown, message: Message, port: number): void {
    const { network, process } = this;
    this.fail(error, showActivity("deliver", network.name(network.otherEnd(process, port)), message));
  }

  private wake(): void {
    this.status[this.process] |= Status.awake;
    const state = this.makeState();
    if (state === undefined) return;
    refusePromise(state);
    this.states.set(this.process, state);
  }

  private makeState(): unknown {
    if (!this.algorithm.state) return undefined;
    this.isMakingState = true;
    const state = this.algorithm.state(this.self);
    this.isMakingState = false;
    return state;
  }

  private announce(port: number, message: Message, shape: number): void {
    this.observer?.begin("deliver", this.process, port, this.rank);
    this.observer?.subject(message, shape, this.sequence, fateOf(this.status[this.process]));
  }

  private enter(process: number): void {
    this.process = process;
    this.self.id = this.network.ids[process];
    this.sendsLeft = this.sendsPerStep;
    this.heartbeat[Heartbeat.process] = process;
    this.heartbeat[Heartbeat.step] = ++this.steps;
  }

  private begin(kind: StepKind, process: number, port: number, rank: number): void {
    running.host = this;
    this.enter(process);
    this.gate?.begin();
    this.observer?.begin(kind, process, port, rank);
  }

  private end(): void {
    if (this.gate?.cut) this.crashInMidStep(this.gate.cut);
    if (this.actions) this.reviewActions(this.actions);
    this.choices.give(undefined);
    const { time } = this;
    this.observer?.end(time);
    this.heartbeat[Heartbeat.process] = Heartbeat.idle;
    if (time === undefined) return;
    if (time > this.latest) this.latest = time;
    this.time = undefined;
  }

  private crashInMidStep(cut: Cut): void {
    const { gate, process, status } = this;
    if (gate?.isShut) status[process] &= ~Status.halted;
    if (gate) gate.cut = undefined;
    if (status[process] & Status.crashed) return;
    this.observer?.effect({ kind: "cut", cut });
    this.stampTime();
    this.counts.crashes++;
    this.stop(Status.crashed);
  }

  private reviewActions(actions: Actions): void {
    try {
      actions.review();
    } catch (error) {
      this.fail(error, `asking whether the action ${JSON.stringify(actions.asked)} is enabled`);
    }
  }
}

function fateOf(status: number): Fate {
  return status & Status.crashed ? "lost" : status & Status.halted ? "late" : "handled";
}

function refusePromise(returned: unknown): void {
  if (!(returned instanceof Promise)) return;
  // The run fails here, so the promise's own fate no longer matters.
  returned.catch(() => undefined);
  throw new Error(
    "the handler is async or returned a promise, but handlers must be synchronous: to wait, use self.setAlarm",
  );
}

/** Carries the `durable` keys over to a restarted process's new state. A misspelt one would silently lose its value. */
function keepDurable(durable: readonly string[], before: unknown, fresh: unknown): void {
  for (const key of durable) {
    if (!Object.hasOwn(Object(fresh), key))
      throw new Error(`"${key}" is declared durable, but the state has no such key`);
    if (before) Reflect.set(Object(fresh), key, Reflect.get(Object(before), key));
  }
}
