import { tellSharing } from "../judge/verdict.js";
import {
  type Algorithm,
  type ChannelModel,
  counted,
  demand,
  hasDelays,
  propertiesOf,
  showList,
  type Verdict,
} from "../model/index.js";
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
  /** `limit` where the search was cut short before it had an answer, or an exhaustive one left something out. */
  readonly verdict: Verdict;
  /** Whether every execution was covered, and so `ok` is a proof for these networks and this budget. */
  readonly complete: boolean;
  /** Why the search ended before it had covered every schedule, if it did. */
  readonly stopped?: "failure" | "runs" | "steps" | "states" | "memory" | "handler";
  /** What an exhaustive search tried only some values of. */
  readonly leftOut: readonly ("random draws" | "timings" | "values of module variables" | "moments")[];
  /** The names of the bounds that `within` sets, if some execution went beyond them. */
  readonly within?: readonly string[];
  /** Whether an exhaustive search judged safety alone, since progress rests on alarms. Only its sample judged that. */
  readonly safetyAlone?: true;
  /** All that in sentences. */
  readonly coverage: readonly string[];
  /** The largest size searched. */
  readonly n: number;
  readonly runs?: number;
  /** What a default sample is sized by. */
  readonly steps?: number;
  /** A set of initiators, or an assignment of inputs, counts as a network of its own. */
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
  const coverage = [
    tellEnd(algorithm, searched, stopped, leftOut),
    ...(exhaustive && !stopped ? leftOut.map((what) => INSTEAD[what]) : []),
    ...tellGaps(algorithm, searched, stopped),
  ];
  const isCovered = exhaustive && !stopped && leftOut.length === 0;
  const names = (kind: "within" | "sometimes"): string[] => propertiesOf(algorithm, kind).map(({ name }) => name);
  demand(
    !findings.bounded || findings.begunInside,
    `No execution of ${algorithm.name} even begins within ${showList(names("within").map((name) => `"${name}"`))}, so nothing was checked: the test of within(...) must be true in the states that you want to search.`,
  );
  const unseen =
    stopped === "failure" || cut ? [] : names("sometimes").filter((name) => !findings.witnessed.includes(name));
  const never = unseen.map(
    (name) =>
      `"${name}" ${isCovered ? "never holds" : "held in none of the executions tried, so the search may have missed the cases that matter"}.`,
  );
  const passes = !cut && unseen.length === 0 && (isCovered || !exhaustive);
  return {
    algorithm: algorithm.name,
    search: exhaustive ? "exhaustive" : "sampled",
    channels: plan.setup.channels,
    seed: plan.setup.seed,
    verdict: counterexample?.verdict ?? (error ? "error" : passes ? "ok" : isCovered ? "violated" : "limit"),
    complete: isCovered,
    ...(stopped && { stopped }),
    leftOut,
    ...(findings.bounded && { within: names("within") }),
    ...(findings.safetyAlone && !stopped && { safetyAlone: true }),
    coverage: [...coverage, ...tellAssumptions(algorithm, searched)],
    n,
    ...(exhaustive
      ? { networks: findings.done, states: findings.states }
      : { runs: findings.done, steps: findings.steps }),
    budget: plan.budget,
    problems: counterexample?.problems ?? [error ?? runaway ?? never].flat(),
    ...(counterexample && { counterexample }),
    ms,
  };
}

/** An exhaustive search that left something out, with the sample that it then took. */
export function afterSample(searched: CheckResult, sampled: CheckResult): CheckResult {
  const { runs, counterexample, verdict, problems } = sampled;
  const finds = verdict !== "ok" && verdict !== "limit";
  const sentence = `A sample of ${counted(runs ?? 0, "run")} then found ${finds ? "a" : "no"} failure.`;
  const result = {
    ...searched,
    ...(finds && { verdict, problems, counterexample, complete: false, stopped: "failure" as const, n: sampled.n }),
    coverage: [
      ...(finds ? ["The exhaustive search could not cover everything, and found no failure."] : searched.coverage),
      sentence,
    ],
    runs,
    ms: searched.ms + sampled.ms,
  };
  return Object.defineProperty(result, "recording", { value: finds ? sampled.recording : searched.recording });
}

const INSTEAD: Readonly<Record<string, string>> = {
  "random draws":
    "A search cannot try every random number. Use self.choose([...]) in place of self.random() or Math.random. For a random timeout, give setAlarm a range, such as [150, 300].",
  timings:
    "A search cannot try every timing. For a proof, declare no delayBound, and read self.now only in synchronous rounds. The search then tries alarms and messages in every order.",
  "values of module variables": "For a proof, move every top-level variable that changes into self.state.",
  moments: "Try a smaller network, on which every global state can be checked.",
};

type Stopped = CheckResult["stopped"];

function tellEnd(algorithm: Algorithm, searched: Searched, stopped: Stopped, leftOut: readonly string[]): string {
  const size = counted(searched.n, "process", "processes");
  const [scope] = searched.plan.scopes;
  const all =
    searched.findings.done >= countCases(algorithm, { ...scope, initiators: undefined, everyInput: false })
      ? "every order"
      : "some orders";
  const grown =
    scope.model.network.kind === "ring" ? "rings" : algorithm.network === "complete" ? "complete networks" : "graphs";
  const open = [
    ...(scope.initiators && scope.vary !== "shape" ? ["initiators"] : []),
    ...(algorithm.inputs && !scope.model.inputs ? ["inputs"] : []),
  ];
  const networks = {
    nothing: "this network",
    order: `this network, with its ids in ${all}`,
    shape: `${searched.exhaustive ? "all " : ""}${grown} of up to ${size}${triesGaps(algorithm, scope) ? ", with and without gaps in the ids" : ""}`,
  }[scope.vary];
  const where =
    open.length > 0
      ? `${networks}, ${searched.exhaustive ? "for every choice" : "with various choices"} of ${showList(open)}`
      : networks;
  const { runaway } = searched;
  if (stopped === "failure")
    return `Stopped at the first failure, on ${size}.${runaway ? ` ${tellUnshrunk(runaway)}` : ""}`;
  if (runaway) return `Stopped on ${size} or more. ${runaway}`;
  if (stopped === "runs") return `Not complete: this tried a sample of the executions on ${where}.`;
  if (stopped === "steps")
    return `Stopped on ${size}: a run reached the limit on steps, and may never end. If it only needs longer, raise --max-steps. If it is meant to run for ever, give its problem a horizon.`;
  const smaller = "try fewer processes or faults, or bound the search with within(...)";
  if (stopped === "states")
    return `Stopped on ${size}, at the limit on states: raise --max-states if you set it, or ${smaller}.`;
  if (stopped === "memory") return `Stopped on ${size}, since the states would not fit in memory: ${smaller}.`;
  if (leftOut.length > 0)
    return `Not complete: this tried every schedule on ${where}, but only for some ${showList(leftOut)}.`;
  const bounds = searched.findings.bounded ? propertiesOf(algorithm, "within").map(({ name }) => `"${name}"`) : [];
  return `Complete${bounds.length > 0 ? ` within ${showList(bounds)}` : ""}: every execution on ${where}.`;
}

function tellGaps(algorithm: Algorithm, { plan, findings, exhaustive }: Searched, stopped: Stopped): string[] {
  const { variables = [] } = findings;
  const lines: string[] = [];
  if (findings.moments && !exhaustive)
    lines.push('The "always" properties were checked in only some global states of each run.');
  if (findings.safetyAlone && !stopped)
    lines.push("This proves safety only. Liveness depends on timeouts here, so only a sample can check it.");
  if (exhaustive && !stopped && algorithm.about?.bound?.atMost && !plan.setup.rounds)
    lines.push("The proof does not cover the bound on messages. To check that, run a search without --exhaustive.");
  if (variables.length > 0 && stopped !== "failure") lines.push(`The algorithm ${tellSharing(variables)}.`);
  const [{ vary, model }] = plan.scopes;
  const others =
    model.network.kind === "ring" ? (algorithm.anonymous ? undefined : "ids") : "ids, weights and port numberings";
  if (exhaustive && !stopped && vary === "shape")
    lines.push(
      `To try larger networks, raise --up-to.${others ? ` To try other ${others}, give a network of your own.` : ""}`,
    );
  return lines;
}

export function tellUnshrunk(runaway: string): string {
  return `The counterexample is not shrunk, since another execution hit a limit. ${runaway}`;
}

const FAULT_WORDS: Readonly<Record<keyof Budget, string>> = {
  ...{ drops: "drop", duplicates: "duplicate", crashes: "crash", restarts: "restart", partitions: "partition" },
  overdue: "overdue message",
};

function tellAssumptions(
  { delayBound, alarm }: Algorithm,
  { plan: { budget, setup }, findings, exhaustive }: Searched,
): string[] {
  const faults = (Object.entries(budget) as [keyof Budget, number][]).flatMap(([kind, count]) =>
    count === 0 ? [] : counted(count, FAULT_WORDS[kind], kind === "crashes" ? kind : undefined),
  );
  const lines = faults.length > 0 ? [`Each execution may have up to ${showList(faults)}.`] : [];
  if (exhaustive && setup.rounds && budget.restarts > 0)
    lines.push("No process restarts later than the last round in which anything else happens.");
  if (findings.endless)
    lines.push(
      "Some executions never end. They break no property, assuming fairness: every enabled step is eventually taken.",
    );
  if (setup.rounds || (!alarm && delayBound === undefined)) return lines;
  const given = hasDelays(setup);
  const others = given ? "Apart from the delays given, messages" : budget.overdue > 0 ? "Other messages" : "Messages";
  if (delayBound === undefined)
    return [
      ...lines,
      `${others} may take any time${given ? "" : " and alarms may be late"}, since the algorithm has no delayBound.`,
    ];
  return [...lines, `${others} arrive within the algorithm's delayBound of ${delayBound} ms.`];
}
