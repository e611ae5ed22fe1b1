import { type Failure, type Retraction, supervise } from "../kernel/index.js";
import {
  type Algorithm,
  messageOf,
  type Outcome,
  type Property,
  propertiesOf,
  showList,
  showValue,
} from "../model/index.js";
import type { Ending, HandlerError, LimitName, RunResult, Verdict } from "../model/result.js";

/** Finds the line of the algorithm's source in a stack trace. */
export type Locate = (stack: string) => string | undefined;

/** What is known of the file that an algorithm came from. */
export interface Provenance {
  readonly digest?: string;
  readonly locate?: Locate;
}

/** A property that does not hold, or that threw. */
export interface PropertyFailure {
  readonly property: string;
  readonly kind: Property["kind"];
  readonly verdict: Verdict;
  readonly sentence: string;
}

export function failuresOf(properties: readonly Property[], outcome: Outcome): PropertyFailure[] {
  const failures: PropertyFailure[] = [];
  for (const property of properties) {
    const failure = failureFrom(property, () => supervise(property, () => property.check(outcome)));
    if (failure) failures.push(failure);
  }
  return failures;
}

/** What a finding, or the error that came in its place, says of a property. Undefined where it holds. */
export function failureFrom({ name, kind }: Property, find: () => unknown): PropertyFailure | undefined {
  let verdict: Verdict = kind === "eventually" ? "stuck" : "violated";
  let why: string;
  try {
    const finding = find();
    if (finding === true) return undefined;
    if (finding !== false && typeof finding !== "string")
      throw new TypeError(
        `it returned ${finding}, but a property must return true, false or a string that says what is wrong`,
      );
    why = finding === false ? "fails" : `fails: ${finding.replace(/\.$/, "")}`;
  } catch (error) {
    verdict = "error";
    why = `could not be judged: ${messageOf(error).replace(/\.$/, "")}`;
  }
  return { property: name, kind, verdict, sentence: `"${name}" ${why}.` };
}

/** At the last moment. Before the run is `over`, only safety can fail. */
export function failuresAtEnd(
  algorithm: Algorithm,
  outcome: Outcome,
  { over, hadFaults }: { readonly over: boolean; readonly hadFaults: boolean },
): PropertyFailure[] {
  const unsafe = failuresOf(propertiesOf(algorithm, "always"), outcome);
  if (!over) return unsafe;
  const asked = (kind: Property["kind"]): Property[] =>
    propertiesOf(algorithm, kind).filter(({ faultless }) => !(faultless && hadFaults));
  const failures = [...unsafe, ...failuresOf(asked("eventually"), outcome)];
  return failures.length > 0 ? failures : failuresOf(asked("atEnd"), outcome);
}

/** How a run stopped, besides what its properties say. */
export interface Circumstances {
  readonly ending: Ending;
  readonly failure?: Failure | undefined;
  readonly retraction?: Retraction | undefined;
  readonly limit?: LimitName | undefined;
  /** Where the longest chain of messages ends. */
  readonly deepest?: number;
  readonly locate?: Locate | undefined;
}

export type Judgement = Pick<RunResult, "verdict" | "problems" | "failed" | "error">;

const IRREVOCABLE = "decisions are irrevocable";
const PRECEDENCE: readonly Verdict[] = ["error", "violated", "stuck", "limit", "ok"];
const LIMIT_SENTENCES: Readonly<Record<LimitName, (process: string) => string>> = {
  steps: (process) =>
    `The run reached its limit on steps, and may never end. Its longest chain of messages was at process ${process}. If it only needs longer, raise --max-steps.`,
  inFlight: (process) =>
    `The run reached its limit on messages in flight, so they may be multiplying without end. Its longest chain of messages was at process ${process}. If it needs that many, raise --max-in-flight.`,
  memory: () =>
    "The run reached its limit on memory, so something may be growing without end. If it needs that much, raise --max-memory.",
  handler: () => "The run ends where a handler had to be stopped.",
  pace: () =>
    "The horizon came before the run had got far enough to be judged. If the threads were slow, use --engine sim, which has virtual time; otherwise shorten the delays.",
};

export function judgementOf(
  network: Pick<Outcome["network"], "name">,
  failures: readonly PropertyFailure[],
  { ending, failure, retraction, limit, deepest = 0, locate }: Circumstances,
): Judgement {
  const verdicts = [...failures.map(({ verdict }) => verdict), ending === "cut" || limit === "pace" ? "limit" : "ok"];
  const problems = failures.map(({ sentence }) => sentence);
  const failed = failures.map(({ property }) => property);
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
    const where = stack && locate?.(stack);
    error = { process: network.name(failure.process), during, message, ...(where && { where }) };
    verdicts.push(failure.kind);
    const verb = failure.kind === "error" ? "failed" : "was stopped";
    problems.unshift(`Process ${error.process} ${verb} while ${during}: ${message}${where ? ` (${where})` : ""}.`);
  }
  const verdict = PRECEDENCE.find((each) => verdicts.includes(each)) as Verdict;
  return { verdict, problems, failed, error };
}

/** Variables outside the handlers, which processes share or not by where they run. */
export interface Sharing {
  readonly variables: readonly string[];
  /** Whether the processes were seen to behave otherwise when each has its own. */
  readonly matters: boolean;
}

export function tellSharing(variables: readonly string[]): string {
  return `changes ${showList(variables)}, declared outside its handlers, where only the processes on one thread share it: keep such data in self.state, with a copy for each process`;
}

/** Sharing that matters is the error, since all else may follow from it. Otherwise it is only a possible cause. */
export function withSharing(judgement: Judgement, sharing: Sharing | undefined): Judgement {
  if (!sharing || (!sharing.matters && judgement.verdict === "ok")) return judgement;
  const sentence = `The algorithm ${tellSharing(sharing.variables)}.`;
  if (sharing.matters) return { verdict: "error", problems: [sentence], failed: [] };
  return { ...judgement, problems: [...judgement.problems, sentence] };
}
