import type { Algorithm } from "../model/algorithm.js";
import { demand } from "../model/errors.js";
import type { Network } from "../model/network.js";
import type { LimitName } from "../model/result.js";
import type { Block } from "./block.js";

/** Each may be Infinity, for no limit. */
export interface LimitOptions {
  /** Stops the run after about so many starts, deliveries and alarms. */
  readonly maxSteps?: number;
  /** Stops the run once so many messages are in flight. */
  readonly maxInFlight?: number;
  /** Stops the run once a worker thread's memory has grown by so many megabytes. */
  readonly maxMemory?: number;
  /** Stops a handler that has run on a worker thread for so many seconds. */
  readonly maxHandlerSeconds?: number;
}

export interface Limits {
  readonly steps: number;
  readonly inFlight: number;
  /** The signs of a run that never ends. They count only once it has gone on for a while. */
  readonly endless: { readonly steps: number; readonly depth: number; readonly alarmsEach: number } | undefined;
  readonly memoryBytes: number;
  /** How much memory one handler call may take. */
  readonly handlerBytes: number;
  readonly handlerMs: number;
}

/** What "a while" is. Between threads a step can take a thousand times longer, so real time counts too. */
const PATIENCE = { steps: 10_000_000, ms: 5000, alarmsMs: 10_000 };
const MEGABYTE = 2 ** 20;

/** The defaults grow with the network, and lie well above what a quadratic algorithm needs. */
export function resolveLimits(algorithm: Algorithm, { n, edges }: Network, options: LimitOptions): Limits {
  const { maxSteps, maxInFlight, maxMemory, maxHandlerSeconds } = options;
  for (const limit of [maxSteps, maxInFlight, maxMemory, maxHandlerSeconds]) {
    demand(
      limit === undefined || (limit >= 1 && Math.floor(limit) === limit),
      `A limit must be a whole number from 1, not ${limit}.`,
    );
  }
  const size = n + edges;
  const generous = 2000 + 50 * n * size;
  const expectedToRest = maxSteps === undefined && algorithm.problem.horizon === undefined;
  return {
    steps: maxSteps ?? generous + PATIENCE.steps,
    inFlight: maxInFlight ?? 2_000_000 + 8 * edges,
    endless: expectedToRest ? { steps: generous, depth: Math.min(1000 * size, 2 ** 30), alarmsEach: 50 } : undefined,
    memoryBytes: maxMemory === undefined ? 600 * MEGABYTE + 1000 * size + 32 * n * n : maxMemory * MEGABYTE,
    handlerBytes: maxMemory === undefined ? 400 * MEGABYTE + 200 * size : maxMemory * MEGABYTE,
    handlerMs: 1000 * (maxHandlerSeconds ?? 5),
  };
}

/** The whole run's figures. `realMs` is 0 in `sim`, whose limits must not depend on the machine. */
export interface Totals {
  readonly steps: number;
  readonly inFlight: number;
  readonly realMs: number;
}

export function limitReached(limits: Limits, block: Block, { steps, inFlight, realMs }: Totals): LimitName | undefined {
  const { endless } = limits;
  if (inFlight > limits.inFlight) return "inFlight";
  if (steps >= limits.steps) return "steps";
  if (!endless || (steps < PATIENCE.steps && realMs < PATIENCE.ms)) return undefined;
  const { depths, process, alarms, network } = block.host;
  if (steps >= endless.steps || depths[process] > endless.depth) return "steps";
  const ticksOn = realMs > PATIENCE.alarmsMs && alarms.heard > (endless.alarmsEach * network.n) / block.blocks;
  return ticksOn && !block.inRounds ? "steps" : undefined;
}
