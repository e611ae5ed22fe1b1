import type { Alarm } from "../kernel/alarms.js";
import type { Clock } from "../kernel/clock.js";
import type { Host } from "../kernel/host.js";
import type { Channels, Listener } from "../kernel/kernel.js";
import { type Lifecycle, performLifecycle } from "../kernel/lifecycle.js";
import type { Envelope } from "../kernel/links.js";
import { NOTHING_PENDING, type Pending } from "../kernel/pending.js";
import { toMicrosecond } from "../model/delay.js";
import type { Random } from "../model/random.js";
import type { Chooser, ChooserOptions } from "./chooser.js";
import { type ProcessCursor, START_BATCH, START_PATIENCE } from "./process-cursor.js";
import { RingBuffer } from "./ring-buffer.js";
import { TimerHeap } from "./timer-heap.js";

type Task = Envelope | Alarm | Lifecycle;

/** Steps after which timers get a turn even if messages never let up. */
const PATIENCE = 1024;
/** A seeded choice is among so many of the oldest tasks: all of them on a small network, and few cache misses on a large one. */
const CHOICE = 32;
/** With more than these held back, a block that is idle lets them go without waiting for the others, while they are in cache. */
const HELD_BACK_MOST = 128;

/** The asynchronous model: delays, FIFO and non-FIFO links, held links, alarms and faults. */
export class AsynchronousChooser implements Chooser, Listener {
  private readonly host: Host;
  private readonly clock: Clock;
  private readonly now: () => number;
  private readonly starters: ProcessCursor;
  private readonly ready = new RingBuffer<Task>();
  private readonly agenda = new TimerHeap<Task>();
  private readonly parked = new Map<number, Envelope[]>();
  private heldBack: Envelope[] = [];
  private heldBackCount = 0;
  private lastRefill = 0;
  private lastStarted = 0;

  /** With `random`, it stands in for the threads' own nondeterminism. */
  constructor(
    { host, clock, roster }: ChooserOptions,
    private readonly channels: Channels,
    lifecycles: readonly Lifecycle[],
    private readonly random: Random | undefined,
  ) {
    this.host = host;
    this.clock = clock;
    this.now = () => clock.now();
    this.starters = roster();
    for (const lifecycle of lifecycles) this.agenda.add(lifecycle.due, lifecycle);
    // A process that is down from the beginning never starts.
    this.readyWhatIsDue();
  }

  advance(untilSteps: number): void {
    const { host, ready, random, channels } = this;
    channels.collect();
    if (this.pastHorizon()) return;
    while (host.steps < untilSteps && host.failures === 0) {
      if (ready.size === 0 || host.steps - this.lastRefill > PATIENCE) this.refill();
      if (ready.size === 0) return;
      this.perform(ready.take(random && ready.size > 1 ? random.below(Math.min(ready.size, CHOICE)) : 0));
      channels.collect();
    }
  }

  pending(): Pending {
    if (this.pastHorizon()) return NOTHING_PENDING;
    const due = this.agenda.nextDue();
    const wakeAt = due === undefined ? Infinity : Math.min(due, this.clock.horizon);
    return { heldBack: this.heldBackCount > 0, wakeAt, nextRound: Infinity };
  }

  /** For when nothing else can move. */
  releaseHeldBack(): void {
    for (const envelope of this.heldBack) this.stopWaiting(envelope, "later");
    this.heldBack = [];
  }

  arrived(envelope: Envelope): void {
    const { rules } = this.channels;
    const delay = rules.delayOf(envelope);
    if (delay) this.agenda.add(toMicrosecond(this.clock.now() + delay), envelope);
    else if (
      !rules.isFifo(envelope.process, envelope.port) &&
      rules.holdsBack(envelope, envelope.older.waitsFor === "later")
    ) {
      envelope.waitsFor = "later";
      if (this.heldBack.length > 2 * this.heldBackCount + 64)
        this.heldBack = this.heldBack.filter((each) => each.waitsFor);
      this.heldBack.push(envelope);
      this.heldBackCount++;
    } else this.ready.push(envelope);
  }

  alarmSet(alarm: Alarm): void {
    this.agenda.add(
      toMicrosecond(alarm.due + (this.channels.rules.lagOf(alarm.process, alarm.due * 1000) ?? 0)),
      alarm,
    );
  }

  leaving(envelope: Envelope): void {
    const { links } = this.channels;
    this.stopWaiting(envelope, "later");
    if (envelope.newer === envelope) return;
    if (links.isOldest(envelope)) this.stopWaiting(envelope.newer, "earlier");
    for (let passed = envelope; !links.isOldest(passed) && passed.older.waitsFor === "later"; passed = passed.older) {
      this.stopWaiting(passed.older, "later");
    }
  }

  released(link: number): void {
    for (const envelope of this.parked.get(link) ?? []) this.ready.push(envelope);
    this.parked.delete(link);
  }

  private stopWaiting(envelope: Envelope, reason: "earlier" | "later"): void {
    if (envelope.waitsFor !== reason) return;
    if (reason === "later") this.heldBackCount--;
    envelope.waitsFor = undefined;
    this.ready.push(envelope);
  }

  private perform(task: Task): void {
    if (task.gone) return;
    if (task.kind === "message") this.offer(task);
    else if (task.kind === "alarm") this.host.hear(task);
    else {
      performLifecycle(this.host, task);
      if (task.next) this.agenda.add(task.next.due, task.next);
    }
  }

  private offer(envelope: Envelope): void {
    const { channels, host } = this;
    const { process, port, link } = envelope;
    if (channels.rules.isHeld(link)) {
      const parked = this.parked.get(link) ?? [];
      this.parked.set(link, parked);
      parked.push(envelope);
    } else if (!channels.links.isOldest(envelope) && channels.rules.isFifo(process, port))
      envelope.waitsFor = "earlier";
    else {
      if (host.mustStart(process)) host.start(process);
      else channels.settle(envelope, channels.rules.fateOf(envelope, this.now));
      if (!envelope.gone) this.ready.push(envelope);
    }
  }

  private refill(): void {
    const { steps } = this.host;
    this.lastRefill = steps;
    if (this.ready.size === 0 && this.heldBackCount > HELD_BACK_MOST) this.releaseHeldBack();
    if (this.ready.size === 0 || steps - this.lastStarted > START_PATIENCE) this.readySomeStarts();
    this.readyWhatIsDue();
  }

  private readySomeStarts(): void {
    this.lastStarted = this.host.steps;
    for (let count = 0; count < START_BATCH; ) {
      const process = this.starters.nextToStart();
      if (process < 0) break;
      const lag = this.channels.rules.lagOf(process, -1);
      const start: Lifecycle = { kind: "start", process, due: lag ?? 0, next: undefined, gone: false };
      if (lag) this.agenda.add(lag, start);
      else {
        this.ready.push(start);
        count++;
      }
    }
  }

  private readyWhatIsDue(): void {
    if (this.agenda.nextDue() === undefined) return;
    const now = this.clock.now();
    for (let task = this.agenda.takeDue(now); task; task = this.agenda.takeDue(now)) this.ready.push(task);
  }

  private pastHorizon(): boolean {
    const { clock } = this;
    return clock.horizon < Infinity && clock.now() >= clock.horizon;
  }
}
