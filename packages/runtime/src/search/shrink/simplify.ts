import type { Plan, PlannedStep } from "./plan.js";

/** Tries a plan, and says whether it is to be kept. */
type Keeps = (plan: Plan) => boolean;

interface Edit {
  applies(step: PlannedStep): boolean;
  /** Undefined to remove it. */
  simpler(step: PlannedStep): PlannedStep | undefined;
}

const EDITS: readonly Edit[] = [
  { applies: ({ kind }) => kind === "crash" || kind === "restart", simpler: () => undefined },
  {
    applies: ({ kind }) => kind === "drop" || kind === "duplicate",
    simpler: (step) => ({ ...step, kind: "deliver" }),
  },
  { applies: ({ cut }) => cut !== undefined, simpler: (step) => ({ ...step, cut: undefined }) },
  { applies: ({ overdue }) => overdue, simpler: (step) => ({ ...step, overdue: false }) },
  { applies: ({ passes }) => passes, simpler: (step) => ({ ...step, passes: false }) },
  { applies: ({ choices = [] }) => choices.some(Boolean), simpler: (step) => ({ ...step, choices: undefined }) },
  { applies: () => true, simpler: () => undefined },
];

/** Takes out partitions, other faults, overtakes, choices and then any step: all at once, then by halves, down to single ones. */
export function simplify(first: Plan, keeps: Keeps, goesOn: () => boolean): void {
  let plan = first;
  const offer = (candidate: Plan): boolean => {
    const kept = keeps(candidate);
    if (kept) plan = candidate;
    return kept;
  };
  for (const partition of first.setup.faults.partitions) {
    const { setup } = plan;
    const partitions = setup.faults.partitions.filter((each) => each !== partition);
    offer({ ...plan, setup: { ...setup, faults: { ...setup.faults, partitions } } });
  }
  for (const { applies, simpler } of EDITS) {
    let open = plan.steps.filter(applies);
    for (let size = open.length; size > 0; size = size > 1 ? Math.ceil(size / 2) : 0) {
      const needed: PlannedStep[][] = [];
      for (let end = open.length; end > 0 && goesOn(); end -= size) {
        const part = new Set(open.slice(Math.max(0, end - size), end));
        const steps = plan.steps.flatMap((step) => (part.has(step) ? (simpler(step) ?? []) : step));
        if (!offer({ ...plan, steps })) needed.push([...part]);
      }
      open = needed.reverse().flat();
    }
  }
}
