// What lies behind the diagram's arrows, and the axes that lie over them.

import { showCount } from "ringleader/internal/core";
import type { Moment } from "../../story/timeline.js";
import { AXIS_HEIGHT, type Box, type Grid } from "./grid.js";
import { lasts, type Scene } from "./scene.js";
import { Batch, label, polyline, Room, svg, textWidth } from "./svg.js";
import { showTime } from "./words.js";

/** The columns of one round, or of one time. */
interface Period {
  readonly time: number;
  readonly left: number;
  right: number;
  readonly shaded: boolean;
}

const periodsByMoments = new WeakMap<readonly Moment[], Period[]>();

/** With `left` and `right` in columns. */
function periodsOf(moments: readonly Moment[]): Period[] {
  const known = periodsByMoments.get(moments);
  if (known) return known;
  const periods: Period[] = [];
  for (const { time, column } of moments) {
    const last = periods.at(-1);
    if (last && time <= last.time) last.right = column + 0.5;
    else periods.push({ time, left: column - 0.5, right: column + 0.5, shaded: periods.length % 2 === 0 });
  }
  periodsByMoments.set(moments, periods);
  return periods;
}

function periodsIn(grid: Grid, { x, width }: Box): Period[] {
  return periodsOf(grid.timeline.moments)
    .filter(({ left, right }) => grid.x(right) > x + grid.gutter && grid.x(left) < x + width)
    .map((period) => ({ ...period, left: grid.x(period.left), right: grid.x(period.right) }));
}

function rectangle(left: number, top: number, right: number, bottom: number): string {
  return `M${left} ${top}H${right}V${bottom}H${left}z`;
}

/** Rounds, partitions and the causal past. */
export function drawBackdrop({ timeline, palette, past = [] }: Scene, grid: Grid, box: Box): SVGElement {
  const { rounds, faults } = timeline.recording.setup;
  const batch = new Batch();
  const periods = periodsIn(grid, box);
  const lanes = new Set(grid.lanesIn(box));
  for (const { left, right, shaded } of rounds ? periods : []) {
    if (shaded) batch.add(rectangle(left, box.y, right, box.y + box.height), { fill: palette.band, class: "rounds" });
  }
  for (const partition of faults.partitions) {
    const during = periods.filter(({ time }) => lasts(partition, time));
    for (const lane of during.length > 0 ? partition.side.filter((each) => lanes.has(each)) : []) {
      const shape = rectangle(during[0].left, grid.y(lane - 0.5), during[during.length - 1].right, grid.y(lane + 0.5));
      batch.add(shape, { fill: palette.alarm, opacity: 0.12, class: "partition" });
    }
  }
  const frontier = new Map<number, Moment>();
  for (const index of past)
    if (lanes.has(timeline.moments[index].lane)) frontier.set(timeline.moments[index].lane, timeline.moments[index]);
  for (const [lane, moment] of frontier) {
    const style = { stroke: palette.accent, "stroke-width": 4.4 * grid.radius, opacity: 0.28, class: "past" };
    if (grid.x(moment.column) > box.x) batch.add(polyline([[box.x, grid.y(lane)], grid.at(moment)]), style);
  }
  return batch.draw();
}

/** The names at the left and the times at the top, which stay in view. */
export function drawAxes({ timeline, palette }: Scene, grid: Grid, box: Box): SVGElement {
  const { x, y, width, height } = box;
  const { rounds } = timeline.recording.setup;
  const names = grid.lanesIn(box).map((lane) => {
    const style = { fill: palette.ink, "text-anchor": "end", "font-weight": 600 };
    return label(grid.name(lane), [x + grid.gutter - 10, grid.y(lane)], grid.nameSize, style);
  });
  const middle = y + AXIS_HEIGHT / 2;
  const style = { fill: palette.muted };
  const room = new Room();
  const timed = rounds || (timeline.moments.at(-1)?.time ?? 0) > 0;
  const times = (timed ? periodsIn(grid, box) : []).flatMap(({ time, left, right }) => {
    const [from, to] = [Math.max(left, x + grid.gutter), Math.min(right, x + width)];
    const full = showTime(time, rounds);
    const text = rounds && textWidth(full, 12) > to - from ? showCount(time) : full;
    const centre = rounds ? (from + to) / 2 : from + grid.columnWidth / 2;
    return room.claim([centre, 0], textWidth(text, 12) + (rounds ? 4 : 24), 1)
      ? label(text, [centre, middle], 12, style)
      : [];
  });
  if (!timed) times.push(label("causal order →", [x + grid.gutter, middle], 12, { ...style, "text-anchor": "start" }));
  return svg(
    "g",
    {},
    svg("rect", { x, y, width: grid.gutter, height, fill: palette.paper }),
    ...names,
    svg("rect", { x, y, width, height: AXIS_HEIGHT - 4, fill: palette.paper }),
    ...times,
  );
}
