import { type Alarm, Flag, type Kernel, type LinkAction, Slot } from "../kernel/index.js";
import type { Step, Transit } from "../model/index.js";
import { AsynchronousChooser, type Task } from "./asynchronous.js";
import { type Lifecycle, plannedLifecycles } from "./lifecycle.js";
import { TimerHeap } from "./timer-heap.js";

/** A step that has become possible. */
export interface Upcoming {
  readonly kind: "start" | "message" | "alarm" | "action";
  readonly process: number;
  /** The time from which it can happen. */
  readonly earliest: number;
  /** What the set-up's delays add to that, if they say. */
  readonly delay: number | undefined;
  /** The name of the alarm, or of the action. */
  readonly alarm?: string;
  readonly link?: number;
  readonly type?: string | undefined;
  readonly duplicated?: boolean;
  transit?(): Transit;
}

/** What a policy wants of a step. */
export interface Placing extends Pick<Step, "choices" | "cut"> {
  readonly due: number;
  /** Among the steps that are due, the lowest goes first. */
  readonly priority: number;
  readonly action?: LinkAction;
  /** Whether a message waits for the earlier ones even on a non-FIFO link. */
  readonly keepsOrder?: boolean;
  /** Whether it takes its turn without waiting until it is due. The clock then jumps, and all else is late. */
  readonly jumps?: boolean;
  /** Whether it is a fault or a long delay, from the end of which the horizon counts. */
  readonly disturbs?: boolean;
}

/** Makes the choices that the model leaves open. `cause` is the placing of the step that made this one possible. */
export type Policy = (step: Upcoming, cause: Placing | undefined) => Placing;

export const FIRST = -1;

/** Takes steps as a policy says. Time moves on only when nothing is due, so no step is later than its policy made it. */
export class PriorityChooser extends AsynchronousChooser {
  private readonly placings = new Map<Task, Placing>();
  private readonly ready = new TimerHeap<Task>();
  private latest: Placing | undefined;

  constructor(
    kernel: Kernel,
    private readonly policy: Policy,
  ) {
    super(kernel, true);
    const { initiators, network, faults } = kernel.setup;
    for (const lifecycle of plannedLifecycles(faults.crashes)) this.scheduleLifecycle(lifecycle);
    for (const process of initiators ?? network.ids.keys()) {
      const delay = kernel.rules.lagOf(process, -1);
      const placing = policy({ kind: "start", process, earliest: 0, delay }, undefined);
      this.place({ kind: "start", process, due: placing.due }, placing);
    }
  }

  /** Adds a crash or a restart. */
  override scheduleLifecycle(lifecycle: Lifecycle, priority = FIRST): void {
    this.place(lifecycle, { due: lifecycle.due, priority, disturbs: true });
  }

  arrived(slot: number): void {
    const { links } = this.kernel;
    // A message and its duplicate are both placed afresh, the older first.
    if (links.has(slot, Flag.duplicated)) this.placeMessage(links.words[slot + Slot.older]);
    this.placeMessage(slot);
  }

  alarmSet(alarm: Alarm): void {
    const { rules, clock, host } = this.kernel;
    const { kind, process, due, name } = alarm;
    const isAction = kind === "action";
    const delay = isAction ? rules.waitOf(process, host.steps) || undefined : rules.lagOf(process, due * 1000);
    this.place(
      alarm,
      this.policy({ kind, process, earliest: isAction ? clock.now() : due, delay, alarm: name }, this.latest),
    );
  }

  protected enqueue(task: Task): void {
    this.ready.add(this.placingOf(task).priority, task);
  }

  protected pick(): Task | undefined {
    this.enqueueWhatIsDue();
    if (!this.ready.hasDue()) return undefined;
    const task = this.ready.take();
    this.latest = this.placingOf(task);
    if (typeof task !== "number") this.placings.delete(task);
    return task;
  }

  protected override perform(task: Task): void {
    const { kernel } = this;
    const placing = this.latest as Placing;
    const alarm = typeof task !== "number" && task.kind === "alarm" && !task.gone ? task : undefined;
    if (alarm && placing.jumps) {
      kernel.clock.disturb(placing.due);
      kernel.clock.stopAt(placing.due);
    }
    let earliest = alarm && kernel.alarmBefore(alarm);
    if (!alarm || !earliest) {
      // A message may first make its receiver start, and then has its own turn again.
      const startsFirst = typeof task === "number" && kernel.obstacleTo(task) === "start";
      kernel.host.prepare(startsFirst ? {} : placing);
      super.perform(task);
      return;
    }
    for (let before: Alarm | undefined = earliest; before; before = kernel.alarmBefore(before)) earliest = before;
    kernel.host.prepare(this.placings.get(earliest) ?? {});
    kernel.host.fireAlarm(earliest, false);
    this.place(alarm, placing);
  }

  protected override actionOn(slot: number): LinkAction {
    return this.kernel.actionOn(slot, this.placingOf(slot).action);
  }

  protected override keepsOrder(slot: number): boolean {
    return this.placingOf(slot).keepsOrder === true;
  }

  protected override reschedule(): void {}

  private placeMessage(slot: number): void {
    const { kernel } = this;
    const { links } = kernel;
    const step: Upcoming = {
      kind: "message",
      process: links.words[slot + Slot.process],
      earliest: kernel.clock.now(),
      delay: kernel.delayOf(slot),
      link: links.words[slot + Slot.link],
      type: kernel.typeIn(slot),
      duplicated: links.has(slot, Flag.duplicated),
      transit: () => kernel.transitIn(slot),
    };
    this.place(slot, this.policy(step, this.latest));
  }

  private place(task: Task, placing: Placing): void {
    const { clock } = this.kernel;
    this.placings.set(task, placing);
    if (placing.disturbs) clock.disturb(placing.due);
    this.schedule(task, placing.due > clock.now() && !placing.jumps ? placing.due : undefined);
  }

  private placingOf(task: Task): Placing {
    return this.placings.get(task) as Placing;
  }
}
