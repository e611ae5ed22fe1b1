import type { Algorithm } from "../model/algorithm.js";
import { demand } from "../model/errors.js";
import type { Network } from "../model/network.js";
import type { LimitName } from "../model/result.js";

export interface LimitOptions {
  /** Stops the run after about so many starts, deliveries and alarms. Infinity means never. */
  readonly maxSteps?: number;
  /** Stops the run once so many messages are in flight. */
  readonly maxInFlight?: number;
}

export interface Limits {
  readonly steps: number;
  /** A lower limit that applies only after `PATIENCE_MS`: between threads a step can take a thousand times longer. */
  readonly slowSteps: number;
  readonly inFlight: number;
}

const PATIENCE_MS = 5000;

/** The defaults grow with the network, well above what a quadratic algorithm needs. */
export function resolveLimits(algorithm: Algorithm, { n, edges }: Network, options: LimitOptions): Limits {
  const { maxSteps, maxInFlight } = options;
  for (const limit of [maxSteps, maxInFlight]) {
    demand(
      limit === undefined || (limit >= 1 && Math.floor(limit) === limit),
      `A limit must be a whole number from 1, not ${limit}.`,
    );
  }
  const generous = 2000 + 50 * n * (n + edges);
  const steps = maxSteps ?? generous + 10_000_000;
  const judgedByTime = algorithm.problem.horizon !== undefined;
  return {
    steps,
    slowSteps: maxSteps !== undefined || judgedByTime ? steps : generous,
    inFlight: maxInFlight ?? 2_000_000 + 8 * edges,
  };
}

export function limitReached(limits: Limits, steps: number, inFlight: number, realMs: number): LimitName | undefined {
  if (inFlight > limits.inFlight) return "inFlight";
  return steps >= (realMs > PATIENCE_MS ? limits.slowSteps : limits.steps) ? "steps" : undefined;
}
