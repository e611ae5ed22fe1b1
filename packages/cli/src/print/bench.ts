import type { Conditions, Metric, Ratio, Row, WorkloadResult } from "ringleader/bench";
import { counted, showCount } from "ringleader/internal";
import { showMs } from "./duration.js";
import { type Field, fields, table } from "./table.js";

const rounded = (value: number): string => (value >= 100 ? showCount(Math.round(value)) : value.toPrecision(3));
const whole = (value: number): string => showCount(Math.round(value));
const microseconds = (value: number): string => `${rounded(value)} µs`;

interface Column {
  readonly heading: string;
  show(value: number): string;
  /** Whether the range of the repeats goes beside the median. */
  readonly spread?: boolean;
}

const COLUMNS: Readonly<Record<Metric, Column>> = {
  ms: { heading: "command", show: showMs, spread: true },
  cpuMs: { heading: "CPU", show: showMs },
  startupMs: { heading: "start-up", show: showMs },
  runMs: { heading: "run", show: showMs, spread: true },
  peakMb: { heading: "peak", show: (value) => `${whole(value)} MB` },
  messages: { heading: "messages", show: whole },
  messagesPerSecond: {
    heading: "a second",
    show: (value) => (value < 1e6 ? whole(value) : `${rounded(value / 1e6)} M`),
  },
  bytesPerMessage: { heading: "bytes each", show: rounded },
  runsPerSecond: { heading: "runs a second", show: rounded, spread: true },
  distinct: { heading: "distinct", show: whole },
  states: { heading: "states", show: whole },
  steps: { heading: "steps", show: whole },
  p50Us: { heading: "median hop", show: microseconds, spread: true },
  p90Us: { heading: "90%", show: microseconds },
  p99Us: { heading: "99%", show: microseconds },
  p999Us: { heading: "99.9%", show: microseconds },
};

export function conditionLines({ machine, tools, load, repeats, seed }: Conditions): string[] {
  return fields([
    ["Machine", `${machine.cpu}, ${counted(machine.cores, "core")}, ${machine.memoryGb} GB, ${machine.os}`],
    ["Load", `${load.toFixed(2)} over the last minute`],
    ...tools.map((tool): Field => [tool.name, "version" in tool ? tool.version : `missing. ${tool.install}`]),
    ["Method", `a warm-up, then medians of ${counted(repeats, "run")} in turns, ± half their range; seed ${seed}`],
  ]);
}

export function workloadLines({ name, title, scale, rows, ratios, problems }: WorkloadResult): string[] {
  const metrics = (Object.keys(COLUMNS) as Metric[]).filter((metric) => rows.some(({ figures }) => figures[metric]));
  const columns = metrics.map((metric) => {
    const cells = [COLUMNS[metric].heading, ...rows.map((row) => cellOf(row, metric))];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => cell.padStart(width));
  });
  const labels = rows.length === 0 ? [] : ["", ...rows.map(({ label }) => label)];
  return [
    `${name}: ${title}${scale === 1 ? "" : ` (${Number(scale.toPrecision(6))} of full size)`}`,
    ...table(labels.map((label, at) => ["", label, ...columns.map((cells) => cells[at])])),
    ...table(ratios.map((ratio) => ["", ratio.label, valueOfRatio(ratio), targetOf(ratio)])),
    ...problems.map((problem) => `  FAILED ${problem}`),
  ];
}

function cellOf({ figures, over }: Row, metric: Metric): string {
  const figure = figures[metric];
  if (!figure) return "";
  const { median, min, max, samples } = figure;
  if (over && metric === "ms") return `over ${Number((median / 1000).toPrecision(3))} s`;
  const { show, spread } = COLUMNS[metric];
  if (!spread || samples.length < 2 || median === 0) return show(median);
  return `${show(median)} ${`±${Math.round((50 * (max - min)) / median)}%`.padStart(4)}`;
}

function valueOfRatio({ value, lowerBound }: Ratio): string {
  return `${lowerBound ? "over " : ""}${value.toFixed(2)}`;
}

function targetOf({ target, met }: Ratio): string {
  if (!target) return "";
  const goal = "atLeast" in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
  return `target ${goal}: ${met === undefined ? "open, raise --timeout" : met ? "met" : "missed"}`;
}
