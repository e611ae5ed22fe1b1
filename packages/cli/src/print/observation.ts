// Many runs, for people.
import type { Network, Observation } from "ringleader";
import { counted, showCount, showList } from "ringleader/internal";
import { showMs } from "./duration.js";
import { showEngine, showPartlyJudged } from "./summary.js";
import { type Field, fields, table } from "./table.js";

const LEADERS_NAMED = 6;
const HISTOGRAM = { rows: 16, width: 40 };
const NOT_DETERMINISTIC =
  "only one should be possible, so a handler is not deterministic: look for Date, Math.random or a top-level variable";

/** `more` fields go before the histogram. */
export function observationLines(network: Network, observation: Observation, more: readonly Field[] = []): string[] {
  const { runs, verdicts, partlyJudged, problems, stopped, messages, ms } = observation;
  const { min, mean, max } = messages;
  const spread = `${showCount(min)} to ${showCount(max)}, ${showCount(Number(mean.toFixed(1)))} on average`;
  return [
    ...fields([
      ["Runs", `${showCount(runs)} ${showEngine(observation)}, in ${showMs(ms.run)}`],
      [
        "Stopped",
        stopped && [
          "early, since one run hit a limit and might never have ended",
          ...(problems.includes(stopped) ? [] : [stopped]),
        ],
      ],
      ["Executions", showExecutions(observation)],
      ["Verdicts", Object.entries(verdicts).map(([verdict, count]) => `${verdict} in ${counted(count, "run")}`)],
      ["Moments", partlyJudged ? showPartlyJudged(` of ${counted(partlyJudged, "run")}`) : undefined],
      ["First failure", problems],
      ["Leaders", showLeaders(network, observation)],
      ["Messages", min === max ? `${showCount(min)} in every run` : spread],
      ...more,
    ]),
    ...(min === max ? [] : ["", ...histogramLines(messages)]),
  ];
}

function showExecutions({ distinct, exact, seenOnce, commonest, onlyOne, notDeterministic }: Observation): string[] {
  const count = `${exact ? "" : "at least "}${showCount(distinct)} distinct`;
  if (distinct === 1) return onlyOne ? [`${count}, and no other can happen`, onlyOne] : [count];
  return [
    `${count}: ${showCount(seenOnce)} seen only once, and the commonest ${counted(commonest, "time")}`,
    ...(notDeterministic ? [NOT_DETERMINISTIC] : []),
  ];
}

function showLeaders(network: Network, { leaders }: Observation): string[] {
  // No leader in any run is no news: either nothing is elected, or the verdicts say so.
  if (Object.keys(leaders).join() === "none") return [];
  const ranked = Object.entries(leaders).sort(([, one], [, other]) => other - one);
  const lines = ranked.slice(0, LEADERS_NAMED).map(([key, runs]) => {
    const ids = key.split(",").map(Number);
    const shown = Number.isNaN(ids[0]) ? key : showList(network.namesOf(ids.slice(0, LEADERS_NAMED)), ids.length);
    return `${shown} in ${counted(runs, "run")}`;
  });
  return ranked.length > lines.length ? [...lines, `and ${showCount(ranked.length - lines.length)} more`] : lines;
}

/** A row for each count that occurred or, if those are many, for each of some equal ranges. */
function histogramLines({ min, max, histogram }: Observation["messages"]): string[] {
  const span = Math.ceil((max - min + 1) / HISTOGRAM.rows);
  const ranges = Array.from({ length: Math.ceil((max - min + 1) / span) }, (_, row) => ({
    label: `${showCount(min + row * span)} to ${showCount(min + (row + 1) * span - 1)}`,
    runs: 0,
  }));
  for (const { messages, runs } of histogram) ranges[Math.floor((messages - min) / span)].runs += runs;
  const rows =
    histogram.length > HISTOGRAM.rows ? ranges : histogram.map(({ messages, runs }) => ({ label: messages, runs }));
  const tallest = Math.max(...rows.map(({ runs }) => runs));
  const bar = (runs: number): string => "#".repeat(Math.ceil((HISTOGRAM.width * runs) / tallest));
  return table([["", "Messages", "Runs", ""], ...rows.map(({ label, runs }) => ["", label, runs, bar(runs)])]);
}
