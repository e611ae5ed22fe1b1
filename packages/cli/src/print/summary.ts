// A run's result, for people.
import type { Algorithm, Network, Run, RunResult, Verdict } from "ringleader";
import {
  boundAt,
  counted,
  showCount,
  showList,
  showNetwork,
  showRoles,
  showValue,
  tellBlocked,
} from "ringleader/internal";
import { showMs } from "./duration.js";
import { type Field, fields, table } from "./table.js";

const MEANINGS: Readonly<Record<Verdict, string>> = {
  ok: "every property holds",
  violated: "a property does not hold",
  stuck: "nothing more can happen, but the algorithm has not reached its goal",
  error: "the algorithm's code failed",
  limit: "the run was stopped before it could be judged",
};
const NAMED = 8;
const MOST_DECISIONS = 100;

/** The lines of the summary. `more` fields go last. */
export function summaryOf(algorithm: Algorithm, network: Network, result: Run, more: readonly Field[]): string[] {
  return [
    `${result.algorithm} on ${showNetwork(network)}, ${showModel(result)}`,
    "",
    ...fields([
      ...verdictFields(result),
      ...termFields(result),
      leaderField(algorithm, network, result),
      ...Object.entries(result.facts ?? {}).map(
        ([heading, fact]): Field => [heading, typeof fact === "number" ? showCount(fact) : fact],
      ),
      ["Decisions", algorithm.problem.summarise ? undefined : showDecisions(result)],
      ["Tree", showTree(result)],
      ["Messages", showMessages(algorithm, result)],
      ["Faults", showFaults(result)],
      result.rounds === undefined
        ? ["Depth", `${counted(result.depth, "message")} in the longest causal chain`]
        : ["Rounds", showCount(result.rounds)],
      ["Time", showTime(result)],
      ["Fingerprint", result.fingerprint],
      ...more,
    ]),
    ...(result.phases ? ["", ...phaseTable(result.phases)] : []),
  ];
}

export function showChannels(channels: RunResult["channels"], inRounds: boolean | undefined): string {
  return inRounds ? "synchronous rounds" : `${channels.replace("fifo", "FIFO")} channels`;
}

export function showEngine({ engine, threads }: Pick<RunResult, "engine" | "threads">): string {
  return engine === "sim" ? "in the simulator" : `on ${counted(threads, "worker thread")}`;
}

function showModel({ n, initiators, rounds, channels }: Run): string {
  const model = showChannels(channels, rounds !== undefined);
  return initiators < n ? `${counted(initiators, "initiator")}, ${model}` : model;
}

/** The verdict, with all that explains it. */
export function verdictFields(result: Run): Field[] {
  const { verdict, ending, problems, error, waiting, moments, undelivered = [] } = result;
  const meaning =
    verdict === "stuck" && ending === "horizon"
      ? "the algorithm did not reach its goal in the time allowed"
      : MEANINGS[verdict];
  const isPartly = verdict === "ok" && moments?.complete === false;
  const badSteps = moments?.firstBad?.reduce((sum, steps) => sum + steps, 0);
  const waits = verdict === "stuck" && waiting && waiting.count > 0;
  return [
    ["Verdict", `${verdict}: ${meaning}${isPartly ? " in the global states that were checked" : ""}`],
    ["Moments", isPartly ? showPartlyJudged(", including the last") : undefined],
    [
      "Why",
      error
        ? `Process ${error.process} ${verdict === "error" ? "failed" : "was stopped"} while ${error.during}: ${error.message}`
        : problems,
    ],
    [
      "When",
      badSteps === undefined
        ? undefined
        : `first after ${counted(badSteps, "step")}; to see that state, use view or shrink on a recording`,
    ],
    ["Where", error?.where],
    ["Waiting", waits ? showWaiting(waiting) : undefined],
    ["Undelivered", undelivered.map(({ message, from, to, why }) => `${message} from ${from} to ${to}: ${why}`)],
  ];
}

function showWaiting({ first, count, blocked }: NonNullable<Run["waiting"]>): string[] {
  if (!blocked) return [showList(first, count)];
  return [
    ...blocked.map(tellBlocked),
    ...(count > blocked.length ? [`and ${showCount(count - blocked.length)} more`] : []),
  ];
}

export function showPartlyJudged(which: string): string {
  return `The "always" properties were checked in only some global states${which}; raise --max-moments to check more`;
}

function termFields({ params = {}, roles, inputs }: Run): Field[] {
  return [
    [
      "Parameters",
      Object.entries(params)
        .map(([name, value]) => `${name} = ${showValue(value)}`)
        .join(", ") || undefined,
    ],
    ["Roles", roles && showRoles(roles)],
    ["Inputs", inputs && `${showList(inputs.slice(0, 2 * NAMED).map(showValue), inputs.length)}, in order of id`],
  ];
}

/** The commonest first. */
function showDecisions({ outcome }: Run): string | undefined {
  const counts = new Map<string, number>();
  for (let process = 0, last: unknown, shown = ""; process < outcome.network.n; process++) {
    const decision = outcome.decision(process);
    if (decision === undefined) continue;
    if (counts.size > MOST_DECISIONS) return `over ${MOST_DECISIONS} different ones`;
    if (decision !== last) [last, shown] = [decision, showValue(decision)];
    counts.set(shown, (counts.get(shown) ?? 0) + 1);
  }
  const ranked = [...counts].sort(([, one], [, other]) => other - one).slice(0, 4);
  const shortened = (shown: string): string => (shown.length > 60 ? `${shown.slice(0, 60)}…` : shown);
  return (
    showList(
      ranked.map(([shown, count]) => `${shortened(shown)} by ${counted(count, "process", "processes")}`),
      counts.size,
    ) || undefined
  );
}

const isElection = ({ problem }: Algorithm): boolean => problem.winner !== undefined || /\belection/.test(problem.name);

function leaderField(algorithm: Algorithm, network: Network, { leaders, verdict }: Run): Field {
  if (leaders.length === 0) return ["Leader", verdict === "ok" || !isElection(algorithm) ? undefined : "none"];
  const names = network.namesOf(leaders.slice(0, NAMED));
  return [leaders.length === 1 ? "Leader" : "Leaders", showList(names, leaders.length)];
}

function showTree({ tree, verdict }: Run): string | undefined {
  if (!tree || (verdict !== "ok" && verdict !== "violated")) return undefined;
  const weight = `weight ${showCount(tree.weight)}`;
  return tree.components === 1 ? weight : `${weight}, a forest of ${counted(tree.components, "tree")}`;
}

function showMessages(algorithm: Algorithm, result: Run): string[] {
  const { about } = algorithm;
  const [main, noun] = isElection(algorithm)
    ? ["election", "election message"]
    : ["before the announcement", "message"];
  const { total, election, announcement, overtakes, byType } = result.messages;
  const split = announcement > 0 ? `: ${showCount(election)} ${main}, ${showCount(announcement)} announcement` : "";
  const types = Object.entries(byType).map(([type, count]) => `${type} ${showCount(count)}`);
  const most = boundAt(algorithm, result);
  const bound = most === undefined ? "" : `: at most ${counted(Math.floor(most), noun)} here`;
  return [
    showCount(total) + split,
    ...(types.length > 0 ? [`by type: ${types.join(", ")}`] : []),
    ...(overtakes > 0 ? [`${showCount(overtakes)} overtook an earlier message on the same link`] : []),
    ...(about?.bound ? [`bound ${about.bound.formula}${bound}`] : []),
  ];
}

function showFaults({ messages, faults }: Run): string | undefined {
  const { crashes = 0, restarts = 0, partitions = 0, slow = 0 } = faults ?? {};
  return showCounts([
    [messages.dropped, "message dropped", "messages dropped"],
    [messages.duplicated, "message duplicated", "messages duplicated"],
    [crashes, "crash", "crashes"],
    [restarts, "restart"],
    [partitions, "partition"],
    [slow, "slow process", "slow processes"],
  ]);
}

/** Those that are not zero. */
export function showCounts(counts: readonly Parameters<typeof counted>[]): string | undefined {
  return counts.flatMap((count) => (count[0] > 0 ? [counted(...count)] : [])).join(", ") || undefined;
}

function showTime(result: Run): string {
  const { ms, engine } = result;
  const startup = engine === "sim" ? "" : `, after ${showMs(ms.startup)} of start-up`;
  return `${showMs(ms.run)} ${showEngine(result)}${startup}`;
}

function phaseTable(phases: NonNullable<RunResult["phases"]>): string[] {
  if (phases.length === 0) return ["  There are no phases to count, since the algorithm does not define any."];
  const rows = phases.map(({ phase, survivors, messages }) => ["", phase, survivors, messages]);
  return table([["", "Phase", "Survivors", "Messages"], ...rows]);
}
