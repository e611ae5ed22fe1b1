import type { Host } from "../kernel/index.js";
import { type Algorithm, demand, type LimitName, type Network, quadraticSteps } from "../model/index.js";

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
  /** Judges `always` properties at about so many moments of a run, at the most. */
  readonly maxMoments?: number;
}

export interface Limits {
  readonly steps: number;
  readonly inFlight: number;
  /** The signs of a run that never ends. They count only once it has gone on for a while. */
  readonly endless: { readonly steps: number; readonly depth: number; readonly alarmsEach: number } | undefined;
  readonly memoryBytes: number;
  /** How much of the heap one handler call may take. V8 aborts the program at an array of twice the default. */
  readonly handlerBytes: number;
  readonly handlerMs: number;
  /** Properties look at the whole network, so they have a handler's time and more. */
  readonly propertyMs: number;
  readonly moments: number;
  /** How many steps are kept for judging those. */
  readonly tracedSteps: number;
}

/** What "a while" is. Between threads a step can take a thousand times longer, so real time counts too. */
const PATIENCE = { steps: 10_000_000, ms: 5000, alarmsMs: 30_000 };
const MEGABYTE = 2 ** 20;

/** How much judging a run may take, in processes looked at. The figures are counts, so that load changes no verdict. */
export const JUDGING = { smallRun: 1_000_000, largeRun: 400_000, sweptRun: 50_000, observedRun: 4000 };
const SMALL_NETWORK = 256;

/** A property may compare every two processes. */
function costOfMoment(n: number): number {
  return 8 + n * (1 + n / 4096);
}

export function momentsFor({ n }: Pick<Network, "n">, effort: number): number {
  return Math.max(1, Math.floor(effort / costOfMoment(n)));
}

/** For a problem that bounds nothing. Each takes some seconds to reach, in `sim`. */
const GENEROUS = { steps: 100_000_000, inFlight: 20_000_000 };

/** The defaults guess from counts only where the problem bounds them. */
export function resolveLimits(algorithm: Algorithm, { n, edges }: Network, options: LimitOptions): Limits {
  const { maxSteps, maxInFlight, maxMemory, maxHandlerSeconds, maxMoments } = options;
  const given = [maxSteps, maxInFlight, maxMemory, maxHandlerSeconds, maxMoments];
  const unfit = given.find((limit) => limit !== undefined && !(limit >= 1 && Math.floor(limit) === limit));
  demand(unfit === undefined, `A limit must be a whole number of at least 1, not ${unfit}.`);
  const size = n + edges;
  const quadratic = quadraticSteps({ n, edges });
  const bounded = algorithm.problem.quadratic === true;
  const expectedToRest = bounded && maxSteps === undefined && algorithm.problem.horizon === undefined;
  const handlerMs = 1000 * (maxHandlerSeconds ?? 5);
  const usual = momentsFor({ n }, n <= SMALL_NETWORK ? JUDGING.smallRun : JUDGING.largeRun);
  const moments = Math.min(maxMoments ?? usual, Number.MAX_SAFE_INTEGER);
  return {
    steps: maxSteps ?? (bounded ? quadratic + PATIENCE.steps : 20 * quadratic + GENEROUS.steps),
    // In an election, every id may be on its way along every link.
    inFlight: maxInFlight ?? Math.min(bounded ? 2_000_000 + 2 * n * edges : Infinity, GENEROUS.inFlight) + 8 * edges,
    endless: expectedToRest ? { steps: quadratic, depth: Math.min(1000 * size, 2 ** 30), alarmsEach: 100 } : undefined,
    memoryBytes: (maxMemory ?? Infinity) * MEGABYTE,
    handlerBytes: maxMemory === undefined ? 400 * MEGABYTE + 200 * size : maxMemory * MEGABYTE,
    handlerMs,
    propertyMs: handlerMs + size / 10,
    moments,
    tracedSteps: moments > 1 ? Math.max(1000, (moments * costOfMoment(n)) / 16) : 0,
  };
}

/** By the whole run's figures. `realMs` is 0 in `sim`, whose limits must not depend on the machine. */
export function limitReached(
  limits: Limits,
  block: { readonly host: Host; readonly blocks: number; readonly inRounds: boolean },
  { steps, inFlight, realMs }: Readonly<Record<"steps" | "inFlight" | "realMs", number>>,
): LimitName | undefined {
  const { endless } = limits;
  if (inFlight > limits.inFlight) return "inFlight";
  if (steps >= limits.steps) return "steps";
  if (!endless || (steps < PATIENCE.steps && realMs < PATIENCE.ms)) return undefined;
  const { depths, process, alarms, network } = block.host;
  if (steps >= endless.steps || depths[process] > endless.depth) return "steps";
  const ticksOn = realMs > PATIENCE.alarmsMs && alarms.fired > (endless.alarmsEach * network.n) / block.blocks;
  return ticksOn && !block.inRounds ? "steps" : undefined;
}
