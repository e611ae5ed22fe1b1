import type { Point } from "../../content.js";
import type { Arrow } from "./arrows.js";
import { AXIS_HEIGHT, type Box, type Grid } from "./grid.js";
import type { Scene } from "./scene.js";
import { between, distance, label, Room, svg, textWidth } from "./svg.js";
import { shortMessage } from "./words.js";

const MOST_LABELS = 70;
/** Between lanes closer than this, only overtakes are labelled. */
const ROOMY_LANE = 44;
const SIZE = 13;

/** As many as have room, overtakes and what they passed first. A broadcast is labelled once. */
export function drawArrowLabels({ palette }: Scene, grid: Grid, box: Box, arrows: readonly Arrow[]): SVGElement {
  const weight = ({ overtakes, flight }: Arrow): number => (overtakes ? 2 : flight.overtaken ? 1 : 0);
  const all = arrows.length <= MOST_LABELS && grid.laneHeight >= ROOMY_LANE;
  const named = arrows.filter((arrow) => all || arrow.overtakes).sort((one, other) => weight(other) - weight(one));
  const room = new Room();
  const said = new Set<string>();
  const labels = named.slice(0, MOST_LABELS).flatMap((arrow) => {
    const { flight, from, to, colour, opacity, overtakes } = arrow;
    const name = shortMessage(flight.transit.message);
    const note = overtakes ? " overtakes" : flight.overtaken ? " (overtaken)" : "";
    const key = `${flight.sent?.index} ${name}${note}`;
    for (const text of said.has(key) ? [] : new Set([name + note, name])) {
      const place = findPlace(arrow, textWidth(text, SIZE), room, [box.x + grid.gutter, box.y + AXIS_HEIGHT]);
      if (!place) continue;
      said.add(key);
      const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
      const transform = `rotate(${degrees.toFixed(1)} ${place.map(Math.round).join(" ")})`;
      const style = { fill: colour, "font-weight": overtakes ? 700 : 500 };
      return svg("g", { transform, opacity: Math.max(opacity, 0.45) }, label(text, place, SIZE, style, palette.paper));
    }
    return [];
  });
  return svg("g", {}, ...labels);
}

/** Beside the arrow, as near its middle as is free, and right of and below `corner`. */
function findPlace({ from, to }: Arrow, width: number, room: Room, corner: Point): Point | undefined {
  const length = distance(from, to);
  const spare = (length - width - 8) / 2;
  if (spare < 0) return undefined;
  const beside = (along: number, side: number): Point => {
    const [x, y] = between(from, to, 0.5 + along / length);
    return [x + (side * (to[1] - from[1])) / length, y - (side * (to[0] - from[0])) / length];
  };
  // A slanting label takes its room as a row of small squares.
  const offsets = Array.from({ length: Math.ceil(width / SIZE) }, (_, at) => (at + 0.5) * SIZE - width / 2);
  for (const side of [10, -10]) {
    for (const shift of [0, 0.4, -0.4, 0.8, -0.8]) {
      const squares = offsets.map((offset) => beside(shift * spare + offset, side));
      if (!squares.every((at) => at[0] > corner[0] && at[1] > corner[1] && room.isFree(at, SIZE, SIZE))) continue;
      for (const at of squares) room.take(at, SIZE, SIZE);
      return beside(shift * spare, side);
    }
  }
  return undefined;
}
