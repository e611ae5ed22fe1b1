import { skipAhead } from "../../choosers/chooser.js";
import type { Block } from "../block.js";
import type { Stop } from "../engine.js";
import { limitReached } from "../limits.js";

/** Limits are checked at multiples of this many steps, however the caller slices the run. */
const CHECK_EVERY = 1024;

/** Takes up to so many steps of a block that holds every process, on a clock that jumps to whatever comes next. */
export function simulate(block: Block, steps: number): Stop {
  const { host } = block;
  const { limits } = block.options.job;
  for (const until = host.steps + steps; !block.failed;) {
    if (host.steps % CHECK_EVERY === 0 || host.steps >= limits.steps) {
      const limit = limitReached(limits, block, { steps: host.steps, inFlight: block.balance(), realMs: 0 });
      if (limit) return limit;
    }
    if (host.steps >= until) return "paused";
    const slice = Math.min(until - host.steps, limits.steps - host.steps, CHECK_EVERY - (host.steps % CHECK_EVERY));
    if (block.advance(slice) === slice || block.failed) continue;
    const pending = block.pending();
    if (pending.heldBack) block.releaseHeldBack();
    else if (!skipAhead(block.kernel.clock, pending)) return "rest";
  }
  return "failed";
}
