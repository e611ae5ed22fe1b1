import {
  type Algorithm,
  type EngineOptions,
  generate,
  type LimitOptions,
  type Order,
  type Run,
  run,
  type SetupOptions,
  type Topology,
} from "ringleader";
import type { SweepRow } from "./row.js";

/** One point of a sweep, for whichever algorithm it is given to. */
export interface Trial {
  readonly n: number;
  readonly topology: Topology;
  readonly degree?: number;
  readonly order: Order;
  readonly seed: number;
}

/** What all the runs of a sweep share. */
export interface SweepModel extends Omit<SetupOptions, "network" | "seed">, LimitOptions {}

export type Measure = (trial: Trial) => Promise<SweepRow>;

const WARM_UP_MS = 150;
const ENOUGH_MS = 200;
const MOST_TIMINGS = 5;

/** Measures trials on one thread or one `ThreadPool`. The first warms it up, and short ones are timed several times. */
export function measurer(algorithm: Algorithm, options: SweepModel & EngineOptions): Measure {
  let warm = false;
  return async (trial) => {
    const network = generate(trial);
    const repeat = async (budgetMs: number, most: number): Promise<Run[]> => {
      const runs: Run[] = [];
      const until = performance.now() + budgetMs;
      do runs.push(await run(algorithm, { ...options, network, seed: trial.seed }));
      while (runs.length < most && performance.now() < until && runs.at(-1)?.verdict === "ok");
      return runs;
    };
    const warmUp = warm ? [] : await repeat(WARM_UP_MS, 200);
    warm = true;
    // A failure is never run again to be lost, and a long run has warmed itself up.
    const last = warmUp.at(-1);
    const stands = last && (last.verdict !== "ok" || last.ms.run > 10 * WARM_UP_MS);
    return rowOf(algorithm, trial, stands ? [last] : await repeat(ENOUGH_MS, MOST_TIMINGS));
  };
}

function rowOf({ about }: Algorithm, { topology, order }: Trial, runs: readonly Run[]): SweepRow {
  const result = runs[runs.length - 1];
  const { algorithm, n, edges, seed, channels, verdict, messages, depth, rounds, engine, threads } = result;
  const bound = about?.bound?.atMost?.(result);
  return {
    ...{ algorithm, topology, order, n, edges, seed, channels, verdict },
    ...{ messages: messages.total, election: messages.election, announcement: messages.announcement },
    ...{ bound, formula: bound === undefined ? undefined : about?.bound?.formula, depth, rounds, engine, threads },
    // Other jobs and the collector only ever add time.
    ms: Math.min(...runs.map(({ ms }) => ms.run)),
    timings: runs.length,
    problem: result.problems.join(" ") || undefined,
  };
}
