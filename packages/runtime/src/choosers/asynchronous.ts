import { type Alarm, Flag, type Kernel, type LinkAction, type Listener, Slot } from "../kernel/index.js";
import { entryOf, quadraticSteps } from "../model/index.js";
import type { Chooser, Pending } from "./chooser.js";
import { type Lifecycle, performLifecycle } from "./lifecycle.js";
import { TimerHeap } from "./timer-heap.js";

/** A step that is to come. A message is the number of its slot. */
export type Task = number | Alarm | Lifecycle;

/** Keeps each step until it is due and the kernel allows it. A subclass says when it is due, and which goes first. */
export abstract class AsynchronousChooser implements Chooser, Listener {
  private readonly timers = new TimerHeap<Task>((task) => this.discards(task));
  /** By held link, the messages that are due. */
  private readonly held = new Map<number, number[]>();

  /** How many steps a virtual clock may stand for, where there may be a timer or a horizon to reach. */
  private readonly patience: { readonly first: number; readonly later: number } | undefined;
  /** The time at which it stands, and the step at which it is moved on. */
  private standing = { time: -1, until: 0 };

  constructor(
    protected readonly kernel: Kernel,
    virtualTime: boolean,
  ) {
    const { n, edges } = kernel.setup.network;
    const { alarm, actions, problem } = kernel.host.algorithm;
    const needsMoving =
      virtualTime && (kernel.clock.horizon < Infinity || alarm !== undefined || actions !== undefined);
    const first = problem.standingSteps?.(n) ?? quadraticSteps(kernel.setup.network);
    this.patience = needsMoving ? { first, later: 16 * (n + edges) } : undefined;
    kernel.listener = this;
  }

  abstract arrived(slot: number): void;
  abstract alarmSet(alarm: Alarm): void;
  /** Is given each task once it is due. */
  protected abstract enqueue(task: Task): void;
  /** Takes one of those out; undefined if there is none. */
  protected abstract pick(): Task | undefined;

  advance(untilSteps: number): void {
    const { kernel } = this;
    const { host } = kernel;
    kernel.collect();
    if (this.isPastHorizon()) return;
    while (host.steps < untilSteps && host.failures === 0) {
      if (this.patience && !this.keepTimeMoving(this.patience)) return;
      const task = this.pick();
      if (task === undefined) return;
      this.perform(task);
      kernel.collect();
    }
  }

  pending(): Pending {
    const goesOn = !this.isPastHorizon();
    const due = goesOn ? this.timers.nextDue() : undefined;
    const wakeAt = due === undefined ? Infinity : Math.min(due, this.kernel.clock.horizon);
    return { heldBack: goesOn && this.holdsAnyBack(), wakeAt, nextRound: Infinity };
  }

  leaving(slot: number): void {
    const { links } = this.kernel;
    const next = links.isOldest(slot) ? links.after(slot) : 0;
    if (next === 0 || !links.has(next, Flag.blocked)) return;
    links.set(next, Flag.blocked, false);
    this.schedule(next);
  }

  released(link: number): void {
    for (const slot of this.held.get(link) ?? []) this.schedule(slot);
    this.held.delete(link);
  }

  /** Without a time, the task is due now. */
  protected schedule(task: Task, due?: number): void {
    if (typeof task === "number") this.kernel.links.set(task, Flag.queued, true);
    if (due === undefined) this.enqueue(task);
    else this.timers.add(due, task);
  }

  protected enqueueWhatIsDue(): void {
    if (!this.timers.hasDue()) return;
    for (const now = this.kernel.clock.now(); this.timers.hasDue(now);) this.enqueue(this.timers.take());
  }

  /** What is done with a message whose turn has come. */
  protected actionOn(slot: number): LinkAction {
    return this.kernel.actionOn(slot);
  }

  protected holdsAnyBack(): boolean {
    return false;
  }

  /** Whether the message is to wait for the earlier ones of its link, although it need not. */
  protected keepsOrder(_slot: number): boolean {
    return false;
  }

  /** Schedules a message again, which is still in flight after its turn. */
  protected reschedule(slot: number): void {
    this.schedule(slot);
  }

  protected scheduleLifecycle(lifecycle: Lifecycle): void {
    this.schedule(lifecycle, lifecycle.due);
  }

  protected isPastHorizon(): boolean {
    const { clock } = this.kernel;
    return clock.horizon < Infinity && clock.now() >= clock.horizon;
  }

  /** A loop that takes no time must not keep a run from its timers, or from its horizon. False once that has come. */
  private keepTimeMoving({ first, later }: { readonly first: number; readonly later: number }): boolean {
    const { clock, host } = this.kernel;
    if (clock.now() !== this.standing.time) this.standing = { time: clock.now(), until: host.steps + first };
    if (host.steps < this.standing.until) return true;
    this.enqueueWhatIsDue();
    const next = Math.min(this.timers.nextDue() ?? Infinity, clock.horizon);
    if (next < Infinity) clock.stopAt(next);
    this.enqueueWhatIsDue();
    // What the last timer disturbs has the full time to settle.
    this.standing = { time: clock.now(), until: host.steps + (this.timers.hasDue(clock.horizon) ? later : first) };
    return !this.isPastHorizon();
  }

  /** Lets go of a task that was cancelled, or that the controller has dealt with. */
  private discards(task: Task): boolean {
    if (typeof task !== "number") return "gone" in task && task.gone;
    const gone = this.kernel.links.has(task, Flag.gone);
    if (gone) this.kernel.links.free(task);
    return gone;
  }

  protected perform(task: Task): void {
    if (this.discards(task)) return;
    if (typeof task === "number") this.offer(task);
    else if ("gone" in task) this.kernel.host.fireAlarm(task, true);
    else {
      performLifecycle(this.kernel, task);
      if (task.next) this.scheduleLifecycle(task.next);
    }
  }

  private offer(slot: number): void {
    const { kernel } = this;
    const { links } = kernel;
    const link = links.words[slot + Slot.link];
    if (kernel.rules.isHeld(link)) {
      entryOf(this.held, link, () => []).push(slot);
      return;
    }
    const obstacle = kernel.obstacleTo(slot);
    links.set(slot, Flag.queued, false);
    if (obstacle === "earlier message" || (this.keepsOrder(slot) && !links.isOldest(slot))) {
      links.set(slot, Flag.blocked, true);
    } else if (obstacle === "start") {
      kernel.host.start(links.words[slot + Slot.process]);
      this.schedule(slot);
    } else {
      const action = this.actionOn(slot);
      kernel.settle(slot, action);
      if (action === "duplicate") this.reschedule(slot);
    }
  }
}
