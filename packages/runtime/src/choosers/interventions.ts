// In rounds there is no order to choose. What is left open are faults, and the answers to `self.choose`.
import type { LinkAction } from "../kernel/index.js";
import { type Cut, isFault, type Step } from "../model/index.js";
import type { Lifecycle } from "./lifecycle.js";

export interface Interference extends Pick<Step, "choices" | "cut"> {
  readonly action?: LinkAction | undefined;
}

/** Is asked before each start, message, alarm and action. */
export type RoundPolicy = (process: number, round: number, isMessage: boolean) => Interference | undefined;

/** What was done to one step of a synchronous execution, in a form that survives the removal of the others. */
export interface Intervention extends Pick<Step, "kind" | "process" | "choices" | "cut"> {
  readonly round: number;
  /** The process's starts, messages, alarms and actions before it in the round. */
  readonly ordinal: number;
}

const AFTER_THE_STEP: Cut = { send: 2 ** 22, ports: [] };

/** Each process's steps must come in order, with their rounds. */
export function interventionsIn(steps: Iterable<Step>): Intervention[] {
  const all: Intervention[] = [];
  const latest = new Map<number, Intervention>();
  for (const { kind, process, choices, cut, time: round = 0 } of steps) {
    const last = latest.get(process);
    const previous = last?.round === round ? last : undefined;
    const step = { kind, process, choices, cut, round, ordinal: previous ? previous.ordinal + 1 : 0 };
    if (kind === "crash" && previous) all.push({ ...previous, cut: AFTER_THE_STEP });
    else if (kind === "restart" && previous) all.push({ ...step, round: round + 1 });
    else if (isFault(kind) || choices || cut) all.push(step);
    if (kind !== "crash" && kind !== "restart") latest.set(process, step);
  }
  return all;
}

export function policyOf(interventions: readonly Intervention[]): RoundPolicy {
  const bySubject = new Map<string, Interference>();
  for (const { kind, process, round, ordinal, choices, cut } of interventions) {
    const action = kind === "drop" || kind === "duplicate" ? kind : undefined;
    if (kind !== "crash" && kind !== "restart")
      bySubject.set(`${process} ${round} ${ordinal}`, { action, choices, cut });
  }
  const latest = new Map<number, { readonly round: number; readonly ordinal: number }>();
  return (process, round) => {
    const last = latest.get(process);
    const ordinal = last?.round === round ? last.ordinal + 1 : 0;
    latest.set(process, { round, ordinal });
    return bySubject.get(`${process} ${round} ${ordinal}`);
  };
}

export function lifecyclesIn(interventions: readonly Intervention[]): Lifecycle[] {
  return interventions.flatMap(({ kind, process, round }) =>
    kind === "crash" || kind === "restart" ? { kind, process, due: round } : [],
  );
}
