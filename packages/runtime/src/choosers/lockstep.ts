import { type Alarm, type Kernel, type Listener, Status } from "../kernel/index.js";
import { type Chooser, INEXACT_ROUND, type Pending, ROUND_HELD } from "./chooser.js";
import type { RoundPolicy } from "./interventions.js";
import { type Lifecycle, performLifecycle } from "./lifecycle.js";
import type { ProcessCursor } from "./process-cursor.js";
import { TimerHeap } from "./timer-heap.js";

/** The messages of this round, by receiver, port and send order, and those that are kept for the next. */
export interface RoundMessages {
  /** Makes those that were kept this round's. */
  open(): void;
  /** Takes in what steps have sent. */
  collect(): void;
  arrived?(slot: number): void;
  /** Takes steps until the host has taken `untilSteps` in all, or no more is possible. */
  deliver(untilSteps: number, round: number): void;
  /** Whether this round has any left. */
  remain(): boolean;
  areKept(): boolean;
  inFlight?(): number;
  giveUp?(): void;
  /** When the last delay runs out. Delays run in milliseconds, within the round of sending. */
  delayedUntil(): number;
}

/**
 * Synchronous rounds. In each come crashes and restarts, then starts (round 0), then the previous round's messages
 * by port and send order, then alarms, then each action that is enabled.
 * The engine's barrier opens the next round once no block has work in this one.
 */
export class LockstepChooser implements Chooser, Listener {
  /** To the end of the round: how far the others had got would otherwise depend on the threads. */
  readonly outlastsFailure = true;
  private readonly lifecycles = new TimerHeap<Lifecycle>();
  private readonly alarms = new TimerHeap<Alarm>((alarm) => alarm.gone);
  private readonly actions = new TimerHeap<Alarm>((action) => action.gone);
  private round = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly starters: ProcessCursor,
    lifecycles: readonly Lifecycle[],
    private readonly messages: RoundMessages,
    private readonly policy: RoundPolicy | undefined,
  ) {
    kernel.listener = this;
    for (const lifecycle of lifecycles) this.scheduleLifecycle(lifecycle);
  }

  scheduleLifecycle(lifecycle: Lifecycle): void {
    this.lifecycles.add(Math.ceil(lifecycle.due), lifecycle);
  }

  advance(untilSteps: number): void {
    const { kernel, messages } = this;
    const { host, clock } = kernel;
    // Whatever has yet to be collected was sent in the clock's round, so this block must catch up first.
    if (this.round !== clock.round) {
      this.round = clock.round;
      messages.open();
    }
    const { round } = this;
    messages.collect();
    while (host.steps < untilSteps && this.takeLifecycleStep(round)) messages.collect();
    messages.deliver(untilSteps, round);
    for (kernel.collectAlarms(); host.steps < untilSteps && !messages.remain();) {
      const alarm = this.takeDue(round);
      if (!alarm) break;
      if (host.status[alarm.process] & Status.failed) continue;
      host.time = round;
      if (this.policy) host.prepare(this.policy(alarm.process, round, false) ?? {});
      host.fireAlarm(alarm, true);
      kernel.collectAlarms();
    }
    messages.collect();
  }

  pending(): Pending {
    const { kernel, messages } = this;
    const alarm = this.alarms.nextDue();
    const lifecycle = this.lifecycles.nextDue() ?? Infinity;
    const other = Math.min(lifecycle, this.actions.nextDue() ?? Infinity);
    const timer = alarm === undefined ? other : Math.min(alarm, INEXACT_ROUND, other);
    const next = messages.areKept() ? this.round + 1 : timer;
    const isHeld = messages.remain() || kernel.host.failures > 0;
    const nextRound = isHeld ? ROUND_HELD : next < kernel.clock.horizon ? next : Infinity;
    return { heldBack: false, wakeAt: messages.delayedUntil(), nextRound };
  }

  giveUpMessages(): void {
    this.messages.giveUp?.();
  }

  inFlight(): number {
    return this.messages.inFlight?.() ?? 0;
  }

  arrived(slot: number): void {
    this.messages.arrived?.(slot);
  }

  alarmSet(alarm: Alarm): void {
    (alarm.kind === "alarm" ? this.alarms : this.actions).add(alarm.due, alarm);
  }

  private takeDue(round: number): Alarm | undefined {
    if (this.alarms.hasDue(round)) return this.alarms.take();
    return this.actions.hasDue(round) ? this.actions.take() : undefined;
  }

  private takeLifecycleStep(round: number): boolean {
    const { kernel, lifecycles } = this;
    const { host } = kernel;
    if (lifecycles.hasDue(round)) {
      const lifecycle = lifecycles.take();
      host.time = round;
      performLifecycle(kernel, lifecycle);
      host.time = undefined;
      if (lifecycle.next) this.scheduleLifecycle(lifecycle.next);
      return true;
    }
    const starter = round === 0 ? this.starters.nextToStart() : -1;
    if (starter < 0) return false;
    host.time = round;
    if (this.policy) host.prepare(this.policy(starter, round, false) ?? {});
    host.start(starter);
    return true;
  }
}
