import type { Network, StepEvent } from "../model/index.js";
import { CausalHistory, type HistoryStep } from "./history.js";

interface Ties {
  readonly steps: readonly Pick<HistoryStep, "previous" | "cause">[];
}

/** What each event cannot be taken again without. That is more than its causes: to be dropped, a message has to be sent. */
export function prerequisitesOf(network: Network, events: readonly StepEvent[]): Ties {
  const history = new CausalHistory(network);
  const steps = events.map((event) => history.add(event));
  return {
    steps: steps.map(({ previous, subject }) => ({ previous, cause: history.messages[subject ?? -1]?.sentAt })),
  };
}

/** The positions, ascending, of a step, or of several, and of all that happened before. */
export function causalPast({ steps }: Ties, step: number | readonly number[]): number[] {
  const reached = new Uint8Array(steps.length);
  const past: number[] = [];
  for (const root of [step].flat()) reached[root] = 1;
  for (let at = reached.lastIndexOf(1); at >= 0; at--) {
    if (!reached[at]) continue;
    const { previous, cause } = steps[at];
    if (previous !== undefined) reached[previous] = 1;
    if (cause !== undefined) reached[cause] = 1;
    past.push(at);
  }
  return past.reverse();
}

/** By a process's index, how many of its steps are in a step's causal past. Those with none are left out. */
export type VectorClock = ReadonlyMap<number, number>;

/** Each step's clock, in the history's order. A clock is kept only while a message in flight carries it. */
export function* vectorClocks({ steps }: { readonly steps: readonly HistoryStep[] }): Generator<VectorClock> {
  const usesLeft = new Int32Array(steps.length);
  for (const { cause } of steps) if (cause !== undefined) usesLeft[cause]++;
  const carried = new Map<number, VectorClock>();
  const latest = new Map<number, VectorClock>();
  for (const [at, { event, ordinal, cause }] of steps.entries()) {
    const { process } = event.step;
    const clock = new Map(latest.get(process));
    if (cause !== undefined) {
      for (const [other, count] of carried.get(cause) ?? [])
        if (count > (clock.get(other) ?? 0)) clock.set(other, count);
      if (--usesLeft[cause] === 0) carried.delete(cause);
    }
    latest.set(process, clock.set(process, ordinal));
    if (usesLeft[at] > 0) carried.set(at, clock);
    yield clock;
  }
}
