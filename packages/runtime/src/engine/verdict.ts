import type { Failure } from "../host/failure.js";
import type { Retraction } from "../host/outputs.js";
import type { Algorithm } from "../model/algorithm.js";
import { judge } from "../model/judge.js";
import type { Outcome } from "../model/problem.js";
import type { Ending, HandlerError, LimitName, RunResult, Verdict } from "../model/result.js";
import { showValue } from "../model/show.js";

/** Finds the line of the algorithm's source in a stack trace. */
export type Locate = (stack: string) => string | undefined;

/** How a run stopped, besides what its processes put out. */
export interface Circumstances {
  readonly ending: Ending;
  readonly failure?: Failure;
  readonly retraction?: Retraction;
  readonly limit?: LimitName;
  readonly locate?: Locate;
}

export type Ruling = Pick<RunResult, "verdict" | "problems" | "failed" | "error">;

const IRREVOCABLE = "decisions are irrevocable";
const PRECEDENCE: readonly Verdict[] = ["error", "violated", "stuck", "limit", "ok"];
const LIMIT_SENTENCES: Readonly<Record<LimitName, string>> = {
  steps: "The run reached its limit on steps, so it may never end: raise --max-steps (maxSteps) if it would.",
  inFlight:
    "The run reached its limit on messages in flight, so they may multiply without end: raise --max-in-flight (maxInFlight) if not.",
};

export function rule(
  algorithm: Algorithm,
  outcome: Outcome,
  { ending, failure, retraction, limit, locate }: Circumstances,
): Ruling {
  const { network } = outcome;
  const judgement = judge(algorithm, outcome, ending !== "cut");
  const verdicts = [judgement.verdict];
  const problems = judgement.failures.map(({ sentence }) => sentence);
  const failed = judgement.failures.map(({ property }) => property);
  if (retraction) {
    const { process, first, second } = retraction;
    verdicts.push("violated");
    failed.push(IRREVOCABLE);
    problems.push(
      `"${IRREVOCABLE}" fails: ${network.name(process)} decided ${showValue(first)}, then ${showValue(second)}.`,
    );
  }
  if (limit) problems.push(LIMIT_SENTENCES[limit]);
  let error: HandlerError | undefined;
  if (failure) {
    const { during, message, stack } = failure;
    error = { process: network.name(failure.process), during, message, where: stack && locate?.(stack) };
    verdicts.push(failure.kind);
    const verb = failure.kind === "error" ? "failed" : "was stopped";
    problems.unshift(
      `Process ${error.process} ${verb} while ${during}: ${message}${error.where ? ` (${error.where})` : ""}.`,
    );
  }
  const verdict = PRECEDENCE.find((each) => verdicts.includes(each)) as Verdict;
  return { verdict, problems, failed, error };
}
