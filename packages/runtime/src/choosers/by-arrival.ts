import { type Alarm, type Kernel, Slot } from "../kernel/index.js";
import { draw, Purpose, type Random, RingBuffer, reorders, streamKey, toMicrosecond } from "../model/index.js";
import { AsynchronousChooser, type Task } from "./asynchronous.js";
import type { Lifecycle } from "./lifecycle.js";
import { type ProcessCursor, START_BATCH, START_PATIENCE } from "./process-cursor.js";

/** Steps after which timers get a turn even if messages never let up. */
export const PATIENCE = 1024;
/** A seeded choice is among so many of the oldest tasks: all of them on a small network, and few cache misses on a large one. */
const CHOICE = 32;
/** The share of messages held back on an undelayed non-FIFO link; smaller behind one that is already waiting. */
const HELD_BACK = { first: 0.4, further: 0.15 };
/** With more than these held back, a block that is idle lets them go without waiting for the others, while they are in cache. */
const HELD_BACK_MOST = 128;

/** Takes steps in the order in which they fall due. With `random`, it stands in for the threads' own nondeterminism. */
export class ArrivalChooser extends AsynchronousChooser {
  protected readonly ready = new RingBuffer<Task>();
  /** Messages that wait for a later one to pass them. The mark of each is one more than its position here. */
  private heldBack: number[] = [];
  private readonly holdBackKey: number;
  private readonly reorders: boolean;
  private lastRefill = 0;
  private lastStarted = 0;

  constructor(
    kernel: Kernel,
    private readonly starters: ProcessCursor,
    lifecycles: readonly Lifecycle[],
    private readonly random: Random | undefined,
  ) {
    super(kernel, random !== undefined);
    this.holdBackKey = streamKey(kernel.setup.seed, Purpose.holdBack);
    this.reorders = reorders(kernel.setup);
    for (const lifecycle of lifecycles) this.scheduleLifecycle(lifecycle);
    // A process that is down from the beginning never starts.
    this.enqueueWhatIsDue();
  }

  releaseHeldBack(): void {
    for (const slot of this.heldBack) {
      this.kernel.links.words[slot + Slot.mark] = 0;
      this.schedule(slot);
    }
    this.heldBack = [];
  }

  arrived(slot: number): void {
    const { kernel } = this;
    const delay = kernel.delayOf(slot);
    if (delay) this.schedule(slot, toMicrosecond(kernel.clock.now() + delay));
    else if (this.reorders && this.holdsBackSlot(slot)) kernel.links.words[slot + Slot.mark] = this.heldBack.push(slot);
    else this.schedule(slot);
  }

  alarmSet(alarm: Alarm): void {
    const { rules, clock, host } = this.kernel;
    if (alarm.kind === "action") {
      const wait = rules.waitOf(alarm.process, host.steps);
      this.schedule(alarm, wait > 0 ? toMicrosecond(clock.now() + wait) : undefined);
      return;
    }
    this.schedule(alarm, toMicrosecond(alarm.due + (rules.lagOf(alarm.process, alarm.due * 1000) ?? 0)));
  }

  override leaving(slot: number): void {
    super.leaving(slot);
    if (this.heldBack.length === 0) return;
    const { links } = this.kernel;
    this.release(slot);
    for (let passed = slot; !links.isOldest(passed);) {
      passed = links.words[passed + Slot.older];
      if (!this.release(passed)) break;
    }
  }

  protected enqueue(task: Task): void {
    this.ready.push(task);
  }

  protected pick(): Task | undefined {
    const { ready, random } = this;
    if (ready.size === 0 || this.isRefillDue()) this.refill();
    if (ready.size === 0) return undefined;
    return ready.take(random && ready.size > 1 ? random.below(Math.min(ready.size, CHOICE)) : 0);
  }

  protected override holdsAnyBack(): boolean {
    return this.heldBack.length > 0;
  }

  protected holdsBack(process: number, port: number, link: number, place: number, isFurther: boolean): boolean {
    if (this.kernel.isFifo(process, port)) return false;
    return draw(this.holdBackKey, link, place) < (isFurther ? HELD_BACK.further : HELD_BACK.first);
  }

  private holdsBackSlot(slot: number): boolean {
    const { links } = this.kernel;
    const { words } = links;
    const isFurther = words[words[slot + Slot.older] + Slot.mark] > 0;
    const link = words[slot + Slot.link];
    return this.holdsBack(words[slot + Slot.process], words[slot + Slot.port], link, links.placeOf(slot), isFurther);
  }

  /** False if the message was not held back. */
  private release(slot: number): boolean {
    const { words } = this.kernel.links;
    const mark = words[slot + Slot.mark];
    if (mark === 0) return false;
    const last = this.heldBack.pop() as number;
    if (last !== slot) this.heldBack[mark - 1] = last;
    words[last + Slot.mark] = mark;
    words[slot + Slot.mark] = 0;
    this.schedule(slot);
    return true;
  }

  protected isRefillDue(): boolean {
    return this.kernel.host.steps - this.lastRefill > PATIENCE;
  }

  /** False if nothing is ready even so. */
  protected refill(): boolean {
    const { steps, router } = this.kernel.host;
    const { inbox } = router;
    this.lastRefill = steps;
    const isIdle = inbox.head === inbox.tail;
    if (isIdle && this.ready.size === 0 && this.heldBack.length > HELD_BACK_MOST) this.releaseHeldBack();
    if ((isIdle && this.ready.size === 0) || steps - this.lastStarted > START_PATIENCE) this.scheduleSomeStarts();
    this.enqueueWhatIsDue();
    return this.ready.size > 0;
  }

  private scheduleSomeStarts(): void {
    this.lastStarted = this.kernel.host.steps;
    for (let count = 0; count < START_BATCH;) {
      const process = this.starters.nextToStart();
      if (process < 0) break;
      const lag = this.kernel.rules.lagOf(process, -1) || undefined;
      this.schedule({ kind: "start", process, due: lag ?? 0, next: undefined }, lag);
      if (!lag) count++;
    }
  }
}
