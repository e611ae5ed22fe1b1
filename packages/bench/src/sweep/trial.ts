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
import { boundAt, JUDGING, momentsFor, resolveRoles } from "ringleader/internal";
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

/** In a sweep, the largest role has all the processes that the others leave. */
export function rolesAt(algorithm: Algorithm, { roles }: SweepModel, n: number): SweepModel["roles"] {
  const counts = Object.entries(resolveRoles(algorithm, roles) ?? {});
  if (counts.length === 0) return undefined;
  const [largest] = counts.reduce((most, each) => (each[1] >= most[1] ? each : most));
  const others = counts.reduce((sum, [role, count]) => (role === largest ? sum : sum + count), 0);
  return { ...Object.fromEntries(counts), [largest]: Math.max(1, n - others) };
}

/** Measures trials on one thread or one `ThreadPool`. The first warms it up, and short ones are timed several times. */
export function measurer(algorithm: Algorithm, options: SweepModel & EngineOptions): Measure {
  let warm = false;
  return async (trial) => {
    const network = generate(trial);
    const once = (maxMoments: number): Promise<Run> =>
      run(algorithm, {
        ...options,
        network,
        roles: rolesAt(algorithm, options, trial.n),
        seed: trial.seed,
        maxMoments,
      });
    const begun = performance.now();
    const judged = await once(options.maxMoments ?? momentsFor(network, JUDGING.sweptRun));
    // The others are for the time alone, which watching every moment would add to. A failure is never run again to be lost.
    const runs = [judged];
    const repeat = async (until: number, most: number): Promise<void> => {
      while (runs.length < most && performance.now() < until && runs.at(-1)?.verdict === "ok") runs.push(await once(1));
    };
    if (!warm) await repeat(begun + WARM_UP_MS, 200);
    // A long run has warmed itself up.
    const warmUps = warm || judged.ms.run > 10 * WARM_UP_MS ? 0 : runs.length;
    await repeat((warmUps > 0 ? performance.now() : begun) + ENOUGH_MS, warmUps + MOST_TIMINGS);
    warm = true;
    return rowOf(algorithm, trial, runs.slice(Math.min(warmUps, runs.length - 1)), judged);
  };
}

function rowOf(subject: Algorithm, { topology, order }: Trial, runs: readonly Run[], judged: Run): SweepRow {
  const { about, problem } = subject;
  const result = runs[runs.length - 1];
  const { algorithm, n, edges, seed, channels, verdict, messages, depth, rounds, engine, threads } = result;
  const bound = boundAt(subject, result);
  return {
    ...{ algorithm, topology, order, n, edges, seed, channels, verdict },
    ...{ messages: messages.total, election: messages.election, announcement: messages.announcement },
    ...{ bound, formula: bound === undefined ? undefined : about?.bound?.formula, depth, rounds, engine, threads },
    // Other jobs and the collector only ever add time.
    ms: Math.min(...runs.map(({ ms }) => ms.run)),
    timings: runs.length,
    solves: problem.name,
    problem: result.problems.join(" ") || undefined,
    ...(verdict === "ok" && judged.moments?.complete === false && { partlyJudged: true }),
  };
}
