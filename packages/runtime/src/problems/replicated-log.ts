import type { Claim, Finding, Outcome, Problem } from "../model/index.js";
import {
  always,
  isPlainObject,
  noLivingProcess,
  sameValue,
  showValue,
  showWithin,
  sometimes,
  stably,
  WHOLE,
} from "../model/index.js";
import { checkHorizon, claimsMade, type Progress, progressOf, readingNoState } from "./parts.js";
import { misuseOfTerm, oneLeaderATerm } from "./term-election.js";

export interface ReplicatedLogOptions {
  /** When every living process has to commit a command. By default, always. */
  readonly progress?: Progress;
  /** Asks for progress only of executions at whose end this holds, as where a limit on terms may leave no leader. */
  provided?(outcome: Outcome): Finding;
  /** For an algorithm that never rests: how long after the last fault a run is judged. */
  readonly horizon?: number;
  /** The message types that only tell the result, such as heartbeats. */
  readonly announcement?: readonly string[];
}

/**
 * A process claims `{ submit: command }` as it takes a command on, and `{ index, command }` as it commits an entry, from
 * index 1 on. A null command is an entry that does nothing. Leaders, if there are any, claim `{ term, leader }`.
 */
export function replicatedLog(options: ReplicatedLogOptions = {}): Problem {
  const { progress = "always", provided, horizon, announcement = [] } = options;
  return {
    name: "replicated log",
    announcement,
    ...(horizon !== undefined && { horizon: checkHorizon(horizon) }),
    misuseIn,
    workload: claimsMade("commits of a command", "processes that commit a command", commitsCommand),
    properties: [
      ...readingNoState([
        stably("always", "at most one leader a term", oneLeaderATerm),
        stably("always", "everyone commits the same log, in order", (outcome) => logOf(outcome).dispute ?? true),
        // The last moment would not show a command that was committed first, and submitted later.
        always("only submitted commands are committed", onlySubmitted),
        sometimes("a process commits a command that only another submitted", (outcome) =>
          outcome.processes.some(({ claims }) => {
            const own = submittedIn(claims);
            return claims.some((claim) => commitsCommand(claim) && !own.has(keyOf(claim.command)));
          }),
        ),
      ]),
      // `provided` may read states.
      ...progressOf(progress, "everyone commits a command", (outcome) => {
        const finding = provided?.(outcome);
        return finding === false || typeof finding === "string" || allCommit(outcome);
      }),
    ],
    summarise: (outcome) => ({ facts: { Committed: logOf(outcome).entries.length } }),
  };
}

function misuseIn(claim: Claim): string | undefined {
  const { index, command } = claim;
  if (index !== undefined && !(Number.isInteger(index) && (index as number) > 0 && command !== undefined))
    return "commit an entry with { index, command }, where the first index is 1";
  return misuseOfTerm(claim);
}

/** Equal for equal commands, in whatever order their fields are. */
function keyOf(command: unknown): string {
  if (Array.isArray(command)) return `[${command.map(keyOf)}]`;
  if (Object(command) !== command || !isPlainObject(command as object)) return showWithin(command, WHOLE);
  return `{${Object.entries(command as object)
    .map(keyOf)
    .sort()}}`;
}

const commitsCommand = (claim: Claim): boolean => claim?.index !== undefined && claim.command !== null;

function allCommit(outcome: Outcome): Finding {
  return noLivingProcess(outcome, (process) => !outcome.claims(process).some(commitsCommand), "committed none");
}

function submittedIn(claims: readonly Claim[]): Set<string> {
  return new Set(claims.flatMap((claim) => (claim?.submit === undefined ? [] : keyOf(claim.submit))));
}

interface Log {
  /** Each with the first process that was found to commit it. */
  readonly entries: { readonly command: unknown; readonly process: number }[];
  readonly dispute?: string;
}

/** After a restart, a process may commit its entries over again. */
function logOf(outcome: Outcome): Log {
  const { network } = outcome;
  const entries: Log["entries"] = [];
  for (let process = 0; process < network.n; process++) {
    let length = 0;
    for (const claim of outcome.claims(process)) {
      const { index, command } = Object(claim) as { index?: number; command: unknown };
      if (index === undefined) continue;
      if (index > length + 1)
        return { entries, dispute: `${network.name(process)} committed entry ${index} before entry ${length + 1}` };
      length = Math.max(length, index);
      entries[index - 1] ??= { command, process };
      const first = entries[index - 1];
      if (sameValue(first.command, command)) continue;
      const both = `${showValue(first.command)} at ${network.name(first.process)}, but ${showValue(command)} at ${network.name(process)}`;
      return { entries, dispute: `entry ${index} is ${both}` };
    }
  }
  return { entries };
}

function onlySubmitted(outcome: Outcome): Finding {
  const submitted = submittedIn(Array.from(outcome.network.ids, (_, process) => outcome.claims(process)).flat());
  const stray = logOf(outcome).entries.find(({ command }) => command !== null && !submitted.has(keyOf(command)));
  return (
    !stray || `${outcome.network.name(stray.process)} committed ${showValue(stray.command)}, which nobody had submitted`
  );
}
