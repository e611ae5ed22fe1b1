import { type Effect, type Observer, Paged } from "../kernel/index.js";
import { type Algorithm, entryOf, type Message, type PhaseCount, type StepKind } from "../model/index.js";

type Counter = { phase: number; survivors: number; messages: number };

/** Counts survivors and election messages by phase. */
export class PhaseCounter implements Observer {
  private readonly counters = new Map<number, Counter>();
  private readonly phases: Paged<number>;
  private process = 0;

  constructor(
    private readonly algorithm: Algorithm,
    n: number,
  ) {
    this.phases = new Paged(n);
  }

  counts(): PhaseCount[] {
    return [...this.counters.values()];
  }

  begin(_kind: StepKind, process: number): void {
    this.process = process;
  }

  subject(): void {}

  sent(_port: number, message: Message): void {
    if (this.algorithm.problem.announcement?.includes(message.type)) return;
    const phase = this.algorithm.phaseOf?.(message) ?? this.phases.get(this.process);
    if (phase !== undefined) counterOf(this.counters, phase).messages++;
  }

  effect(effect: Effect): void {
    if (effect.kind !== "phase" || effect.phase === this.phases.get(this.process)) return;
    this.phases.set(this.process, effect.phase);
    counterOf(this.counters, effect.phase).survivors++;
  }

  end(): void {}
}

function counterOf(counters: Map<number, Counter>, phase: number): Counter {
  return entryOf(counters, phase, () => ({ phase, survivors: 0, messages: 0 }));
}

export function mergePhases(counts: readonly PhaseCount[]): PhaseCount[] {
  const merged = new Map<number, Counter>();
  for (const { phase, survivors, messages } of counts) {
    counterOf(merged, phase).survivors += survivors;
    counterOf(merged, phase).messages += messages;
  }
  return [...merged.values()].sort((one, other) => one.phase - other.phase);
}
