// A plan is an execution's steps, in a form that survives the removal of any of them: what it leaves unsaid happens
// promptly, in order and without a fault. So whatever is cut from a plan, the rest is an execution that the model allows.

import type { Policy, PriorityChooser } from "../../choosers/by-priority.js";
import { deadlineAfter, type LinkAction } from "../../kernel/index.js";
import type { Algorithm, Setup, Step, StepEvent, StepKind, Transit } from "../../model/index.js";
import { alarmsMayBeLate, entryOf, hashValue, nameOf, toMicrosecond } from "../../model/index.js";
import { Attempt, calmed, type Trial } from "../trial.js";
import { overdueIn, partitionDrops } from "./measure.js";

export interface PlannedStep extends Pick<Step, "choices" | "cut"> {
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
  readonly steps: readonly PlannedStep[];
  /** Where alarms may be late: the time until which one that the steps do not mention stays silent. */
  readonly silentUntil: number;
}

/** Names a message by its link, its content and how many like it were sent before. */
class Subjects {
  private readonly counts = new Map<string, number>();
  private readonly known = new Map<string, string>();

  of(transit: Transit): string {
    return entryOf(this.known, nameOf(transit), () => {
      const alike = `${transit.receiver} ${transit.port} ${hashValue(transit.message)}`;
      const count = this.counts.get(alike) ?? 0;
      this.counts.set(alike, count + 1);
      return `${alike} ${count}`;
    });
  }
}

export function planOf(algorithm: Algorithm, trial: Trial): Plan {
  const subjects = new Subjects();
  const overdue = overdueIn(algorithm, trial);
  const severed = partitionDrops(trial);
  const unsettled = new Map<string, Transit>();
  const events = trial.whole ?? trial.events;
  const steps = events.map((event: StepEvent): PlannedStep => {
    const { kind, subject, step, time } = event;
    for (const sent of event.sent) unsettled.set(subjects.of(sent), sent);
    if (subject && kind !== "duplicate") unsettled.delete(subjects.of(subject));
    return {
      subject: subject ? subjects.of(subject) : `${kind} ${step.process} ${event.alarm ?? event.action}`,
      choices: step.choices,
      cut: step.cut,
      kind: severed(event) ? "deliver" : kind,
      process: step.process,
      time,
      passes: subject !== undefined && step.rank > 0,
      overdue: subject !== undefined && overdue.has(nameOf(subject)),
    };
  });
  // What was still in flight has to stay so until the end.
  const time = steps.reduce((latest, step) => Math.max(latest, step.time), 0);
  for (const [subject, transit] of time > 0 ? unsettled : []) {
    const process = transit.receiver;
    steps.push({ subject, kind: "deliver", process, time, passes: false, overdue: overdue.has(nameOf(transit)) });
  }
  return { setup: calmed(trial.setup, trial.timed), steps, silentUntil: trial.result.ending === "cut" ? time : 0 };
}

export function carryOut(algorithm: Algorithm, plan: Plan, maxSteps: number): Trial {
  const attempt = new Attempt(algorithm, plan.setup, { policy: following(algorithm, plan) });
  const chooser = attempt.simulation.block.chooser as PriorityChooser;
  attempt.simulation.block.host.choices.firstByDefault = true;
  for (const [priority, { kind, process, time }] of plan.steps.entries()) {
    if (kind === "crash" || kind === "restart") chooser.scheduleLifecycle({ kind, process, due: time }, priority);
  }
  while (attempt.events.length < maxSteps && attempt.step());
  return attempt.trial();
}

function following(algorithm: Algorithm, { steps, setup, silentUntil }: Plan): Policy {
  const subjects = new Subjects();
  /** The positions of the steps about each subject: a duplicated message has several, and so may an alarm or an action. */
  const positions = new Map<string, number[]>();
  for (const [at, { subject }] of steps.entries()) entryOf(positions, subject, () => []).push(at);
  const late = alarmsMayBeLate(algorithm, setup);
  let unplanned = steps.length;
  return ({ kind, process, earliest, delay, alarm, duplicated, transit }, cause) => {
    const soonest = toMicrosecond(earliest + (duplicated ? 0 : (delay ?? 0)));
    const planned = positions.get(transit ? subjects.of(transit()) : `${kind} ${process} ${alarm}`);
    // One that is cancelled leaves its place to the next of its name.
    const isOwn = (at: number): boolean =>
      (at > (cause?.priority ?? -1) || (kind === "alarm" && !late)) &&
      (kind === "alarm" && !late ? steps[at].time === soonest : steps[at].time >= earliest);
    const position = kind === "alarm" || kind === "action" ? planned?.find(isOwn) : planned?.shift();
    const step = position === undefined ? undefined : steps[position];
    const { choices, cut } = step ?? {};
    const placing = { due: soonest, priority: position ?? unplanned++, keepsOrder: !step?.passes, choices, cut };
    if (kind === "alarm") {
      const due = late ? Math.max(soonest, step?.time ?? silentUntil) : soonest;
      return { ...placing, due, disturbs: due > soonest || cut !== undefined };
    }
    if (!step) return placing;
    const bounded = algorithm.delayBound !== undefined && !step.overdue && kind !== "action";
    const latest = !bounded ? Infinity : duplicated ? earliest : deadlineAfter(algorithm, earliest);
    // A delay that was given is kept to.
    const due = delay === undefined ? Math.min(Math.max(earliest, step.time), latest) : soonest;
    const action = transit ? (step.kind as LinkAction) : "deliver";
    return {
      ...placing,
      due,
      action,
      disturbs: (!bounded && due > soonest) || action !== "deliver" || cut !== undefined,
    };
  };
}
