import { type Algorithm, type LogEvent, type Network, Purpose, type Setup, streamKey } from "../model/index.js";
import { type Queue, Word } from "../wire/queue.js";
import type { Router } from "../wire/router.js";
import { Alarms } from "./alarms.js";
import type { Clock } from "./clock.js";
import type { Observer } from "./observer.js";
import { Outputs } from "./outputs.js";
import { Paged } from "./paged.js";
import { Postponed } from "./postponed.js";
import { SequenceNumbers } from "./repair.js";
import { type ProcessTable, Status } from "./table.js";

export interface HostOptions {
  readonly algorithm: Algorithm;
  readonly setup: Setup;
  readonly table: ProcessTable;
  readonly router: Router;
  readonly clock: Pick<Clock, "time">;
  /** Collects `self.log`. */
  readonly logs?: LogEvent[];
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
  readonly alarms: Alarms;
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
  /** How often handlers have depended on the time. */
  timeReads = 0;
  postponing = false;
  protected sendsLeft = 0;
  protected readonly sendsPerStep: number;
  readonly rounds: boolean;
  readonly drawKey: number;

  constructor({ algorithm, setup, table, router, clock, logs }: HostOptions) {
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
    this.alarms = new Alarms(network.n);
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
    this.status[process] &= Status.notInitiator;
    for (const held of [this.states, this.draws, this.repair?.byProcess]) held?.set(process, undefined);
    this.outputs.reset(process);
  }

  stop(reason: Status): void {
    this.status[this.process] |= reason;
    this.alarms.cancelAll(this.process);
    this.postponed.clear(this.process);
  }

  /** A closure over constants, because V8 inlines only some 900 bytes of code into the delivery loop. */
  private createAddress(): Processes["address"] {
    const { network, depths } = this;
    const { inbox, queueByRun, shift } = this.router;
    return (port) => {
      const from = this.process;
      const to = network.neighbour(from, port);
      if (to < 0 || --this.sendsLeft < 0) this.refuseSend(port);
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

  private refuseSend(port: number): never {
    this.checkPort(port);
    throw new LimitReached(`it sent over ${this.sendsPerStep} messages in one step`);
  }
}
