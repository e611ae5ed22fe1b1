import type { Point } from "../content.js";
import type { Arrow } from "./arrows.js";
import { AXIS_HEIGHT, type Box, type Grid } from "./grid.js";
import type { Room } from "./room.js";
import type { Scene } from "./scene.js";
import { between, distance, label, type Svg, svg } from "./svg.js";
import { textWidth } from "./text.js";
import { labelsOf } from "./words.js";

const SIZE = 12.5;

/**
 * As many as have room, overtakes and what they passed first. A broadcast is labelled once.
 * `unlabelled` counts the arrows that are left without a label of their own or of their broadcast.
 */
export function drawArrowLabels(
  { palette }: Scene,
  grid: Grid,
  box: Box,
  arrows: readonly Arrow[],
  room: Room,
): { labels: Svg[]; unlabelled: number } {
  const weight = ({ overtakes, flight }: Arrow): number => (overtakes ? 2 : flight.overtaken ? 1 : 0);
  const named = arrows
    .toSorted((one, other) => weight(other) - weight(one))
    .map((arrow) => {
      const { flight, overtakes } = arrow;
      const names = labelsOf(flight.transit.message);
      const note = overtakes ? " overtakes" : flight.overtaken ? " (overtaken)" : "";
      const texts = note ? [names[0] + note, ...names] : names;
      return { arrow, texts, key: `${flight.sent?.index} ${texts[0]}` };
    });
  const inner = { ...box, x: box.x + grid.gutter, y: box.y + AXIS_HEIGHT };
  const isInView = ([x, y]: Point): boolean =>
    x > inner.x && y > inner.y && x < box.x + box.width - SIZE / 2 && y < box.y + box.height - SIZE / 2;
  const said = new Set<string>();
  const labels: Svg[] = [];
  // All try their longest text before any tries a shorter one.
  for (let attempt = 0; attempt < 5; attempt++) {
    for (const { arrow, texts, key } of named) {
      const text = said.has(key) ? undefined : texts[attempt];
      const place = text && findPlace(arrow, textWidth(text, SIZE), room, isInView);
      if (!place) continue;
      said.add(key);
      const { from, to, colour, opacity, overtakes } = arrow;
      const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
      const transform = `rotate(${degrees.toFixed(1)} ${place.map(Math.round).join(" ")})`;
      const written = label(text, place, SIZE, { fill: colour, "font-weight": overtakes ? 700 : 500 }, palette.paper);
      labels.push(svg("g", { transform, opacity: Math.max(opacity, 0.45) }, written));
    }
  }
  return { labels, unlabelled: named.filter(({ key }) => !said.has(key)).length };
}

/** Beside the arrow, as near its middle as is free. */
function findPlace(
  { from, to }: Arrow,
  width: number,
  room: Room,
  isInView: (at: Point) => boolean,
): Point | undefined {
  const length = distance(from, to);
  const spare = (length - width - 8) / 2;
  if (spare < 0) return undefined;
  const beside = (along: number, side: number): Point => {
    const [x, y] = between(from, to, 0.5 + along / length);
    return [x + (side * (to[1] - from[1])) / length, y - (side * (to[0] - from[0])) / length];
  };
  // A slanting label takes its room as a row of small squares.
  const offsets = Array.from({ length: Math.ceil(width / SIZE) }, (_, at) => (at + 0.5) * SIZE - width / 2);
  for (const side of [9, -9]) {
    for (const shift of [0, 0.4, -0.4, 0.8, -0.8]) {
      const squares = offsets.map((offset) => beside(shift * spare + offset, side));
      if (!squares.every((at) => isInView(at) && room.isFree(at, SIZE, SIZE))) continue;
      for (const at of squares) room.take(at, SIZE, SIZE);
      return beside(shift * spare, side);
    }
  }
  return undefined;
}
