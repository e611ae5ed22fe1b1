import { setImmediate } from "node:timers/promises";
import type { Run } from "../engines/conclude.js";
import { JUDGING, momentsFor } from "../engines/limits.js";
import { type Algorithm, demand, type RunResult, resolveSetup } from "../model/index.js";
import { ThreadPool } from "../workers/pool.js";
import { whyOnlyOne } from "./determinacy.js";
import type { RunOptions } from "./run.js";
import { RunStatistics, type RunTotals } from "./run-statistics.js";
import { type SavedRun, SavedRuns } from "./saved-runs.js";
import { series } from "./series.js";

export interface ObserveOptions extends Omit<RunOptions, "record"> {
  readonly runs: number;
  /** A folder for the recordings that are kept. It is made if need be, and no file in it is replaced. */
  readonly save?: string;
  /** How many failing executions to keep, and how many rare ones: 10 of each with `save`, otherwise none. */
  readonly keep?: number;
  /** Called after each run, with the counts so far. */
  readonly onRun?: (run: Run, soFar: Pick<RunTotals, "runs" | "distinct">) => void;
}

type Conditions = Pick<RunResult, "algorithm" | "engine" | "threads" | "channels" | "seed" | "n" | "edges">;

export interface Observation extends Conditions, RunTotals {
  /** Those of the first run that failed. */
  readonly problems: readonly string[];
  /** Why there were fewer runs than asked for: the last one ran away. */
  readonly stopped?: string;
  /** Why the model allows no other execution, where that is certain. */
  readonly onlyOne?: string;
  /** The model allows one execution and there were several, so a handler reads something that it should not. */
  readonly notDeterministic?: true;
  readonly kept: readonly SavedRun[];
  /** `run` is all the runs together, without the first one's start-up. */
  readonly ms: RunResult["ms"];
}

/** Runs one set-up, with one seed, many times on the same threads, and counts the executions that really happen. */
export async function observe(algorithm: Algorithm, options: ObserveOptions): Promise<Observation> {
  const { runs, save, keep = save === undefined ? 0 : 10 } = options;
  demand(
    Number.isSafeInteger(runs) && runs >= 1,
    `The number of runs must be a whole number of at least 1, not ${runs}.`,
  );
  demand(
    Number.isSafeInteger(keep) && keep >= 0,
    `The number to keep must be a whole number of at least 0, not ${keep}.`,
  );
  const setup = resolveSetup(algorithm, options);
  const statistics = new RunStatistics();
  const saved = new SavedRuns(statistics, keep, save);
  await saved.prepare();
  const pool = options.pool ?? new ThreadPool();
  const { maxMoments = momentsFor(setup.network, JUDGING.observedRun) } = options;
  const recorded = { ...options, pool, record: true, maxMoments };
  const begun = performance.now();
  let problems: readonly string[] = [];
  let anyCut = false;
  const note = async (run: Run): Promise<void> => {
    statistics.add(run);
    if (problems.length === 0) ({ problems } = run);
    anyCut ||= run.ending === "cut";
    await saved.consider(run);
    options.onRun?.(run, { runs: statistics.runs, distinct: statistics.distinct });
    // A short run in `sim` never lets the event loop turn, so an abort would go unheard.
    if (run.engine === "sim") await setImmediate();
  };
  try {
    let earliest: Run | undefined;
    let stopped: string | undefined;
    for await (const run of series(algorithm, setup, recorded, runs)) {
      earliest ??= run;
      await note(run);
      // Each takes seconds to tell, so a hundred would take minutes.
      if (statistics.runs < runs && ranAway(run, options)) [stopped] = run.problems;
      if (stopped) break;
    }
    const first = earliest as Run;
    const { algorithm: name, engine, threads, channels, seed, n, edges, ms } = first;
    const runMs = Math.round(10 * (performance.now() - begun - ms.startup)) / 10;
    const onlyOne = anyCut ? undefined : whyOnlyOne(algorithm, first);
    return {
      ...{ algorithm: name, engine, threads, channels, seed, n, edges, ...statistics.summary(), problems },
      ...(stopped && { stopped }),
      ...(onlyOne && (statistics.distinct === 1 ? { onlyOne } : { notDeterministic: true as const })),
      kept: await saved.finish(),
      ms: { startup: ms.startup, run: runMs },
    };
  } finally {
    if (!options.pool) await pool.close();
  }
}

/** A count that the caller has set is a place to stop each run, and no sign of trouble. */
function ranAway({ limit }: Run, { maxSteps, maxInFlight }: RunOptions): boolean {
  if (limit === "steps") return maxSteps === undefined;
  if (limit === "inFlight") return maxInFlight === undefined;
  return limit === "handler" || limit === "memory";
}
