import { blameMemory, realTime } from "../../kernel/index.js";
import { MemoryGauge } from "../../workers/machine.js";
import type { Block } from "../block.js";
import { limitReached } from "../limits.js";
import type { SharedCounters } from "./shared-counters.js";

/** An audit costs a thread that seldom runs more than its steps do. So it waits for the first of these. */
const DUE = { steps: 1024, workMs: 10, ms: 1000 };
/** Counts taken at different times can add up to more than were ever in flight, which only a limit this high forgives. */
const AMPLE_IN_FLIGHT = 2_000_000;

/** Adds a worker's counts to the run's totals, and ends the run at a limit. */
export class LimitMonitor {
  private readonly memory: MemoryGauge;
  private readonly stepsApart: number;
  /** The last audit, and the work since. */
  private last = { steps: 0, inFlight: 0, at: realTime(), workMs: 0 };

  constructor(
    private readonly block: Block,
    private readonly counters: SharedCounters,
  ) {
    const { limits } = block.options.job;
    this.memory = new MemoryGauge(limits.memoryBytes);
    // What is left uncounted has to be small beside the limits.
    const uncounted = limits.inFlight < AMPLE_IN_FLIGHT ? 0 : limits.inFlight / 4;
    this.stepsApart = Math.min(DUE.steps, limits.steps / 1000, uncounted / counters.threads);
  }

  /** After a slice of steps, which ends in an audit if one is due. Times are by `realTime`. */
  note(begun: number, now: number): void {
    const { block, counters, last } = this;
    last.workMs += now - begun;
    if (block.host.steps - last.steps < this.stepsApart && last.workMs < DUE.workMs && now - last.at < DUE.ms) return;
    this.checkMemory(now);
    this.last = { steps: block.host.steps, inFlight: block.balance(), at: now, workMs: 0 };
    counters.count(this.last.steps - last.steps, this.last.inFlight - last.inFlight);
    const totals = { steps: counters.steps, inFlight: counters.inFlight, realMs: block.kernel.clock.now() };
    const limit = limitReached(block.options.job.limits, block, totals);
    if (limit) counters.end(limit);
  }

  checkMemory(now: number): void {
    if (this.memory.exceeded(now) && this.counters.end("memory")) blameMemory(this.block.host);
  }
}
