// What a submission has to pass. The reference has to pass it first.
import { check } from "../api/check.js";
import { BOUND } from "../engines/assess.js";
import type { Run } from "../engines/conclude.js";
import { type Algorithm, boundAt, counted, countProcesses, demand, InputError, showCount } from "../model/index.js";
import type { CheckOptions } from "../search/options.js";
import type { CheckResult } from "../search/result.js";
import type { AlgorithmModule } from "../workers/module.js";
import { ThreadPool } from "../workers/pool.js";
import { sourceOf } from "../workers/source.js";
import { type Case, casesFor, runOptionsOf } from "./cases.js";
import type { GradeOptions } from "./marks.js";
import { fieldsRead } from "./state-fields.js";
import { runCountingWork, type Work } from "./workload.js";

export interface Exercise {
  readonly reference: AlgorithmModule;
  readonly name: string;
  readonly inRounds: boolean;
  readonly searches: readonly CheckOptions[];
  readonly runs: readonly SetRun[];
}

export interface SetRun extends Case {
  /** The most messages of all kinds that may be sent: the bound's, and as many announcements as the reference made. */
  readonly allowance?: { readonly formula: string; readonly bound: number; readonly announcements: number } | undefined;
  /** Those of the state that the properties read. */
  readonly fields: readonly string[];
  /** The reference's. */
  readonly work: Work;
}

/** A run in which the reference takes more is left out. */
const REFERENCE_STEPS = 1_000_000;
/** Looking for the fields that properties read costs a pass over every property. */
const FIELDS_UP_TO = 40;

export async function setExercise(
  reference: Algorithm,
  options: Omit<GradeOptions, "onMark"> & { readonly seed: number },
): Promise<{ exercise: Exercise; coverage: string[] }> {
  const { gaps, maxSeconds, jobs, signal, ...search } = options;
  // The sample reaches larger networks than an exhaustive search does, so it is always taken.
  const sample = { ...search, exhaustive: false, maxStates: undefined, upTo: undefined };
  const searches = search.exhaustive ? [sample, { ...search, runs: undefined }] : [search];
  const coverage: string[] = [];
  for (const each of searches) {
    const result = await check(reference, { ...each, signal });
    const failure = failureIn(result);
    const grows = result.counterexample && !each.network && countProcesses(reference, each) === undefined;
    const advice = grows ? ` If it is meant for more processes, say how many, as with -n ${result.n + 1}.` : "";
    demand(!failure, `The reference does not pass its own search, so nothing was graded. ${failure}${advice}`);
    coverage.push(result.coverage[0]);
  }
  const cases = casesFor(reference, options);
  const runs: SetRun[] = [];
  const leftOut: string[] = [];
  const pool = new ThreadPool();
  try {
    for (const each of cases) {
      const set = await setRun(reference, each, options, pool);
      if (typeof set === "string") leftOut.push(`on ${each.description}: ${set}`);
      else runs.push(set);
    }
  } finally {
    await pool.close();
  }
  demand(runs.length > 0, `The reference passes none of its runs, so nothing was graded. The first was ${leftOut[0]}`);
  coverage.push(tellRuns(runs));
  if (leftOut.length > 0)
    coverage.push(
      `Left out, since the reference does not pass them: ${counted(leftOut.length, "run")}. The first was ${leftOut[0]}`,
    );
  const inRounds = options.rounds ?? reference.synchronous ?? false;
  const { module } = await sourceOf(reference);
  return { exercise: { reference: module, name: reference.name, inRounds, searches, runs }, coverage };
}

/** Why a search is no pass. An exhaustive one that merely could not try every draw or timing has found nothing wrong. */
export function failureIn({
  verdict,
  search,
  stopped,
  problems,
  coverage,
  counterexample,
}: CheckResult): string | undefined {
  if (verdict === "ok" || (verdict === "limit" && search === "exhaustive" && !stopped)) return undefined;
  const [reason] = problems.length > 0 ? problems : coverage;
  return counterexample ? `${reason} ${counterexample.setting.replace(/:$/, ".")}` : reason;
}

/** Or why the reference does not pass it. */
async function setRun(
  reference: Algorithm,
  given: Case,
  options: GradeOptions,
  pool: ThreadPool,
): Promise<SetRun | string> {
  const { setup, description } = given;
  const states = setup.network.n <= FIELDS_UP_TO;
  const how = { ...runOptionsOf(given, options), maxSteps: REFERENCE_STEPS, signal: options.signal };
  const ran = await runCountingWork(reference, { ...how, states, pool }).catch((error) =>
    error instanceof InputError ? error.message : Promise.reject(error),
  );
  if (typeof ran === "string") return ran;
  const { result, work } = ran;
  const [problem] = result.problems;
  demand(
    !result.failed.includes(BOUND),
    `The reference breaks its own bound on ${description}, so nothing was graded. ${problem}`,
  );
  if (result.verdict !== "ok") return problem;
  const fields = states ? fieldsRead(reference, result.outcome) : [];
  return { ...given, allowance: allowanceOf(reference, result), fields, work };
}

function allowanceOf(reference: Algorithm, result: Run): SetRun["allowance"] {
  const [bound, formula = ""] = [boundAt(reference, result), reference.about?.bound?.formula];
  // Logarithms round.
  return bound === undefined
    ? undefined
    : { formula, bound: Math.floor(bound + 1e-6), announcements: result.messages.announcement };
}

function tellRuns(runs: readonly SetRun[]): string {
  const n = Math.max(...runs.map(({ setup }) => setup.network.n));
  const { allowance } = runs[0];
  const bound = allowance
    ? `with the bound ${allowance.formula} on messages`
    : "with no bound on messages, since the reference has no about.bound.atMost";
  return `Then ${counted(runs.length, "run")} on up to ${counted(n, "process", "processes")}, ${bound}.`;
}

/** Why a run that solved the problem is no pass. */
export function tellExcess({ allowance }: SetRun, messages: Run["messages"]): string | undefined {
  const total = messages.total - (messages.toSelf ?? 0);
  if (!allowance || total <= allowance.bound + allowance.announcements) return undefined;
  const { formula, bound, announcements } = allowance;
  const besides = announcements > 0 ? `, plus ${showCount(announcements)} to announce the result` : "";
  return `"${BOUND}" fails: it sent ${showCount(total)}, but ${formula} allows ${showCount(bound)}${besides}.`;
}
