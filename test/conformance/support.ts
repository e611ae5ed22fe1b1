import * as fc from "fast-check";
import { type Network, type RunOptions, resolveSetup, run, Simulation, type Step, ThreadPool } from "ringleader";
import { findAlgorithm } from "ringleader/algorithms";
import { afterAll } from "vitest";

const pool = new ThreadPool();
afterAll(() => pool.close());

export const PLACEMENTS = ["sim", "each", "packed"] as const;
export type Placement = (typeof PLACEMENTS)[number];
type Options = Omit<RunOptions, "network">;

/** Runs a built-in in sim, on a thread a process, or packed onto up to three threads. */
export function runOn(placement: Placement, name: string, network: Network, options: Options = {}) {
  const threads = placement === "each" ? "each" : Math.min(3, Math.ceil(network.n / 2));
  const engine = placement === "sim" ? ({ engine: "sim" } as const) : ({ pool, threads } as const);
  return run(findAlgorithm(name), { network, seed: 1, ...engine, ...options });
}

export function simulation(name: string, network: Network, options: Options = {}) {
  const algorithm = findAlgorithm(name);
  return new Simulation(algorithm, resolveSetup(algorithm, { network, seed: 1, ...options }), options);
}

export const upTo = (n: number) => Array.from({ length: n }, (_, at) => at + 1);
export const harmonic = (n: number) => upTo(n).reduce((sum, k) => sum + 1 / k, 0);
export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Every ring of the ids 1 to n, leaving out rotations. */
export function arrangements(n: number): number[][] {
  if (n === 1) return [[1]];
  return arrangements(n - 1).flatMap((ids) => ids.map((_, at) => ids.toSpliced(at + 1, 0, n)));
}

export const anyPlacement = fc.constantFrom(...PLACEMENTS);
export const anyDelay = fc.constantFrom(undefined, "20us", "0..100us", "exp:30us", "heavy:10us");
export const anySeed = fc.nat();

/** By verdict, the fewest deliveries that reach it, over every schedule of non-FIFO channels. */
export function verdictsUnderEverySchedule(name: string, network: Network, options: Options = {}) {
  const fewest: Record<string, number> = {};
  const seen = new Set<string>();
  const schedules: Step[][] = [[]];
  for (const schedule of schedules) {
    const sim = simulation(name, network, { channels: "non-fifo", ...options });
    for (const step of schedule) sim.take(step);
    const views = Array.from(network.ids, (_, process) => sim.inspect(process));
    const flying = sim.inFlight().map(({ receiver, port, message }) => JSON.stringify([receiver, port, message]));
    const key = JSON.stringify([views, flying.sort()]);
    if (seen.has(key)) continue;
    seen.add(key);
    const { verdict } = sim.result();
    if (verdict === "limit") schedules.push(...sim.choices().map((step) => [...schedule, step]));
    else {
      const deliveries = schedule.filter(({ kind }) => kind === "deliver").length;
      fewest[verdict] = Math.min(fewest[verdict] ?? Infinity, deliveries);
    }
  }
  return fewest;
}
