// A plan is an execution's choices, in a form that survives the removal of any of them: what it leaves unsaid happens
// promptly, in order and without a fault. So whatever is cut from a plan, the rest is an execution that the model allows.
import type { Algorithm } from "../../model/algorithm.js";
import { toMicrosecond } from "../../model/delay.js";
import { lastFaultTime } from "../../model/faults.js";
import type { Setup } from "../../model/setup.js";
import type { StepEvent, StepKind, Transit } from "../../model/step.js";
import { hashValue } from "../../model/value.js";
import { conduct, type Fate, type Policy, Task } from "../sample/conductor.js";
import { calmed, type Trial } from "../trial.js";
import { nameOf, overdueIn, partitionDrops } from "./measure.js";

export interface Choice {
  /** What it is about, in words that still fit when other steps come and go. */
  readonly subject: string;
  readonly kind: StepKind;
  readonly process: number;
  readonly time: number;
  readonly passes: boolean;
  /** Whether it may come later than the algorithm's bound on delays. */
  readonly overdue: boolean;
}

export interface Plan {
  readonly setup: Setup;
  /** In order. */
  readonly choices: readonly Choice[];
}

/** Names a message by its link, its content and how many like it were sent before. */
class Subjects {
  private readonly counts = new Map<string, number>();
  private readonly known = new Map<string, string>();

  of(transit: Transit): string {
    const name = nameOf(transit);
    let subject = this.known.get(name);
    if (subject === undefined) {
      const alike = `${transit.receiver} ${transit.port} ${hashValue(transit.message)}`;
      const count = this.counts.get(alike) ?? 0;
      subject = `${alike} ${count}`;
      this.counts.set(alike, count + 1);
      this.known.set(name, subject);
    }
    return subject;
  }
}

export function planOf(algorithm: Algorithm, trial: Trial): Plan {
  const subjects = new Subjects();
  const overdue = overdueIn(algorithm, trial);
  const severed = partitionDrops(trial);
  const unsettled = new Map<string, Transit>();
  const events = trial.whole ?? trial.events;
  const choices = events.map((event: StepEvent): Choice => {
    const { kind, subject, step, time } = event;
    for (const sent of event.sent) unsettled.set(subjects.of(sent), sent);
    if (subject && kind !== "duplicate") unsettled.delete(subjects.of(subject));
    return {
      subject: subject ? subjects.of(subject) : `${kind} ${step.process} ${event.alarm} ${kind === "alarm" && time}`,
      kind: severed(event) ? "deliver" : kind,
      process: step.process,
      time,
      passes: subject !== undefined && step.rank > 0,
      overdue: subject !== undefined && overdue.has(nameOf(subject)),
    };
  });
  // What was still in flight has to stay so until the end.
  const time = choices.reduce((latest, choice) => Math.max(latest, choice.time), 0);
  for (const [subject, transit] of time > 0 ? unsettled : []) {
    const process = transit.receiver;
    choices.push({ subject, kind: "deliver", process, time, passes: false, overdue: overdue.has(nameOf(transit)) });
  }
  return { setup: calmed(trial.setup), choices };
}

export function carryOut(algorithm: Algorithm, plan: Plan, maxSteps: number): Trial {
  return conduct(algorithm, plan.setup, new Follower(algorithm, plan), maxSteps);
}

class Follower implements Policy {
  calmFrom: number;
  private readonly subjects = new Subjects();
  /** The positions of the choices about each subject: a duplicated message has several. */
  private readonly positions = new Map<string, number[]>();
  private unplanned: number;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly plan: Plan,
  ) {
    this.calmFrom = lastFaultTime(plan.setup.faults);
    this.unplanned = plan.choices.length;
    for (const [at, { subject }] of plan.choices.entries()) {
      this.positions.set(subject, [...(this.positions.get(subject) ?? []), at]);
    }
  }

  place(task: Task): void {
    const { kind, process, transit, alarm } = task;
    const subject = transit ? this.subjects.of(transit) : `${kind} ${process} ${alarm?.name} ${!!alarm && alarm.due}`;
    const position = this.positions.get(subject)?.shift();
    const choice = position === undefined ? undefined : this.plan.choices[position];
    task.priority = position ?? this.unplanned++;
    task.passes = choice?.passes === true;
    if (!choice || alarm) return;
    const { delayBound } = this.algorithm;
    const bounded = delayBound !== undefined && !choice.overdue;
    const latest = bounded ? toMicrosecond(task.due + (task.duplicated ? 0 : delayBound)) : Infinity;
    const held = !bounded && choice.time > task.due;
    task.due = Math.min(Math.max(task.due, choice.time), latest);
    if (transit) task.fate = choice.kind as Fate;
    if (held || task.fate !== "deliver") this.calmFrom = Math.max(this.calmFrom, task.due);
  }

  interfere(event: StepEvent | undefined): readonly Task[] {
    if (event) return [];
    return this.plan.choices.flatMap(({ kind, process, time }, priority) => {
      if (kind !== "crash" && kind !== "restart") return [];
      this.calmFrom = Math.max(this.calmFrom, time);
      return Object.assign(new Task(kind, process, time), { priority });
    });
  }
}
