// Takes one submission through an exercise.
import { check } from "../api/check.js";
import { loadUnder } from "../api/load.js";
import { BOUND } from "../engines/assess.js";
import { type Algorithm, demand } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { ThreadPool } from "../workers/pool.js";
import { sourceOf } from "../workers/source.js";
import { runOptionsOf } from "./cases.js";
import { type Exercise, failureIn, type SetRun, tellExcess } from "./exercise.js";
import type { GradeOptions, Mark } from "./marks.js";
import { tellMissingFields } from "./state-fields.js";
import { runCountingWork, tellShortfall, type Work } from "./workload.js";

export type Judgement = Omit<Mark, "file">;
type Failure = Omit<Judgement, "pass">;

/** Ten times what the reference may take. */
const SUBMISSION_STEPS = 10_000_000;

export async function examine(path: string, exercise: Exercise): Promise<Judgement> {
  const pool = new ThreadPool();
  const [limits] = exercise.searches;
  const algorithm = await loadUnder(exercise.reference, path, { ...limits, pool });
  demand(exercise.inRounds || !algorithm.round, "It is written with round, but the exercise is not synchronous.");
  const fail = ({ reason, recording }: Failure): Judgement => ({
    pass: false,
    reason,
    recording: amended(recording, { reference: exercise.name }),
  });
  for (const search of exercise.searches) {
    const result = await check(algorithm, { ...search, threads: 1, record: true, pool });
    const reason = failureIn(result);
    if (reason) return fail({ reason, recording: result.recording });
  }
  const done: Work[] = [];
  for (const each of exercise.runs) {
    const found = await failureOf(algorithm, each, limits, pool);
    if ("reason" in found) return fail(found);
    done.push(found);
  }
  const asked = exercise.runs.map(({ work }) => work);
  const shortfall = tellShortfall(asked, done);
  if (shortfall) return fail({ reason: shortfall });
  const { script = "" } = (await sourceOf(algorithm)).module;
  const remark = script.includes("/algorithms/dist/index.js") ? " It imports Ringleader's built-in algorithms." : "";
  return { pass: true, reason: `No failure was found.${remark}` };
}

/** Or, if the run passes, how much work it did. */
async function failureOf(
  algorithm: Algorithm,
  set: SetRun,
  limits: GradeOptions,
  pool: ThreadPool,
): Promise<Failure | Work> {
  const { description, fields } = set;
  const how = { ...runOptionsOf(set, limits), maxSteps: SUBMISSION_STEPS, states: fields.length > 0 };
  const { result, work } = await runCountingWork(algorithm, { ...how, record: true, pool });
  const fail = (problem: string, recording?: Recording): Failure => ({
    reason: `${problem} On ${description}.`,
    recording,
  });
  // Here the announcements are known exactly, which takes the place of the room that the search leaves for them.
  const breaksOnlyBound = result.verdict === "violated" && result.failed.join() === BOUND;
  if (result.verdict !== "ok" && !breaksOnlyBound) return fail(result.problems[0], result.recording);
  const missing = tellMissingFields(fields, result.outcome);
  if (missing) return { reason: missing };
  const excess = tellExcess(set, result.messages);
  if (!excess) return work;
  return fail(excess, amended(result.recording, { verdict: "violated", problems: [excess], failed: [BOUND] }));
}

function amended(recording: Recording | undefined, change: Partial<Recording["result"]>): Recording | undefined {
  return recording && { ...recording, result: { ...recording.result, ...change } };
}
