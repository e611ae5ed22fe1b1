import { TimerHeap } from "../../choosers/timer-heap.js";
import type { Alarm } from "../../kernel/alarms.js";
import { type Addressed, Rules } from "../../kernel/rules.js";
import type { Algorithm } from "../../model/algorithm.js";
import type { Setup } from "../../model/setup.js";
import type { Step, StepEvent, Transit } from "../../model/step.js";
import { Attempt, type Trial } from "../trial.js";

export type Fate = "deliver" | "drop" | "duplicate";

/** A step that is to come. A policy says when. */
export class Task implements Addressed {
  port = 0;
  link = -1;
  sequence = 0;
  duplicated = false;
  transit: Transit | undefined = undefined;
  /** Among the tasks that are due, the lowest goes first. */
  priority = 0;
  /** Whether it may pass earlier messages, where its link allows that. */
  passes = true;
  fate: Fate = "deliver";
  /** Whether it is due, and waits for the messages ahead of it. */
  blocked = false;

  constructor(
    readonly kind: "start" | "message" | "alarm" | "crash" | "restart",
    readonly process: number,
    public due: number,
    readonly alarm?: Readonly<Alarm>,
  ) {}

  get gone(): boolean {
    return this.alarm?.gone === true;
  }
}

/** Makes the choices that the model leaves open. */
export interface Policy {
  /** When the last fault so far ends: the horizon counts from here. */
  readonly calmFrom: number;
  /** Sets a new task's priority and fate, and may put off its time. `cause` is the task whose step made it. */
  place(task: Task, cause: Task | undefined, rules: Rules): void;
  /** The crashes and restarts to add after a step, or before the first. */
  interfere(event: StepEvent | undefined): readonly Task[];
}

/** Runs an execution in the order that `policy` chooses, until it ends, breaks safety or has taken `maxSteps`. */
export function conduct(algorithm: Algorithm, setup: Setup, policy: Policy, maxSteps: number): Trial {
  return new Conductor(algorithm, setup, policy).run(maxSteps);
}

class Conductor {
  private readonly attempt: Attempt;
  private readonly rules: Rules;
  private readonly horizon: number;
  private readonly future = new TimerHeap<Task>();
  private readonly ready = new TimerHeap<Task>();
  /** The messages in flight by link, oldest first. */
  private readonly links: Task[][] = [];
  /** The messages that wait for their receiver to start. */
  private readonly early = new Map<number, Task[]>();
  private readonly alarms: (readonly Readonly<Alarm>[])[] = [];
  private now = 0;

  constructor(
    algorithm: Algorithm,
    private readonly setup: Setup,
    private readonly policy: Policy,
  ) {
    this.attempt = new Attempt(algorithm, setup);
    this.rules = new Rules(setup);
    this.horizon = algorithm.problem.horizon ?? Infinity;
  }

  run(maxSteps: number): Trial {
    const { attempt, policy, setup } = this;
    for (const task of policy.interfere(undefined)) this.schedule(task);
    for (const process of setup.initiators ?? setup.network.ids.keys()) this.add(new Task("start", process, 0));
    while (attempt.events.length < maxSteps) {
      const task = this.next();
      if (!task) {
        attempt.simulation.expire();
        break;
      }
      const step = this.stepFor(task);
      if (!step) continue;
      attempt.simulation.take(step);
      if (attempt.broke()) break;
      this.follow(task, attempt.events[attempt.events.length - 1]);
    }
    return attempt.trial();
  }

  /** Time moves on only when nothing is due, so no task is ever later than its policy made it. */
  private next(): Task | undefined {
    const { future, ready } = this;
    if (ready.nextDue() === undefined) {
      this.now = future.nextDue() ?? Infinity;
      if (this.now >= this.policy.calmFrom + this.horizon) return undefined;
      for (let task = future.takeDue(this.now); task; task = future.takeDue(this.now)) ready.add(task.priority, task);
    }
    return ready.takeDue(Infinity);
  }

  /** Undefined where the task has to wait, or has lost its point. */
  private stepFor(task: Task): Step | undefined {
    const { simulation } = this.attempt;
    const { kind, process, port, alarm } = task;
    const time = this.now;
    if (kind !== "message") {
      const step = { kind, process, port, rank: alarm ? simulation.alarms(process).indexOf(alarm) : 0, time };
      return simulation.allows(step) ? step : undefined;
    }
    const rank = this.links[task.link].indexOf(task);
    task.blocked = rank > 0 && (!task.passes || this.rules.isFifo(process, port));
    if (task.blocked) return undefined;
    const fate = this.rules.fateOf(task, () => time);
    const step = { kind: fate === "deliver" ? task.fate : fate, process, port, rank, time };
    if (simulation.allows(step)) return step;
    const early = this.early.get(process) ?? [];
    this.early.set(process, early);
    early.push(task);
    return undefined;
  }

  private follow(task: Task, event: StepEvent): void {
    const { process, rank } = event.step;
    if (task.transit) {
      const link = this.links[task.link];
      if (event.kind === "duplicate") {
        const copies = [this.taskOf(task.transit), this.taskOf(task.transit)];
        link.splice(rank, 1, ...copies);
        for (const copy of copies) this.add(Object.assign(copy, { duplicated: true }), task);
      } else if (rank === 0) link.shift();
      else link.splice(rank, 1);
      if (link[0]?.blocked) {
        link[0].blocked = false;
        this.schedule(link[0]);
      }
    } else {
      for (const waiting of this.early.get(process) ?? []) this.schedule(waiting);
      this.early.delete(process);
    }
    for (const transit of event.sent) {
      const sent = this.taskOf(transit);
      this.links[sent.link] ??= [];
      this.links[sent.link].push(sent);
      this.add(sent, task);
    }
    const alarms = this.attempt.simulation.alarms(process);
    for (const alarm of alarms) {
      if (!this.alarms[process]?.includes(alarm)) this.add(new Task("alarm", process, alarm.due, alarm), task);
    }
    this.alarms[process] = alarms;
    for (const fault of this.policy.interfere(event)) this.schedule(fault);
  }

  private taskOf(transit: Transit): Task {
    const task = new Task("message", transit.receiver, this.now);
    task.port = transit.port;
    task.link = this.setup.network.link(transit.receiver, transit.port);
    task.sequence = transit.sequence;
    task.transit = transit;
    return task;
  }

  private add(task: Task, cause?: Task): void {
    this.policy.place(task, cause, this.rules);
    this.schedule(task);
  }

  private schedule(task: Task): void {
    if (task.due > this.now) this.future.add(task.due, task);
    else this.ready.add(task.priority, task);
  }
}
