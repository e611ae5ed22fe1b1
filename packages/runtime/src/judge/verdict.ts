import type { Failure } from "../kernel/failure.js";
import type { Retraction } from "../kernel/outputs.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Outcome } from "../model/problem.js";
import type { Ending, HandlerError, LimitName, RunResult, Verdict } from "../model/result.js";
import { showValue } from "../model/show.js";
import { judge } from "./properties.js";

/** Finds the line of the algorithm's source in a stack trace. */
export type Locate = (stack: string) => string | undefined;

/** How a run stopped, besides what its processes put out. */
export interface Circumstances {
  readonly ending: Ending;
  readonly failure?: Failure;
  readonly retraction?: Retraction;
  readonly limit?: LimitName;
  /** Where the longest chain of messages ends. */
  readonly deepest?: number;
  readonly locate?: Locate;
}

export type Judgement = Pick<RunResult, "verdict" | "problems" | "failed" | "error">;

const IRREVOCABLE = "decisions are irrevocable";
const PRECEDENCE: readonly Verdict[] = ["error", "violated", "stuck", "limit", "ok"];
const LIMIT_SENTENCES: Readonly<Record<LimitName, (process: string) => string>> = {
  steps: (process) =>
    `The run reached its limit on steps, and may never end: its longest chain of messages had got to process ${process}; --max-steps raises the limit.`,
  inFlight: (process) =>
    `The run reached its limit on messages in flight, which may multiply without end: its longest chain of messages had got to process ${process}; --max-in-flight raises the limit.`,
  memory: () => "The run reached its limit on memory, which may grow without end; --max-memory raises the limit.",
  handler: () => "The run ends where a handler had to be stopped.",
  pace: () =>
    "The threads fell too far behind real time for the run to be judged at its horizon; --engine sim has virtual time.",
};

export function rule(
  algorithm: Algorithm,
  outcome: Outcome,
  { ending, failure, retraction, limit, deepest = 0, locate }: Circumstances,
): Judgement {
  const { network } = outcome;
  const judgement = judge(algorithm, outcome, ending !== "cut" && limit !== "pace");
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
  // A failure says more than the limit that came with it.
  if (limit && !failure) problems.push(LIMIT_SENTENCES[limit](network.name(deepest)));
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
