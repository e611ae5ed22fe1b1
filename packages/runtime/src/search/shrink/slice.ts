import { type Algorithm, isFault, nameOf, type StepEvent } from "../../model/index.js";
import { causalPast, prerequisitesOf } from "../../recording/causality.js";
import { repeat, type Trial } from "../trial.js";
import { overdueIn } from "./measure.js";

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
  const stays = ({ kind, step, fate, sent }: StepEvent): boolean =>
    isFault(kind) || step.cut !== undefined || fate === "lost" || sent.some((each) => overdue.has(nameOf(each)));
  const ties = prerequisitesOf(trial.setup.network, events);
  const roots = new Set([...trial.visible, ...[...events.keys()].filter((at) => stays(events[at]))]);
  const attempt = (): Trial | undefined => {
    const past = causalPast(ties, [...roots]).map((at) => events[at]);
    const part = repeat(algorithm, trial, past);
    return `${part.result.problems}` === `${result.problems}` ? { ...part, whole: events } : undefined;
  };
  let best = attempt();
  if (!best) return trial;
  const optional = trial.visible.filter((at) => !stays(events[at]));
  for (const at of optional.reverse().slice(0, Math.min(MOST.tries, MOST.steps / events.length))) {
    roots.delete(at);
    const shorter = attempt();
    if (shorter) best = shorter;
    else roots.add(at);
  }
  return best;
}
