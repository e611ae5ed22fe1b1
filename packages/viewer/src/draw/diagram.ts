// The space-time diagram, for the screen and for saving.
import type { Point } from "../content.js";
import type { Look } from "../story/looks.js";
import { lookBefore, type Moment } from "../story/timeline.js";
import { drawArrowLabels } from "./arrow-labels.js";
import { arrowsIn, drawArrows, FADED } from "./arrows.js";
import { drawAxes } from "./axes.js";
import { drawBackdrop, drawPartitionCaptions } from "./backdrop.js";
import { AXIS_HEIGHT, type Box, type Grid } from "./grid.js";
import { drawCuts, drawSections } from "./markings.js";
import type { Palette } from "./palette.js";
import { styleOf } from "./roles.js";
import { Room } from "./room.js";
import { currentMoment, type Scene } from "./scene.js";
import { type Attributes, Batch, cross, disc, type Figure, label, polyline, type Svg, square, svg } from "./svg.js";
import { textWidth } from "./text.js";
import { shortLabel } from "./words.js";

/** Past so many arrows, or between closer lanes, only overtakes are labelled. A screen is drawn many times a second. */
const MOST_LABELLED = { screen: 250, picture: 20_000 };
const ROOMY_LANE = 30;
const NOTE_SIZE = 12;

/** Draws only what is in `box`, and counts the messages there that got no label. A screen has a cursor. */
export function drawDiagram(
  scene: Scene,
  grid: Grid,
  box: Box,
  medium: "screen" | "picture",
): { figure: Figure; unlabelled: number } {
  const arrows = arrowsIn(scene, grid, box);
  const most = MOST_LABELLED[medium];
  const labelsAll = arrows.length <= most && grid.laneHeight >= ROOMY_LANE;
  const named = labelsAll ? arrows : arrows.filter(({ overtakes }) => overtakes).slice(0, most);
  // In the order in which they have a claim to the room.
  const room = new Room();
  const captions = drawPartitionCaptions(scene, grid, box, room);
  const marks = drawMarks(scene, grid, box, room, medium === "screen");
  const notes = drawNotes(scene, grid, box, room);
  for (const moment of labelsAll ? grid.within(scene.timeline.moments, box) : [])
    room.take(grid.at(moment), grid.radius, grid.radius);
  const { labels, unlabelled } = drawArrowLabels(scene, grid, box, named, room);
  const parts = [
    svg("rect", { ...box, fill: scene.palette.paper }),
    ...[drawBackdrop(scene, grid, box), drawLanes(scene, grid, box), drawSections(scene, grid, box)],
    ...[drawCuts(scene, grid, box, arrows), drawArrows(scene, grid, arrows), ...labels],
    ...[drawEvents(scene, grid, box), ...marks, ...notes, ...captions, drawAxes(scene, grid, box, medium === "screen")],
  ];
  return { figure: { ...box, parts }, unlabelled: unlabelled + arrows.length - named.length };
}

function laneStyle({ line, alarm, gold }: Palette, { role, halted }: Look, reached: boolean): Attributes {
  const opacity = reached ? 1 : FADED;
  if (role === "crashed")
    return { stroke: alarm, "stroke-width": 1.5, "stroke-dasharray": "2 6", opacity, class: "crashed" };
  if (role === "leader") return { stroke: gold, "stroke-width": 4, opacity };
  return { stroke: line, "stroke-width": 1.3, "stroke-dasharray": halted || role === "asleep" ? "1 5" : undefined };
}

function drawLanes({ timeline, palette, position }: Scene, grid: Grid, box: Box): Svg {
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

/** A dot for each step, or the new role's shape where that or the colour changes. */
function drawEvents(scene: Scene, grid: Grid, box: Box): Svg {
  const { timeline, palette, position } = scene;
  const batch = new Batch();
  const { radius } = grid;
  const { ink, line, paper, alarm } = palette;
  for (const moment of grid.lanesIn(box).flatMap((lane) => grid.within(timeline.lanes[lane], box))) {
    const { event, look, index, loss } = moment;
    const before = lookBefore(timeline, moment);
    const [at, taken] = [grid.at(moment), index < position];
    const [colour, opacity] = taken ? [ink, 1] : [line, 0.35];
    if (loss) continue;
    if (event.failed) batch.add(cross(at, 1.8 * radius), { stroke: alarm, "stroke-width": 3.5, opacity });
    else if (look.role !== before.role || look.colour !== before.colour) {
      const { shape, paint } = styleOf(scene, look);
      batch.add(shape(at, 1.55 * radius), { ...paint, "stroke-width": radius / 4, opacity });
    } else if (event.kind === "deliver" && event.fate === "handled") batch.add(disc(at, radius), { fill: colour });
    else if (event.kind === "alarm")
      batch.add(clockFace(at, 1.3 * radius), { fill: paper, stroke: colour, "stroke-width": 1.2 });
    else if (event.kind === "action")
      batch.add(square(at, radius), { fill: paper, stroke: colour, "stroke-width": 1.4 });
    else batch.add(disc(at, radius), { fill: paper, stroke: colour, "stroke-width": 1.4 });
  }
  return svg("g", { class: "events" }, batch.draw());
}

/** A process's label, and the term that it leads: beside each step that changes them, and where they come into view. */
function drawNotes({ timeline, palette, position }: Scene, grid: Grid, box: Box, room: Room): Svg[] {
  const left = box.x + grid.gutter;
  const write = (text: string, { lane, column, index, flight }: Moment): Svg[] => {
    // Away from the head of the arrow that ends here.
    const sides = flight && grid.directionOf(flight.transit) > 0 ? [1, -1] : [-1, 1];
    const width = 1.1 * textWidth(text, NOTE_SIZE);
    const x = Math.max(left + width / 2, Math.min(grid.x(column), box.x + box.width - width / 2));
    const spots = sides.map((side): Point => [x, grid.y(lane) + side * (1.8 * grid.radius + 0.7 * NOTE_SIZE)]);
    const spot = spots.find((each) => room.claim(each, width + 4, NOTE_SIZE));
    const written = spot && label(text, spot, NOTE_SIZE, { fill: palette.accent, "font-weight": 600 }, palette.paper);
    return written ? [svg("g", { class: "note", opacity: index < position ? 1 : 0.45 }, written)] : [];
  };
  return (grid.laneHeight > 1.5 * NOTE_SIZE ? grid.lanesIn(box) : []).flatMap((lane) =>
    grid.within(timeline.lanes[lane], { ...box, x: left, width: box.width - grid.gutter }, 1).flatMap((moment) => {
      const text = shortLabel(moment.look, grid.x(moment.column) < left ? undefined : lookBefore(timeline, moment));
      return text === undefined ? [] : write(text, moment);
    }),
  );
}

export function clockFace([x, y]: Point, radius: number): string {
  return `${disc([x, y], radius)}M${x} ${y - 0.65 * radius}V${y}h${0.55 * radius}`;
}

function drawMarks(scene: Scene, grid: Grid, box: Box, room: Room, cursor: boolean): Svg[] {
  const { palette, difference, fork } = scene;
  const marks: Svg[] = [];
  const ring = (moment: Moment, reach: number, style: Attributes): Svg =>
    svg("path", { d: disc(grid.at(moment), 2.2 * grid.radius + reach), fill: "none", "stroke-width": 2.5, ...style });
  const flag = (moment: Moment, text: string, side: number): void => {
    const [x, y] = grid.at(moment);
    const gap = 2.2 * grid.radius + 18;
    const width = 1.1 * textWidth(text, 13);
    const centre = Math.max(grid.gutter + width / 2, Math.min(x, grid.width - width / 2));
    const spots = [side * gap, gap, gap + 15].map((down): Point => [centre, y + down]);
    const place = spots.find((spot) => spot[1] > AXIS_HEIGHT + 4 && room.claim(spot, width, 13)) ?? spots[2];
    marks.push(
      ring(moment, 7, { stroke: palette.accent, "stroke-dasharray": "5 4" }),
      label(text, place, 13, { fill: palette.accent, "font-weight": 700 }, palette.paper),
    );
  };
  if (difference) flag(difference, "first difference", -1);
  if (fork) flag(fork, "branch", 1);
  const current = currentMoment(scene);
  if (!cursor || !current) return marks;
  const rule = { d: `M${grid.x(current.column)} ${box.y}v${box.height}`, stroke: palette.accent, opacity: 0.35 };
  return [svg("path", rule), ...marks, ring(current, 2, { stroke: palette.accent, class: "cursor" })];
}
