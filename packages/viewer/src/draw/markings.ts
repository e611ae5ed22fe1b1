// Critical sections and the cuts of snapshots, behind the diagram's arrows.
import type { Point } from "../content.js";
import type { Section } from "../story/claims.js";
import { type Crossing, enters, markingsOf } from "../story/markings.js";
import { type Arrow, FADED } from "./arrows.js";
import type { Box, Grid } from "./grid.js";
import type { Palette } from "./palette.js";
import type { Scene } from "./scene.js";
import { type Attributes, Batch, polyline, rectangle, type Svg } from "./svg.js";

/** Of a lane: how far a cut goes straight through it. */
const UPRIGHT = 0.2;

export type Marking = Section | Crossing | "overlap" | "cut";

/** For the diagram and its legend. */
export function stylesOf({ alarm, ink, muted, gold, tints }: Palette): Record<Marking, Attributes> {
  return {
    request: { fill: muted, "fill-opacity": 0.3, class: "requesting" },
    enter: { fill: gold, "fill-opacity": 0.75, stroke: ink, "stroke-width": 1, class: "critical-section" },
    overlap: { fill: alarm, "fill-opacity": 0.2, class: "overlap" },
    cut: { stroke: ink, "stroke-width": 3, "stroke-dasharray": "7 6", class: "cut" },
    forwards: { stroke: tints[1], "stroke-width": 9, "stroke-opacity": 0.7, class: "crosses-cut" },
    backwards: { stroke: alarm, "stroke-width": 11, "stroke-opacity": 0.3, class: "crosses-cut-backwards" },
  };
}

export function drawSections({ timeline, palette, position }: Scene, grid: Grid, box: Box): Svg {
  const [batch, styles] = [new Batch(), stylesOf(palette)];
  const end = Math.min(box.x + box.width + 2, grid.xOfEnd);
  // So that what lasts for no time is still seen.
  const spare = Math.min(2.2 * grid.radius, 0.4 * grid.columnWidth);
  const bar = (from: number, to: number, top: number, bottom: number, style: Attributes): void => {
    const [left, right] = [Math.max(box.x, from - spare), Math.min(end, to + spare)];
    if (left < right) batch.add(rectangle(left, top, right, bottom), style);
  };
  for (const [from, to] of markingsOf(timeline).overlaps)
    bar(grid.x(from), grid.x(to), box.y, box.y + box.height, styles.overlap);
  for (const lane of grid.lanesIn(box)) {
    let [section, from, reached] = [timeline.firstLooks[lane].section, box.x, true];
    const drawUpTo = (to: number): void => {
      if (!section) return;
      const half = Math.min(0.45 * grid.laneHeight, (section === "enter" ? 2.2 : 0.9) * grid.radius);
      bar(from, to, grid.y(lane) - half, grid.y(lane) + half, { ...styles[section], opacity: reached ? 1 : FADED });
    };
    for (const moment of grid.within(timeline.lanes[lane], box, 1)) {
      for (const next of enters(moment) ? (["enter", moment.look.section] as const) : [moment.look.section]) {
        if (next === section) continue;
        drawUpTo(grid.x(moment.column));
        [section, from, reached] = [next, grid.x(moment.column), moment.index < position];
      }
    }
    drawUpTo(end);
  }
  return batch.draw();
}

/** A cut joins the steps that record. It has a gap at a process that never does. */
export function drawCuts({ timeline, palette, position }: Scene, grid: Grid, box: Box, arrows: readonly Arrow[]): Svg {
  const [batch, styles] = [new Batch(), stylesOf(palette)];
  const { cuts, crossings } = markingsOf(timeline);
  for (const { flight, leaving = [], from, to, opacity } of arrows) {
    const crossing = crossings.get(flight);
    if (crossing) batch.add(polyline(leaving) + polyline([from, to]), { ...styles[crossing], opacity });
  }
  const lanes = grid.lanesIn(box);
  const draw = (points: readonly Point[], index: number): void => {
    const isInView = points.some(([x]) => x > box.x) && points.some(([x]) => x < box.x + box.width);
    if (isInView) batch.add(polyline(points), { ...styles.cut, opacity: index < position ? 1 : FADED });
  };
  for (const cut of cuts) {
    for (const lane of lanes) {
      const [moment, below] = [cut.get(lane), cut.get(lane + 1)];
      if (!moment) continue;
      const bottom: Point = [grid.x(moment.column), grid.y(lane + UPRIGHT)];
      draw([[bottom[0], grid.y(lane - UPRIGHT)], bottom], moment.index);
      if (below)
        draw([bottom, [grid.x(below.column), grid.y(lane + 1 - UPRIGHT)]], Math.max(moment.index, below.index));
    }
  }
  return batch.draw();
}
