import type { Policy } from "../../choosers/by-priority.js";
import { skipAhead } from "../../choosers/chooser.js";
import type { Clock } from "../../kernel/clock.js";
import type { Algorithm } from "../../model/algorithm.js";
import { Block } from "../block.js";
import type { Stop } from "../engine.js";
import { createSharedRunData, type Job, type SharedRunData } from "../job.js";
import { type Limits, limitReached } from "../limits.js";

const allocate = (bytes: number): ArrayBuffer => new ArrayBuffer(bytes);

/** Limits are checked at multiples of this many steps, however the caller slices the run. */
const CHECK_EVERY = 1024;

/** Takes up to so many steps of a block that holds every process, on a clock that jumps to whatever comes next. */
export function simulate(block: Block, clock: Clock, limits: Limits, steps: number): Stop {
  const { host } = block;
  for (const until = host.steps + steps; !block.failed; ) {
    if (host.steps % CHECK_EVERY === 0 || host.steps >= limits.steps) {
      const limit = limitReached(limits, block, { steps: host.steps, inFlight: block.balance(), realMs: 0 });
      if (limit) return limit;
    }
    if (host.steps >= until) return "paused";
    const slice = Math.min(until - host.steps, limits.steps - host.steps, CHECK_EVERY - (host.steps % CHECK_EVERY));
    if (block.advance(slice) === slice || block.failed) continue;
    const pending = block.pending();
    if (pending.heldBack) block.releaseHeldBack();
    else if (!skipAhead(clock, pending)) return "rest";
  }
  return "failed";
}

/** A simulated run in the calling thread. */
export class Machine {
  readonly common: SharedRunData;
  readonly block: Block;

  constructor(
    algorithm: Algorithm,
    private readonly job: Job,
    policy?: Policy,
  ) {
    this.common = createSharedRunData(algorithm, job, 1, allocate);
    this.block = new Block({ ...this.common, algorithm, job, index: 0, allocate, seeded: true, policy });
  }

  /** Takes up to so many steps; `paused` if it took them all. */
  advance(steps: number): Stop {
    return simulate(this.block, this.common.clock, this.job.limits, steps);
  }
}
