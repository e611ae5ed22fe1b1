// What lies behind the diagram's arrows: rounds, partitions and the causal past.
import type { Partition } from "ringleader/core";
import { timeAt } from "../story/history.js";
import type { Moment } from "../story/timeline.js";
import { AXIS_HEIGHT, type Box, type Grid } from "./grid.js";
import { periodsIn, xOfTime } from "./periods.js";
import type { Room } from "./room.js";
import type { Scene } from "./scene.js";
import { Batch, label, polyline, rectangle, type Svg, zigzag } from "./svg.js";
import { textWidth } from "./text.js";
import { tellPartition } from "./words.js";

/** Of a partition during which no step was taken. */
const LEAST_BAND = 6;
const CAPTION_SIZE = 12;

export function drawBackdrop({ timeline, palette, past = [] }: Scene, grid: Grid, box: Box): Svg {
  const batch = new Batch();
  const lanes = new Set(grid.lanesIn(box));
  const periods = timeline.recording.setup.rounds ? periodsIn(grid, box) : [];
  for (const { left, right, shaded } of periods)
    if (shaded) batch.add(rectangle(left, box.y, right, box.y + box.height), { fill: palette.band, class: "rounds" });
  for (const { left, elapsed } of periods)
    if (elapsed > 1) batch.add(zigzag(left, box.y, box.y + box.height), { stroke: palette.muted, class: "idle" });
  for (const { partition, left, right } of bandsIn(grid, box)) {
    for (const lane of partition.side.filter((each) => lanes.has(each))) {
      const shape = rectangle(left, grid.y(lane - 0.5), right, grid.y(lane + 0.5));
      batch.add(shape, { fill: palette.alarm, opacity: 0.12, class: "partition" });
    }
    const ends = [left, right].map((x) => `M${x} ${box.y}v${box.height}`).join("");
    batch.add(ends, { stroke: palette.alarm, "stroke-dasharray": "4 4", opacity: 0.5 });
  }
  const frontier = new Map<number, Moment>();
  for (const index of past)
    if (lanes.has(timeline.moments[index].lane)) frontier.set(timeline.moments[index].lane, timeline.moments[index]);
  for (const [lane, { column }] of frontier) {
    const style = { stroke: palette.accent, "stroke-width": 4.4 * grid.radius, opacity: 0.28, class: "past" };
    if (grid.x(column) > box.x) batch.add(`${polyline([[box.x, grid.y(lane)]])}H${grid.x(column)}`, style);
  }
  return batch.draw();
}

/** Who is cut off from whom, and when, at the top of each band in view. */
export function drawPartitionCaptions({ timeline, palette }: Scene, grid: Grid, box: Box, room: Room): Svg[] {
  const { network, rounds } = timeline.recording.setup;
  return bandsIn(grid, box).map(({ partition, left }) => {
    const text = tellPartition(network, partition, rounds);
    const width = 1.1 * textWidth(text, CAPTION_SIZE);
    const x = Math.max(box.x + grid.gutter, Math.min(left + 6, box.x + box.width - width));
    let y = box.y + AXIS_HEIGHT + 4;
    while (!room.claim([x + width / 2, y], width, CAPTION_SIZE + 2)) y += CAPTION_SIZE + 3;
    const style = { fill: palette.alarm, "font-weight": 600, "text-anchor": "start" };
    return label(text, [x, y], CAPTION_SIZE, style, palette.paper);
  });
}

function bandsIn(grid: Grid, box: Box): { partition: Partition<number>; left: number; right: number }[] {
  const { history, skipped, recording } = grid.timeline;
  return recording.setup.faults.partitions.flatMap((partition) => {
    const { at = 0, healAt = Infinity } = partition;
    const [from, to] = [xOfTime(grid, at), xOfTime(grid, healAt)];
    const spare = from === to ? LEAST_BAND / 2 : 0;
    const [left, right] = [Math.max(box.x, from - spare), Math.min(box.x + box.width + 1, to + spare)];
    const isInWindow = healAt > Math.max(at, timeAt(history, skipped));
    return isInWindow && left < right && right > box.x + grid.gutter ? { partition, left, right } : [];
  });
}
