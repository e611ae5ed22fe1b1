import { messageOf } from "ringleader/internal";
import { median } from "../statistics.js";
import type { Figure, Metric, Ratio, Row, Target } from "./report.js";

/** What one run measured. */
export interface Sample extends Partial<Record<Metric, number>> {
  /** It was stopped after `ms`. */
  readonly over?: true;
}

export interface Contender {
  readonly label: string;
  /** Runs once. Throws if the run fails or gives a wrong answer. */
  take(): Promise<Sample>;
}

export interface Schedule {
  readonly repeats: number;
  readonly signal?: AbortSignal;
  onProgress?(text: string): void;
}

export interface Comparison {
  readonly rows: readonly Row[];
  readonly problems: readonly string[];
}

/**
 * A warm-up and then the repeats, with the contenders taking turns, so that a drift in the machine's speed falls on
 * all alike. One that fails, or whose warm-up is stopped at the timeout, is not run again.
 */
export async function compare(contenders: readonly Contender[], schedule: Schedule): Promise<Comparison> {
  const { repeats, signal } = schedule;
  const samples = new Map(contenders.map((contender): [Contender, Sample[]] => [contender, []]));
  const running = new Set(contenders);
  const problems: string[] = [];
  for (let round = 0; round <= repeats; round++) {
    for (const contender of running) {
      schedule.onProgress?.(`${contender.label}, ${round === 0 ? "warm-up" : `run ${round} of ${repeats}`}`);
      try {
        const sample = await contender.take();
        if (round > 0 || sample.over) samples.get(contender)?.push(sample);
        if (round === 0 && sample.over) running.delete(contender);
      } catch (error) {
        signal?.throwIfAborted();
        problems.push(`${contender.label}: ${messageOf(error)}`);
        samples.delete(contender);
        running.delete(contender);
      }
    }
  }
  return { rows: Array.from(samples, ([{ label }, taken]) => rowOf(label, taken)), problems };
}

export function rowOf(label: string, samples: readonly Sample[]): Row {
  const values = new Map<string, number[]>();
  for (const { over, ...measured } of samples) {
    for (const [metric, value] of Object.entries(measured)) {
      if (value !== undefined) values.set(metric, [...(values.get(metric) ?? []), value]);
    }
  }
  const figures = Object.fromEntries(Array.from(values, ([metric, all]) => [metric, figureOf(all)]));
  // The stopped runs are the slowest, so they reach the median only if they are half of all.
  const over = 2 * samples.filter((sample) => sample.over).length >= samples.length;
  return { label, figures, ...(over && { over }) };
}

function figureOf(samples: readonly number[]): Figure {
  return { median: median(samples), min: Math.min(...samples), max: Math.max(...samples), samples };
}

export function medianOf({ rows }: Comparison, label: string, metric: Metric): number | undefined {
  return rows.find((row) => row.label === label)?.figures[metric]?.median;
}

const NOUNS = { ms: "time", runMs: "run time", peakMb: "memory" } as const;

/** The ratio of two rows' medians, as a list of one, or of none where either is unknown. */
export function ratio(
  comparison: Comparison,
  metric: keyof typeof NOUNS,
  [above, below]: readonly [string, string],
  target?: Target,
): Ratio[] {
  const [top, bottom] = [above, below].map((label) => medianOf(comparison, label, metric));
  const stopped = (label: string): boolean => comparison.rows.some((row) => row.label === label && row.over);
  if (top === undefined || !bottom || stopped(below)) return [];
  return [judged(`${NOUNS[metric]}, ${above} ÷ ${below}`, top / bottom, target, metric === "ms" && stopped(above))];
}

export function judged(label: string, value: number, target?: Target, lowerBound = false): Ratio {
  const measured = { label, value, ...(lowerBound && { lowerBound }) };
  if (!target) return measured;
  const settled = "atLeast" in target ? value >= target.atLeast : value > target.atMost;
  if (lowerBound && !settled) return { ...measured, target };
  return { ...measured, target, met: "atLeast" in target ? settled : !settled };
}
