import type { Algorithm, LogEvent, Network, Setup, Wait } from "../model/index.js";
import { ProcessTerms, Purpose, RingBuffer, showValue, streamKey, toMicrosecond } from "../model/index.js";
import { type Queue, Word } from "../wire/queue.js";
import type { Router } from "../wire/router.js";
import { type Alarm, Alarms } from "./alarms.js";
import { Choices } from "./choices.js";
import type { Clock } from "./clock.js";
import { DeliveryCounts } from "./counts.js";
import type { Observer } from "./observer.js";
import { Outputs } from "./outputs.js";
import { Paged } from "./paged.js";
import { Postponed } from "./postponed.js";
import { SequenceNumbers } from "./repair.js";
import { SendGate } from "./send-gate.js";
import { type ProcessTable, Status } from "./table.js";

export interface HostOptions {
  readonly algorithm: Algorithm;
  readonly setup: Setup;
  readonly table: ProcessTable;
  readonly router: Router;
  readonly clock: Pick<Clock, "time">;
  /** Collects `self.log`. */
  readonly logs?: LogEvent[];
  /** Whether a step may be given a `cut`. */
  readonly cuts?: boolean | undefined;
}

/** Thrown through a handler that has passed a limit. */
export class LimitReached extends Error {}

/** Beyond one a port. Only a loop that never ends sends so many in one step. */
const SENDS_PER_STEP = 2 ** 22;

/** All that a block's processes hold, and what `self` can do to it. */
export class Processes {
  readonly algorithm: Algorithm;
  readonly network: Network;
  readonly status: Uint8Array;
  readonly depths: Int32Array;
  readonly router: Router;
  readonly clock: HostOptions["clock"];
  readonly logs: LogEvent[] | undefined;
  readonly states: Paged<unknown>;
  readonly draws: Paged<number>;
  readonly outputs: Outputs;
  readonly terms: ProcessTerms;
  readonly alarms: Alarms;
  /** The actions that are enabled. */
  readonly enabled: Alarms;
  /** The alarms and actions that the kernel has yet to pick up. */
  readonly fresh = new RingBuffer<Alarm>();
  readonly choices: Choices;
  /** What a `*process` or a `round` keeps between steps, beside its state. */
  readonly progress: Paged<unknown>;
  /** The processes that have sent to themselves. For the others, a port past the last is a mistake. */
  readonly selfSenders: Paged<true>;
  /** By process, the last round in which it took an action, and the last in which its `round` ran. */
  readonly actedIn: Paged<number>;
  readonly computedIn: Paged<number>;
  readonly gate: SendGate | undefined;
  readonly postponed: Postponed;
  readonly repair: SequenceNumbers | undefined;
  /** Begins a record for that port, at the tail of the queue that it returns. The shape and the fields are still to come. */
  readonly address: (port: number) => Queue;
  /** With no first value, since a field that is set only once is a constant to V8. */
  declare observer: Observer | undefined;
  /** The process whose step is in progress. */
  process = 0;
  /** The time of the step in progress: read on demand, or set by the chooser beforehand. */
  time: number | undefined = undefined;
  /** How often handlers have depended on the time, and how often they have read it. */
  timeReads = 0;
  nowReads = 0;
  steps = 0;
  /** The number of the latest step that was a restart. */
  restartedIn = -1;
  /** Whether `state` is running, which has to come to the same whenever it is called. */
  isMakingState = false;
  postponing = false;
  protected sendsLeft = 0;
  protected readonly sendsPerStep: number;
  readonly rounds: boolean;
  readonly drawKey: number;
  readonly counts = new DeliveryCounts();

  constructor({ algorithm, setup, table, router, clock, logs, cuts }: HostOptions) {
    const { network } = setup;
    this.algorithm = algorithm;
    this.network = network;
    this.status = table.status;
    this.depths = table.depths;
    this.router = router;
    this.logs = logs;
    this.clock = clock;
    this.rounds = setup.rounds;
    this.drawKey = streamKey(setup.seed, Purpose.process);
    this.sendsPerStep = (SENDS_PER_STEP + network.edges) | 0;
    this.states = new Paged(network.n);
    this.draws = new Paged(network.n);
    this.outputs = new Outputs(table);
    this.terms = ProcessTerms.of(setup);
    this.alarms = new Alarms(network.n, "alarm", this.fresh);
    this.enabled = new Alarms(network.n, "action", this.fresh);
    this.choices = new Choices(network.n, setup.seed);
    this.progress = new Paged(network.n);
    this.selfSenders = new Paged(network.n);
    this.actedIn = new Paged(network.n);
    this.computedIn = new Paged(network.n);
    this.gate = cuts ? new SendGate() : undefined;
    this.postponed = new Postponed(table.status);
    this.repair = setup.repair && new SequenceNumbers(network);
    this.address = this.createAddress();
  }

  checkPort(port: number): void {
    if (this.network.neighbour(this.process, port) >= 0) return;
    const degree = this.network.degree(this.process);
    const ports = degree === 0 ? "has no ports" : degree === 1 ? "has only port 0" : `has ports 0 to ${degree - 1}`;
    throw new RangeError(`there is no port ${JSON.stringify(port)}: this process ${ports}`);
  }

  /** Whether the port is the one by which the process in hand has sent to itself. */
  isOwnPort(port: number): boolean {
    return port === this.network.degree(this.process) && this.selfSenders.get(this.process) === true;
  }

  choose(count: number, valueAt: (position: number) => unknown): number {
    if (this.isMakingState)
      throw new Error("the state function cannot call self.choose: declare inputs, or choose in start");
    const position = this.choices.position(this.process, count);
    this.observer?.effect({ kind: "choose", position, count, value: valueAt(position) });
    return position;
  }

  setAlarm(name: string, after: Wait): void {
    const isFixed = typeof after === "number";
    const wait = isFixed ? after : this.waitWithin(after);
    if (typeof name !== "string" || !(wait >= 0))
      throw new RangeError(
        `setAlarm needs a name and a time of at least 0, not ${showValue(name)} and ${showValue(after)}`,
      );
    const due = this.rounds ? this.readTime() + Math.ceil(wait) : toMicrosecond(this.readTime() + wait);
    if ((this.status[this.process] & Status.halted) === 0) {
      const alarm = this.alarms.set(this.process, name, due);
      alarm.setIn = this.steps;
      alarm.least = isFixed ? after : after[0];
      alarm.most = isFixed ? after : after[1];
    }
    this.observer?.effect({ kind: "setAlarm", name, after });
  }

  /** NaN for what is no range. In rounds there are few times to choose from, and a search tries each. */
  private waitWithin(range: unknown): number {
    const [least, most] = Array.isArray(range) && range.length === 2 && range.every(Number.isFinite) ? range : [];
    if (!(least >= 0 && least <= most)) return Number.NaN;
    if (!this.rounds) return least + this.choices.chance(this.process) * (most - least);
    const first = Math.ceil(least);
    return first + this.choose(Math.ceil(most) - first + 1, (position) => first + position);
  }

  /** Gives the step in progress a time, which a recording then keeps. */
  stampTime(): number {
    this.time ??= this.clock.time();
    return this.time;
  }

  readTime(): number {
    this.timeReads++;
    return this.stampTime();
  }

  /** Makes the process as it was before the run, for a search that runs its inputs again. */
  reset(process: number): void {
    this.process = process;
    this.stop(Status.halted);
    this.status[process] &= Status.fixed;
    for (const held of [
      this.states,
      this.draws,
      this.selfSenders,
      this.actedIn,
      this.computedIn,
      this.repair?.byProcess,
    ])
      held?.set(process, undefined);
    this.outputs.reset(process);
  }

  stop(reason: Status): void {
    this.status[this.process] |= reason;
    this.alarms.cancelAll(this.process);
    this.enabled.cancelAll(this.process);
    this.postponed.clear(this.process);
    if (this.progress.get(this.process) !== undefined) this.progress.set(this.process, undefined);
  }

  /** A closure over constants, because V8 inlines only some 900 bytes of code into the delivery loop. */
  private createAddress(): Processes["address"] {
    const { network, depths } = this;
    const { inbox, queueByRun, shift } = this.router;
    return (port) => {
      const from = this.process;
      const to = network.neighbour(from, port);
      if (to < 0 || --this.sendsLeft < 0) return this.addressOwn(port);
      const routed = queueByRun[to >>> shift];
      // A branch is predicted, so the writes below need not wait for the look-up.
      const queue = routed === inbox ? inbox : routed;
      const words = queue.roomFor(Word.most);
      const at = queue.tail;
      words[at] = to;
      words[at + Word.port] = network.farPort(from, port);
      words[at + Word.depth] = depths[from] + 1;
      return queue;
    };
  }

  /** What `address` does for any port but a neighbour's, and at the limit. */
  private addressOwn(port: number): Queue {
    if (!this.isOwnPort(port)) this.checkPort(port);
    if (--this.sendsLeft < 0) throw new LimitReached(`it sent over ${this.sendsPerStep} messages in one step`);
    this.counts.toSelf++;
    const { inbox } = this.router;
    inbox.roomFor(Word.most).set([this.process, port, 0, this.depths[this.process] + 1], inbox.tail);
    return inbox;
  }
}
