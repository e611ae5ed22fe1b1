// Takes one submission through an exercise.
import { check } from "../api/check.js";
import { loadUnder } from "../api/load.js";
import { run } from "../api/run.js";
import { type Algorithm, demand } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { ThreadPool } from "../workers/pool.js";
import { sourceOf } from "../workers/source.js";
import { runOptionsOf } from "./cases.js";
import { type Exercise, failureIn, type SetRun, tellExcess } from "./exercise.js";
import type { GradeOptions, Mark } from "./marks.js";
import { tellMissingFields } from "./state-fields.js";

export type Finding = Omit<Mark, "file">;

/** Ten times what the reference may take. */
const SUBMISSION_STEPS = 10_000_000;

export async function examine(path: string, exercise: Exercise): Promise<Finding> {
  const pool = new ThreadPool();
  const [limits] = exercise.searches;
  const algorithm = await loadUnder(exercise.reference, path, { ...limits, pool });
  demand(exercise.inRounds || !algorithm.round, "It is written with round, but the exercise is not synchronous.");
  for (const search of exercise.searches) {
    const result = await check(algorithm, { ...search, threads: 1, record: true, pool });
    const reason = failureIn(result);
    if (reason) return { pass: false, reason, recording: result.recording };
  }
  for (const each of exercise.runs) {
    const failure = await failureOf(algorithm, each, limits, pool);
    if (failure) return failure;
  }
  const { script = "" } = (await sourceOf(algorithm)).module;
  const remark = script.includes("/algorithms/dist/index.js") ? " It imports Ringleader's built-in algorithms." : "";
  return { pass: true, reason: `No failure was found.${remark}` };
}

async function failureOf(
  algorithm: Algorithm,
  set: SetRun,
  limits: GradeOptions,
  pool: ThreadPool,
): Promise<Finding | undefined> {
  const { setup, description, fields } = set;
  const how = { ...runOptionsOf(setup.network, limits), maxSteps: SUBMISSION_STEPS, states: fields.length > 0 };
  const result = await run(algorithm, { ...how, ...setup, record: true, pool });
  const fail = (problem: string, recording?: Recording): Finding => ({
    pass: false,
    reason: `${problem} On ${description}.`,
    recording,
  });
  if (result.verdict !== "ok") return fail(result.problems[0], result.recording);
  const missing = tellMissingFields(fields, result.outcome);
  if (missing) return { pass: false, reason: missing };
  const excess = tellExcess(set, result.messages);
  if (!excess) return undefined;
  const recording = result.recording as Recording;
  const judged = { verdict: "violated", problems: [excess], failed: ["the bound on messages"] } as const;
  return fail(excess, { ...recording, result: { ...recording.result, ...judged } });
}
