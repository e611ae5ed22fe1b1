import { deadlineAfter, Rules } from "../../kernel/index.js";
import { type Algorithm, crashesIn, inputValues, nameOf, type StepEvent, sameValue } from "../../model/index.js";
import { type Budget, totalFaults } from "../budget.js";
import type { Trial } from "../trial.js";

/** What makes a failure hard to follow. */
export interface Measure {
  readonly n: number;
  readonly faults: Budget;
  readonly overtakes: number;
  readonly deliveries: number;
  readonly steps: number;
  /** How far the open inputs and the choices are from the first values. */
  readonly values: number;
}

/** Tells whether a step is a drop that one of the trial's partitions accounts for. */
export function partitionDrops({ setup }: Trial): (event: StepEvent) => boolean {
  const rules = new Rules(setup);
  return ({ kind, step: { process, port }, time }) =>
    kind === "drop" && rules.isPartitioned(process, port, { time: () => time });
}

/** The names of the messages that were in flight for longer than the algorithm allows for. */
export function overdueIn(algorithm: Algorithm, trial: Trial): Set<string> {
  const overdue = new Set<string>();
  if (algorithm.delayBound === undefined || trial.setup.rounds) return overdue;
  const deadlines = new Map<string, number>();
  let end = 0;
  for (const { kind, time, subject, sent } of trial.whole ?? trial.events) {
    const name = subject && kind !== "duplicate" ? nameOf(subject) : "";
    if (time > (deadlines.get(name) ?? Infinity)) overdue.add(name);
    deadlines.delete(name);
    for (const transit of sent) deadlines.set(nameOf(transit), deadlineAfter(algorithm, time));
    end = Math.max(end, time);
  }
  for (const [name, deadline] of deadlines) if (end > deadline) overdue.add(name);
  return overdue;
}

export function measure(algorithm: Algorithm, trial: Trial): Measure {
  const { setup, events } = trial;
  const count = (counts: (event: StepEvent) => boolean): number => events.filter(counts).length;
  const ofKind = (wanted: StepEvent["kind"]): number => count(({ kind }) => kind === wanted);
  const values = inputValues(algorithm);
  const inputs = (setup.openInputs ? (setup.inputs ?? []) : []).map((input) =>
    values.findIndex((value) => sameValue(value, input)),
  );
  return {
    n: setup.network.n,
    faults: {
      drops: ofKind("drop") - count(partitionDrops(trial)),
      duplicates: ofKind("duplicate"),
      crashes: count(({ step }) => crashesIn(step)),
      restarts: ofKind("restart"),
      partitions: setup.faults.partitions.length,
      overdue: overdueIn(algorithm, trial).size,
    },
    overtakes: count(({ overtake }) => overtake),
    deliveries: ofKind("deliver"),
    steps: events.length,
    values: [...inputs, ...events.flatMap(({ step }) => step.choices ?? [])].reduce(
      (sum, position) => sum + position,
      0,
    ),
  };
}

/** Negative if `one` is the simpler. */
export function compare(one: Measure, other: Measure): number {
  const byFaults = one.n - other.n || totalFaults(one.faults) - totalFaults(other.faults);
  const byLength = one.deliveries - other.deliveries || one.steps - other.steps;
  return byFaults || one.overtakes - other.overtakes || byLength || one.values - other.values;
}
