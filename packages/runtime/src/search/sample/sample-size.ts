import type { Findings } from "../batch.js";

/** Some ten seconds of one core, for a protocol such as Raft. */
const STEPS = 1_500_000;
/** A sample also ends once so small a share of so many runs in a row has been new executions. */
const EXHAUSTED = { runs: 2000, share: 0.02 };

/** Tells when a default sample has gone on long enough. It goes by counts, so that a seed always gives the same result. */
export class SampleSize {
  private steps = 0;
  private readonly seen = new Set<number>();
  private since = { runs: 0, seen: 0 };
  private isExhausted = false;

  /** Each batch's findings, in order. */
  add({ steps, executions = [] }: Findings): void {
    this.steps += steps;
    for (const execution of executions) this.seen.add(execution);
    this.since.runs += executions.length;
    if (this.since.runs < EXHAUSTED.runs) return;
    this.isExhausted = this.seen.size - this.since.seen < EXHAUSTED.share * this.since.runs;
    this.since = { runs: 0, seen: this.seen.size };
  }

  get isReached(): boolean {
    return this.steps >= STEPS || this.isExhausted;
  }
}
