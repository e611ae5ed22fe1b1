// What many runs came to, in memory that does not grow with their number.
import type { RunResult, Verdict } from "../model/index.js";

/** Past so many executions, new ones are no longer told apart. */
const MOST_EXECUTIONS = 1_000_000;
const MOST_ELECTORATES = 1000;

export interface RunTotals {
  readonly runs: number;
  /** Executions differ where some process received other messages, or the same in another order. */
  readonly distinct: number;
  /** False where there were over a million executions, so that `distinct` and `seenOnce` are lower bounds. */
  readonly exact: boolean;
  readonly seenOnce: number;
  /** How many runs the commonest execution had. */
  readonly commonest: number;
  readonly verdicts: Readonly<Partial<Record<Verdict, number>>>;
  /** The runs that are `ok`, but whose `always` properties were judged at only some moments. */
  readonly partlyJudged?: number;
  /** By the leaders' ids, joined by commas. The keys `none` and `other` are for no leader, and for an overflow. */
  readonly leaders: Readonly<Record<string, number>>;
  readonly messages: {
    readonly min: number;
    readonly mean: number;
    readonly max: number;
    /** Ascending, without the counts that no run had. */
    readonly histogram: readonly { readonly messages: number; readonly runs: number }[];
  };
}

export class RunStatistics {
  runs = 0;
  private exact = true;
  private partlyJudged = 0;
  private readonly executions = new Map<string | undefined, number>();
  private readonly verdicts = new Map<Verdict, number>();
  private readonly leaders = new Map<string, number>();
  private readonly totals = new Map<number, number>();

  get distinct(): number {
    return this.executions.size;
  }

  add({ fingerprint, verdict, leaders, messages, moments }: RunResult): void {
    if (verdict === "ok" && moments?.complete === false) this.partlyJudged++;
    this.runs++;
    if (this.distinct < MOST_EXECUTIONS || this.executions.has(fingerprint)) increment(this.executions, fingerprint);
    else this.exact = false;
    const elected = leaders.join(",") || "none";
    increment(this.leaders, this.leaders.size < MOST_ELECTORATES || this.leaders.has(elected) ? elected : "other");
    increment(this.verdicts, verdict);
    increment(this.totals, messages.total);
  }

  /** How many runs had this one's execution. */
  runsOf({ fingerprint }: Pick<RunResult, "fingerprint">): number {
    return this.executions.get(fingerprint) ?? 1;
  }

  /** Lower is rarer: by its execution, and between equals by its number of messages. */
  commonness(result: Pick<RunResult, "fingerprint" | "messages">): number {
    return this.runsOf(result) + (this.totals.get(result.messages.total) ?? 0) / (this.runs + 1);
  }

  summary(): RunTotals {
    const histogram = Array.from(this.totals, ([messages, runs]) => ({ messages, runs }));
    histogram.sort((one, other) => one.messages - other.messages);
    const counts = [...this.executions.values()];
    return {
      runs: this.runs,
      distinct: this.distinct,
      exact: this.exact,
      seenOnce: counts.filter((runs) => runs === 1).length,
      commonest: counts.reduce((most, runs) => Math.max(most, runs), 0),
      verdicts: Object.fromEntries(this.verdicts),
      ...(this.partlyJudged > 0 && { partlyJudged: this.partlyJudged }),
      leaders: Object.fromEntries(this.leaders),
      messages: {
        min: histogram[0].messages,
        mean: histogram.reduce((sum, { messages, runs }) => sum + messages * runs, 0) / this.runs,
        max: histogram[histogram.length - 1].messages,
        histogram,
      },
    };
  }
}

function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
