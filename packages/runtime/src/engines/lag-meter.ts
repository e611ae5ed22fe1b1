import type { Clock } from "../kernel/index.js";

/** Measures how far a block falls behind real time: the longest that it has work to do without catching up. */
export class LagMeter {
  behindMs = 0;
  /** Since when it has had work or, while it has none, when a timer gives it some. */
  private since = Infinity;

  constructor(private readonly clock: Clock) {}

  /** Before some steps. */
  begin(): void {
    this.since = Math.min(this.since, this.clock.now());
  }

  /** Once no step is left to take. */
  caughtUp(wakeAt: number): void {
    this.behindMs = Math.max(this.behindMs, this.clock.now() - this.since);
    this.since = wakeAt;
  }
}
