// The space-time diagram, for the screen and for saving.
import type { Point } from "../../content.js";
import type { Look } from "../../story/looks.js";
import type { Moment } from "../../story/timeline.js";
import { drawArrowLabels } from "./arrow-labels.js";
import { arrowsIn, drawArrows, FADED } from "./arrows.js";
import { drawAxes, drawBackdrop } from "./backdrop.js";
import { AXIS_HEIGHT, type Box, type Grid } from "./grid.js";
import type { Palette } from "./palette.js";
import { roleStyle } from "./roles.js";
import type { Scene } from "./scene.js";
import { type Attributes, Batch, cross, disc, FONT, label, polyline, svg, textWidth } from "./svg.js";

/** Draws only what is in `box`. A `cursor` marks the step last taken. */
export function drawDiagram(scene: Scene, grid: Grid, box: Box, cursor: boolean): SVGElement {
  const { x, y, width, height } = box;
  const arrows = arrowsIn(scene, grid, box);
  return svg(
    "svg",
    { viewBox: `${x} ${y} ${width} ${height}`, width, height, "font-family": FONT },
    svg("rect", { x, y, width, height, fill: scene.palette.paper }),
    drawBackdrop(scene, grid, box),
    drawLanes(scene, grid, box),
    drawArrows(scene, grid, arrows),
    drawArrowLabels(scene, grid, box, arrows),
    drawEvents(scene, grid, box),
    ...drawMarks(scene, grid, box, cursor),
    drawAxes(scene, grid, box),
  );
}

function laneStyle({ line, alarm, gold }: Palette, { role, halted }: Look, reached: boolean): Attributes {
  const opacity = reached ? 1 : FADED;
  if (role === "crashed")
    return { stroke: alarm, "stroke-width": 1.5, "stroke-dasharray": "2 6", opacity, class: "crashed" };
  if (role === "leader") return { stroke: gold, "stroke-width": 4, opacity };
  return { stroke: line, "stroke-width": 1.3, "stroke-dasharray": halted || role === "asleep" ? "1 5" : undefined };
}

function drawLanes({ timeline, palette, position }: Scene, grid: Grid, box: Box): SVGElement {
  const batch = new Batch();
  for (const lane of grid.lanesIn(box)) {
    let [from, look, reached] = [box.x, timeline.firstLooks[lane], true];
    const drawUpTo = (to: number): void =>
      batch.add(polyline([from, to].map((x): Point => [x, grid.y(lane)])), laneStyle(palette, look, reached));
    for (const moment of grid.within(timeline.lanes[lane], box, 1)) {
      if (moment.look.role === look.role && moment.look.halted === look.halted) continue;
      const x = Math.max(box.x, grid.x(moment.column));
      drawUpTo(x);
      [from, look, reached] = [x, moment.look, moment.index < position];
    }
    drawUpTo(box.x + box.width);
  }
  return batch.draw();
}

/** A dot for each step, or the new role's shape where that changes. */
function drawEvents({ timeline, palette, position }: Scene, grid: Grid, box: Box): SVGElement {
  const batch = new Batch();
  const { radius } = grid;
  const { ink, line, paper, alarm } = palette;
  for (const moment of grid.lanesIn(box).flatMap((lane) => grid.within(timeline.lanes[lane], box))) {
    const { event, look, index, previous, lane } = moment;
    const before = previous === undefined ? timeline.firstLooks[lane] : timeline.moments[previous].look;
    const [at, taken] = [grid.at(moment), index < position];
    const [colour, opacity] = taken ? [ink, 1] : [line, 0.35];
    if (event.kind === "drop" || event.fate === "lost") continue;
    if (event.failed) batch.add(cross(at, 1.8 * radius), { stroke: alarm, "stroke-width": 3.5, opacity });
    else if (look.role !== before.role) {
      const { shape, paint } = roleStyle(palette, look.role);
      batch.add(shape(at, 1.55 * radius), { ...paint, "stroke-width": radius / 4, opacity });
    } else if (event.kind === "deliver" && event.fate === "handled") batch.add(disc(at, radius), { fill: colour });
    else if (event.kind === "alarm")
      batch.add(clockFace(at, 1.3 * radius), { fill: paper, stroke: colour, "stroke-width": 1.2 });
    else batch.add(disc(at, radius), { fill: paper, stroke: colour, "stroke-width": 1.4 });
  }
  return batch.draw();
}

export function clockFace([x, y]: Point, radius: number): string {
  return `${disc([x, y], radius)}M${x} ${y - 0.65 * radius}V${y}h${0.55 * radius}`;
}

function drawMarks(
  { timeline, palette, position, difference }: Scene,
  grid: Grid,
  box: Box,
  cursor: boolean,
): SVGElement[] {
  const { moments, fork } = timeline;
  const marks: SVGElement[] = [];
  const ring = (moment: Moment, reach: number, style: Attributes): SVGElement =>
    svg("path", { d: disc(grid.at(moment), 2.2 * grid.radius + reach), fill: "none", "stroke-width": 2.5, ...style });
  const flag = (moment: Moment, text: string, side: number): void => {
    const [x, y] = grid.at(moment);
    const gap = 2.2 * grid.radius + 18;
    const above = side < 0 && y - gap > AXIS_HEIGHT + 4;
    const place: Point = [Math.max(x, grid.gutter + textWidth(text, 13) / 2), above ? y - gap : y + gap];
    marks.push(
      ring(moment, 7, { stroke: palette.accent, "stroke-dasharray": "5 4" }),
      label(text, place, 13, { fill: palette.accent, "font-weight": 700 }, palette.paper),
    );
  };
  if (difference) flag(difference, "first difference", -1);
  if (fork !== undefined && moments[fork]) flag(moments[fork], "branch", 1);
  const current = moments[Math.ceil(position) - 1];
  if (!cursor || !current) return marks;
  const rule = { d: `M${grid.x(current.column)} ${box.y}v${box.height}`, stroke: palette.accent, opacity: 0.35 };
  return [svg("path", rule), ...marks, ring(current, 2, { stroke: palette.accent, class: "cursor" })];
}
