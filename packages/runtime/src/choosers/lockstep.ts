import { type Alarm, Flag, type Kernel, type Listener, Slot, Status } from "../kernel/index.js";
import { toMicrosecond } from "../model/index.js";
import { type Chooser, INEXACT_ROUND, type Pending, ROUND_HELD } from "./chooser.js";
import { type Lifecycle, performLifecycle } from "./lifecycle.js";
import type { ProcessCursor } from "./process-cursor.js";
import { TimerHeap } from "./timer-heap.js";

/**
 * Synchronous rounds. In each come crashes and restarts, then starts (round 0), then the previous round's messages
 * by port and send order, then alarms. The engine's barrier opens the next round once no block has work in this one.
 */
export class LockstepChooser implements Chooser, Listener {
  /** To the end of the round: how far the others had got would otherwise depend on the threads. */
  readonly outlastsFailure = true;
  private readonly lifecycles = new TimerHeap<Lifecycle>();
  private readonly alarms = new TimerHeap<Alarm>((alarm) => alarm.gone);
  private round = 0;
  /** How many rounds this block has opened. A message's mark is that count at its arrival. */
  private opened = 0;
  /** The links that have messages for this round, ascending, and how many of them are done. */
  private current = new Int32Array(0);
  private done = 0;
  private coming: number[] = [];
  /** Delays run in milliseconds, within the round of sending. */
  private delayedUntil = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly starters: ProcessCursor,
    lifecycles: readonly Lifecycle[],
  ) {
    kernel.listener = this;
    for (const lifecycle of lifecycles) this.lifecycles.add(Math.ceil(lifecycle.due), lifecycle);
  }

  advance(untilSteps: number): void {
    const { kernel } = this;
    const { host, clock } = kernel;
    // Whatever waits in the inbox was sent in the clock's round, so this block must catch up first.
    if (this.round !== clock.round) this.open();
    kernel.collect();
    while (host.steps < untilSteps) {
      host.time = this.round;
      const moved = this.step();
      host.time = undefined;
      if (!moved) break;
      kernel.collect();
    }
    if (this.delayedUntil > 0 && this.delayedUntil <= clock.now()) this.delayedUntil = 0;
  }

  pending(): Pending {
    const { host, clock } = this.kernel;
    const alarm = this.alarms.nextDue();
    const lifecycle = this.lifecycles.nextDue() ?? Infinity;
    const timer = alarm === undefined ? lifecycle : Math.min(alarm, INEXACT_ROUND, lifecycle);
    const next = this.coming.length > 0 ? this.round + 1 : timer;
    const nextRound = this.nextSlot() !== 0 || host.failures > 0 ? ROUND_HELD : next < clock.horizon ? next : Infinity;
    return { heldBack: false, wakeAt: this.delayedUntil || Infinity, nextRound };
  }

  arrived(slot: number): void {
    const { kernel, opened } = this;
    const { words } = kernel.links;
    const older = words[slot + Slot.older];
    // A duplicate travels with its original.
    const isDuplicate = kernel.links.has(slot, Flag.duplicated);
    if (older === slot || (!isDuplicate && words[older + Slot.mark] !== opened))
      this.coming.push(words[slot + Slot.link]);
    words[slot + Slot.mark] = isDuplicate ? words[older + Slot.mark] : opened;
    const delay = isDuplicate ? undefined : kernel.delayOf(slot);
    if (delay) this.delayedUntil = Math.max(this.delayedUntil, toMicrosecond(kernel.clock.now() + delay));
  }

  alarmSet(alarm: Alarm): void {
    this.alarms.add(alarm.due, alarm);
  }

  private open(): void {
    this.round = this.kernel.clock.round;
    if (this.coming.length === 0) return;
    this.current = Int32Array.from(this.coming).sort();
    this.coming.length = this.done = 0;
    this.opened = (this.opened + 1) | 0;
  }

  private step(): boolean {
    const { kernel, current, round } = this;
    const { host } = kernel;
    if (this.lifecycles.hasDue(round)) {
      const lifecycle = this.lifecycles.take();
      performLifecycle(kernel, lifecycle);
      if (lifecycle.next) this.lifecycles.add(Math.ceil(lifecycle.next.due), lifecycle.next);
      return true;
    }
    const starter = round === 0 ? this.starters.nextToStart() : -1;
    if (starter >= 0) {
      host.start(starter);
      return true;
    }
    const slot = this.nextSlot();
    if (slot !== 0) {
      if (kernel.rules.isHeld(current[this.done])) return false;
      kernel.settle(slot, kernel.actionOn(slot));
      return true;
    }
    if (!this.alarms.hasDue(round)) return false;
    const alarm = this.alarms.take();
    if (!this.hasFailed(alarm.process)) host.fireAlarm(alarm);
    return true;
  }

  /** This round's next message; 0 after the last. */
  private nextSlot(): number {
    const { links } = this.kernel;
    for (; this.done < this.current.length; this.done++) {
      const slot = links.oldest(this.current[this.done]);
      const isDue = slot !== 0 && links.words[slot + Slot.mark] !== this.opened;
      if (isDue && !this.hasFailed(links.words[slot + Slot.process])) return slot;
    }
    return 0;
  }

  private hasFailed(process: number): boolean {
    return (this.kernel.statusOf(process) & Status.failed) !== 0;
  }
}
