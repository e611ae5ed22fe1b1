import { ORDERS } from "ringleader/internal";
import { groupBy } from "../statistics.js";
import type { SweepRow } from "../sweep/row.js";
import { CHART, type Curve, chart, MARKERS, type Point, stroke, text } from "./chart.js";

/** Okabe and Ito's colours, which colour-blind readers can tell apart, and then darker ones. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#882255", "#666600"];
const LINE_HEIGHT = 20;
const MARGIN = 58;
const LONGEST_LABEL = 56;

type Reading = (row: SweepRow) => number | undefined;

/** H(n), which past a hundred terms is its asymptotic series to well within a pixel. */
function harmonic(n: number): number {
  if (n > 100) return Math.log(n) + 0.5772156649 + 1 / (2 * n);
  return n < 1 ? 0 : 1 / n + harmonic(n - 1);
}

/** The mean at each size, with the least and the most. */
function pointsOf(rows: readonly SweepRow[], read: Reading): Point[] {
  const known = rows.filter((row) => read(row) !== undefined);
  return Array.from(
    groupBy(known, ({ n }) => n),
    ([x, atSize]) => {
      const values = Float64Array.from(atSize, (row) => Number(read(row))).sort();
      return { x, y: values.reduce((sum, value) => sum + value) / values.length, low: values[0], high: values.at(-1) };
    },
  ).sort((one, other) => one.x - other.x);
}

/** A curve for each algorithm and order, and one for each algorithm's bound if `bounds` is set. */
function curvesOf(rows: readonly SweepRow[], read: Reading, bounds = false): Curve[] {
  return Array.from(groupBy(rows, ({ algorithm }) => algorithm)).flatMap(([algorithm, own], at) => {
    const colour = COLOURS[at % COLOURS.length];
    const measured = ORDERS.map((order, shape) => {
      const inOrder = own.filter((row) => row.order === order);
      return { label: `${algorithm}, ${order}`, colour, marker: MARKERS[shape], points: pointsOf(inOrder, read) };
    });
    const label = `${algorithm}, at most ${own[0].formula}`;
    const bound = { label, colour, points: bounds ? pointsOf(own, (row) => row.bound) : [] };
    return [...measured, bound].filter(({ points }) => points.length > 0);
  });
}

function notesOn(rows: readonly SweepRow[], leftOut: number): string[] {
  const engines = [...new Set(rows.map(({ engine }) => engine))].join(" and ");
  return [
    "A point is the mean over its seeds, and a whisker their range. Depth is the longest causal chain of messages.",
    ...(engines ? [`Run times are real times on the ${engines} engine, without start-up.`] : []),
    ...(leftOut > 0 ? [`Left out, since their verdict was not ok: ${leftOut} of ${rows.length + leftOut} runs.`] : []),
  ];
}

function legendEntry(curve: Curve, x: number, y: number): string {
  const { label } = curve;
  const shown = label.length > LONGEST_LABEL ? `…${label.slice(-LONGEST_LABEL)}` : label;
  return stroke(curve, [`${x},${y - 4}`, `${x + 30},${y - 4}`], [`${x + 15},${y - 4}`]) + text(x + 38, y, shown);
}

/** An SVG document with log-log charts of a sweep's messages, depth and run time, against the textbook's curves. */
export function plotSweep(all: readonly SweepRow[]): string {
  const rows = all.filter(({ verdict }) => verdict === "ok");
  const textbook = (label: string, dashes: string, of: (n: number) => number): Curve => {
    return { label, colour: "#222", dashes, points: pointsOf(rows, ({ n }) => of(n)) };
  };
  const messages = curvesOf(rows, ({ election }) => election, true);
  const areElections = all.every(({ solves = "election" }) => solves.includes("election"));
  const mean = areElections
    ? [textbook("n·H(n), the mean of LCR on random rings", "1.5 3", (n) => n * harmonic(n))]
    : [];
  const linear = textbook(areElections ? "n, once round a ring" : "n", "9 3 1.5 3", (n) => n);
  const hasRounds = rows.some(({ rounds }) => rounds !== undefined);
  const charts = [
    chart(areElections ? "Election messages" : "Messages, announcements aside", [...messages, ...mean]),
    chart(hasRounds ? "Time: rounds if synchronous, else depth" : "Asynchronous time: depth", [
      ...curvesOf(rows, ({ rounds, depth }) => rounds ?? depth),
      linear,
    ]),
    chart(
      "Run time, ms",
      curvesOf(rows, ({ ms }) => ms),
    ),
  ];
  const legend = [...messages, ...mean, linear];
  const lines = Math.ceil(legend.length / charts.length);
  const lineAt = (line: number): number => CHART.height + LINE_HEIGHT * (line + 2);
  const notes = notesOn(rows, all.length - rows.length);
  const [width, height] = [charts.length * CHART.width, lineAt(lines + notes.length)];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ' font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222" role="img">',
    "<title>Messages and time by the number of processes</title>",
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...charts.map((content, at) => `<g transform="translate(${at * CHART.width},0)">\n${content}\n</g>`),
    `<path d="M${MARGIN},${CHART.height}H${width - 22}" stroke="#ccc"/>`,
    text(MARGIN, lineAt(-1), "Key to all three charts", 'font-weight="bold"'),
    ...legend.map((curve, at) => legendEntry(curve, MARGIN + CHART.width * Math.floor(at / lines), lineAt(at % lines))),
    ...notes.map((note, at) => text(MARGIN, lineAt(lines + at) + 6, note, 'fill="#555"')),
    "</svg>\n",
  ].join("\n");
}
