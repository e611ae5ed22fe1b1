import type { Algorithm } from "../../model/algorithm.js";
import type { StepEvent } from "../../model/step.js";
import { changesOutputs, repeat, type Trial } from "../trial.js";
import { nameOf, overdueIn } from "./measure.js";

/** Each try takes all the steps again, so a long trial gets fewer. */
const MOST = { tries: 32, steps: 50_000 };

/**
 * Of a failure in mid-run, only the steps that lead to it: each process stops after the last one that matters.
 * Faults always stay, since without them the steps that remain might tell of a failure that cannot happen.
 */
export function slice(algorithm: Algorithm, trial: Trial): Trial {
  const { events, result } = trial;
  if (trial.whole || result.ending !== "cut" || trial.setup.rounds) return trial;
  const overdue = overdueIn(algorithm, trial);
  const isFault = ({ kind, fate, sent }: StepEvent): boolean =>
    !["start", "deliver", "alarm"].includes(kind) || fate === "lost" || sent.some((each) => overdue.has(nameOf(each)));
  const roots = new Set(events.filter((event) => event.failed || changesOutputs(event) || isFault(event)));
  const attempt = (): Trial | undefined => {
    const part = repeat(algorithm, trial, pastOf(events, roots));
    return `${part.result.problems}` === `${result.problems}` ? { ...part, whole: events } : undefined;
  };
  let best = attempt();
  if (!best) return trial;
  const optional = [...roots].filter((event) => !isFault(event));
  for (const event of optional.reverse().slice(0, Math.min(MOST.tries, MOST.steps / events.length))) {
    roots.delete(event);
    const shorter = attempt();
    if (shorter) best = shorter;
    else roots.add(event);
  }
  return best;
}

/** The roots, and all that happened before them. */
function pastOf(events: readonly StepEvent[], roots: ReadonlySet<StepEvent>): StepEvent[] {
  const processes = new Set<number>();
  const messages = new Set<string>();
  const needed = (event: StepEvent): boolean => {
    const { step, subject, sent } = event;
    if (!roots.has(event) && !processes.has(step.process) && !sent.some((each) => messages.has(nameOf(each))))
      return false;
    processes.add(step.process);
    if (subject) messages.add(nameOf(subject));
    return true;
  };
  return events.toReversed().filter(needed).reverse();
}
