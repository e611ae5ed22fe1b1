import type { ChannelModel, EngineName, Order, Topology, Verdict } from "ringleader";
import { csvCell } from "ringleader/formats";
import type { FileKind } from "ringleader/internal";

/** One run of a sweep. */
export interface SweepRow {
  readonly algorithm: string;
  readonly topology: Topology;
  readonly order: Order;
  readonly n: number;
  readonly edges: number;
  readonly seed: number;
  readonly channels: ChannelModel;
  readonly verdict: Verdict;
  readonly messages: number;
  /** All but the announcements, whatever the problem. */
  readonly election: number;
  readonly announcement: number;
  /** The textbook's bound on those at this size, where the algorithm gives one. */
  readonly bound?: number;
  readonly formula?: string;
  readonly depth: number;
  readonly rounds?: number;
  /** The engine that gave `ms`. */
  readonly engine: EngineName;
  readonly threads: number;
  /** The real time of the run, without start-up and judging: the fastest of `timings` runs. */
  readonly ms: number;
  readonly timings: number;
  /** The name of the algorithm's problem. It is no column of a CSV file. */
  readonly solves?: string;
  /** What went wrong, unless the verdict is `ok`. */
  readonly problem?: string;
  /** Where it is `ok`, but its `always` properties were judged at only some moments. */
  readonly partlyJudged?: true;
}

const COLUMNS = [
  ...["algorithm", "topology", "order", "n", "edges", "seed", "channels", "verdict"],
  ...["messages", "election", "announcement", "bound", "formula", "depth", "rounds"],
  ...["engine", "threads", "ms", "timings", "problem", "partlyJudged"],
] as (keyof SweepRow)[];

/** Rows as lines of text: `head`, a `line` for each, and then any `tail`. */
export interface RowFormat {
  readonly head: string;
  line(row: SweepRow, index: number): string;
  readonly tail?: string;
}

const cell = (value: string | number | true = ""): string =>
  typeof value !== "string" || value === "" ? String(value) : csvCell(value);

export const ROW_FORMATS: Readonly<Record<"csv" | "json", RowFormat>> = {
  csv: { head: COLUMNS.join(), line: (row) => COLUMNS.map((column) => cell(row[column])).join() },
  // With the comma in front, a line is never changed once it is written.
  json: { head: '{"rows":[', line: (row, index) => `${index === 0 ? " " : ","}${JSON.stringify(row)}`, tail: "]}" },
};

export const ROWS_FILE: FileKind = {
  name: "the rows of a sweep",
  mark: /^(algorithm,topology,order,n,edges,seed,channels,.*,timings,problem(,partlyJudged)?\n|\{"rows":\[\n(\]\}\n$| \{"algorithm":.*"timings":))/,
};
