// Time in the diagram, which is not to scale.
import { countWhile, type Moment } from "../story/timeline.js";
import type { Box, Grid } from "./grid.js";

/** The columns of one round, or of one time. */
export interface Period {
  readonly time: number;
  /** Since the period before. */
  readonly elapsed: number;
  readonly left: number;
  right: number;
  readonly shaded: boolean;
}

const periodsByMoments = new WeakMap<readonly Moment[], Period[]>();

/** With `left` and `right` in columns. */
export function periodsOf(moments: readonly Moment[]): Period[] {
  const known = periodsByMoments.get(moments);
  if (known) return known;
  const periods: Period[] = [];
  for (const { time, column } of moments) {
    const last = periods.at(-1);
    const [elapsed, shaded] = [time - (last?.time ?? time), periods.length % 2 === 0];
    if (last && elapsed === 0) last.right = column + 0.5;
    else periods.push({ time, elapsed, left: column - 0.5, right: column + 0.5, shaded });
  }
  periodsByMoments.set(moments, periods);
  return periods;
}

export function periodsIn(grid: Grid, { x, width }: Box): Period[] {
  const periods = periodsOf(grid.timeline.moments);
  const first = countWhile(periods, ({ right }) => grid.x(right) <= x + grid.gutter);
  const end = countWhile(periods, ({ left }) => grid.x(left) < x + width);
  return periods.slice(first, end).map((each) => ({ ...each, left: grid.x(each.left), right: grid.x(each.right) }));
}

/** Where the steps from `time` on begin; Infinity if the window ends sooner. */
export function xOfTime(grid: Grid, time: number): number {
  const periods = periodsOf(grid.timeline.moments);
  return grid.x(periods[countWhile(periods, (period) => period.time < time)]?.left ?? Infinity);
}
