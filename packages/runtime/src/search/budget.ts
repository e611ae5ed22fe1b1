import { type Algorithm, demand } from "../model/index.js";

/** How many faults of each kind a search may put into one execution, wherever it likes. */
export interface Budget {
  readonly drops: number;
  readonly duplicates: number;
  readonly crashes: number;
  readonly restarts: number;
  /** Each lasts for a while, and heals. */
  readonly partitions: number;
  /** Messages that take longer than the algorithm's `delayBound`. */
  readonly overdue: number;
}

export const NO_FAULTS: Budget = { drops: 0, duplicates: 0, crashes: 0, restarts: 0, partitions: 0, overdue: 0 };

export function resolveBudget({ name, delayBound }: Algorithm, given: Partial<Budget> = {}): Budget {
  const budget = { ...NO_FAULTS };
  for (const [kind, count = 0] of Object.entries(given)) {
    demand(kind in budget, `A budget has ${Object.keys(budget).join(", ")}, but no ${kind}.`);
    demand(
      Number.isSafeInteger(count) && count >= 0,
      `The budget of ${kind} must be a whole number of at least 0, not ${count}.`,
    );
    budget[kind as keyof Budget] = count;
  }
  demand(
    budget.restarts === 0 || budget.crashes > 0,
    "Only a crashed process can restart, so a budget of restarts needs one of crashes too: add --max-crashes.",
  );
  demand(
    budget.overdue === 0 || delayBound !== undefined,
    `${name} declares no delayBound, so no message can be overdue: each may take any time already.`,
  );
  return budget;
}

export function totalFaults(budget: Budget): number {
  return Object.values(budget).reduce((sum, count) => sum + count);
}
