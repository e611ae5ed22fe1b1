import { tellSharing } from "../judge/verdict.js";
import { type Algorithm, type ChannelModel, counted, hasDelays, showList, type Verdict } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import type { Findings } from "./batch.js";
import type { Budget } from "./budget.js";
import type { SearchPlan } from "./options.js";
import { countCases, triesGaps } from "./scope.js";
import type { Counterexample } from "./story.js";

/** What a search came to, as JSON. */
export interface CheckResult {
  readonly algorithm: string;
  readonly search: "sampled" | "exhaustive";
  readonly channels: ChannelModel;
  readonly seed: number;
  /** `limit` where the search was cut short before it had an answer. */
  readonly verdict: Verdict;
  /** Whether every execution was covered, and so `ok` is a proof for these networks and this budget. */
  readonly complete: boolean;
  /** Why the search ended before it had covered every schedule, if it did. */
  readonly stopped?: "failure" | "runs" | "steps" | "states" | "memory" | "handler";
  /** What an exhaustive search tried only some values of. */
  readonly leftOut: readonly ("random draws" | "timings" | "values of module variables" | "moments")[];
  /** All that in sentences. */
  readonly coverage: readonly string[];
  /** The largest size searched. */
  readonly n: number;
  readonly runs?: number;
  /** A set of initiators counts as a network of its own. */
  readonly networks?: number;
  readonly states?: number;
  readonly budget: Budget;
  readonly problems: readonly string[];
  readonly counterexample?: Counterexample;
  /** The counterexample's or, with `record`, that of an execution that ran away. Not enumerable. */
  readonly recording?: Recording;
  readonly ms: number;
}

/** How far a search got. */
export interface Searched {
  readonly plan: SearchPlan;
  readonly findings: Findings;
  readonly n: number;
  readonly exhaustive: boolean;
  readonly counterexample: Counterexample | undefined;
  /** The code that had to be stopped, and an error that has no story, each in a sentence. */
  readonly runaway: string | undefined;
  readonly error: string | undefined;
}

export function resultOf(algorithm: Algorithm, searched: Searched, ms: number): CheckResult {
  const { plan, findings, n, exhaustive, counterexample, runaway, error } = searched;
  const cut = findings.failure ? "steps" : findings.stopped;
  const stopped = counterexample || error ? "failure" : (cut ?? (exhaustive ? undefined : "runs"));
  const leftOut = [
    ...(findings.draws ? (["random draws"] as const) : []),
    ...(findings.timings ? (["timings"] as const) : []),
    ...(findings.variables?.length ? (["values of module variables"] as const) : []),
    ...(findings.moments ? (["moments"] as const) : []),
  ];
  const coverage = [tellEnd(algorithm, searched, stopped, leftOut), ...tellGaps(algorithm, searched, stopped)];
  return {
    algorithm: algorithm.name,
    search: exhaustive ? "exhaustive" : "sampled",
    channels: plan.setup.channels,
    seed: plan.setup.seed,
    verdict: counterexample?.verdict ?? (error ? "error" : cut ? "limit" : "ok"),
    complete: !stopped && leftOut.length === 0,
    ...(stopped && { stopped }),
    leftOut,
    coverage: [...coverage, ...tellAssumptions(algorithm, searched)],
    n,
    ...(exhaustive ? { networks: findings.done, states: findings.states } : { runs: findings.done }),
    budget: plan.budget,
    problems: counterexample?.problems ?? [error ?? runaway ?? []].flat(),
    ...(counterexample && { counterexample }),
    ms,
  };
}

type Stopped = CheckResult["stopped"];

function tellEnd(algorithm: Algorithm, searched: Searched, stopped: Stopped, leftOut: readonly string[]): string {
  const size = counted(searched.n, "process", "processes");
  const [scope] = searched.plan.scopes;
  const all = searched.findings.done >= countCases(algorithm, scope) ? "every order" : "some orders";
  const grown = scope.model.network.kind === "ring" ? "rings" : "graphs";
  const where = {
    nothing: "this network",
    order: `this network, with its ids in ${all}`,
    shape: `${searched.exhaustive ? "all " : ""}${grown} of up to ${size}${triesGaps(algorithm, scope) ? ", with and without gaps in the ids" : ""}`,
  }[scope.vary];
  const { runaway } = searched;
  if (stopped === "failure")
    return `Stopped at the first failure, on ${size}.${runaway ? ` ${tellUnshrunk(runaway)}` : ""}`;
  if (runaway) return `Stopped on ${size} or more. ${runaway}`;
  if (stopped === "runs") return `Not complete: a sample of the executions on ${where}.`;
  if (stopped === "steps")
    return `Stopped on ${size}: a run reached the limit on steps, and may never end; --max-steps raises it, and a run that is meant to go on needs a horizon in its problem.`;
  if (stopped === "states") return `Stopped on ${size}, at the limit on states; --max-states raises it.`;
  if (stopped === "memory") return `Stopped on ${size}, since the states would not fit in memory.`;
  if (leftOut.length > 0) return `Not complete: every schedule on ${where}, but only for some ${showList(leftOut)}.`;
  return `Complete: every execution on ${where}.`;
}

function tellGaps(algorithm: Algorithm, { plan, findings, exhaustive }: Searched, stopped: Stopped): string[] {
  const { variables = [] } = findings;
  const lines: string[] = [];
  if (findings.moments && !exhaustive)
    lines.push("The always properties were judged at only some moments of each run.");
  if (exhaustive && !stopped && algorithm.about?.bound?.atMost && !plan.setup.rounds)
    lines.push("The proof does not cover the bound on messages, which a sample or a run judges.");
  if (variables.length > 0 && stopped !== "failure") lines.push(`The algorithm ${tellSharing(variables)}.`);
  const [{ vary, model }] = plan.scopes;
  const others =
    model.network.kind === "ring" ? (algorithm.anonymous ? undefined : "ids") : "ids, weights and port numberings";
  if (exhaustive && !stopped && vary === "shape")
    lines.push(`--up-to tries larger networks${others ? `; other ${others} need a network of your own` : ""}.`);
  return lines;
}

export function tellUnshrunk(runaway: string): string {
  return `It is not shrunk, since another execution ran away. ${runaway}`;
}

const FAULT_WORDS: Readonly<Record<keyof Budget, string>> = {
  ...{ drops: "drop", duplicates: "duplicate", crashes: "crash", restarts: "restart", partitions: "partition" },
  overdue: "overdue message",
};

function tellAssumptions({ delayBound, alarm }: Algorithm, { plan: { budget, setup }, findings }: Searched): string[] {
  const faults = (Object.entries(budget) as [keyof Budget, number][]).flatMap(([kind, count]) =>
    count === 0 ? [] : counted(count, FAULT_WORDS[kind], kind === "crashes" ? kind : undefined),
  );
  const lines = faults.length > 0 ? [`Each execution may have up to ${showList(faults)}.`] : [];
  if (findings.endless)
    lines.push("Some executions go on for ever, which breaks no property so long as every step is taken in the end.");
  if (setup.rounds || (!alarm && delayBound === undefined)) return lines;
  const given = hasDelays(setup);
  const others = given ? "Apart from the delays given, messages" : budget.overdue > 0 ? "Other messages" : "Messages";
  if (delayBound === undefined)
    return [...lines, `${others} may take any time, since the algorithm has no delayBound.`];
  return [...lines, `${others} arrive within the algorithm's delayBound of ${delayBound} ms.`];
}
