// The diagram's messages: one arrow each.
import type { Point } from "../../content.js";
import type { Flight } from "../../story/timeline.js";
import { AXIS_HEIGHT, type Box, type Grid } from "./grid.js";
import { typeColour } from "./palette.js";
import type { Scene } from "./scene.js";
import { arrowhead, Batch, between, cross, distance, label, polyline, Room, svg, textWidth } from "./svg.js";
import { shortMessage } from "./words.js";

const MOST_LABELS = 70;
const LABEL_SIZE = 13;
/** How far a message gets that is dropped, or that is never delivered. */
const UNFINISHED = 0.72;

interface Arrow {
  readonly flight: Flight;
  readonly from: Point;
  readonly to: Point;
  readonly colour: string;
  readonly opacity: number;
  readonly overtakes: boolean;
}

export function drawArrows(scene: Scene, grid: Grid, box: Box): { lines: SVGElement; labels: SVGElement } {
  const { palette, timeline } = scene;
  const arrows = timeline.flights.filter(mayCross(grid, box)).map((flight) => arrowOf(scene, grid, flight));
  const [plain, marked] = [new Batch(), new Batch()];
  const thickness = Math.max(1, grid.radius / 3);
  for (const { flight, from, to, colour, opacity, overtakes } of arrows) {
    const { ended, born, sent } = flight;
    const batch = overtakes ? marked : plain;
    const width = overtakes ? 1.9 * thickness : thickness;
    const lost = ended?.event.kind === "drop" || ended?.event.fate === "lost";
    const dashes = born !== sent ? "1 5" : lost || !ended ? "6 5" : undefined;
    const head = lost ? 0 : 3 + 3.6 * width;
    const stroke = { stroke: colour, "stroke-width": width, "stroke-dasharray": dashes, opacity };
    batch.add(polyline([from, between(to, from, (0.8 * head) / (distance(from, to) || 1))]), stroke);
    if (lost) marked.add(cross(to, grid.radius + 1), { stroke: palette.alarm, "stroke-width": 2.2, opacity });
    else batch.add(arrowhead(from, to, head), { fill: colour, opacity, class: overtakes ? "overtake" : undefined });
  }
  return { lines: svg("g", {}, plain.draw(), marked.draw()), labels: drawLabels(scene, grid, box, arrows) };
}

function columnsOf({ timeline }: Grid, { sent, ended }: Flight): [from: number, to: number] {
  return [sent?.column ?? -1, ended?.column ?? (timeline.moments.at(-1)?.column ?? 0) + 1.4];
}

function mayCross(grid: Grid, { x, y, width, height }: Box): (flight: Flight) => boolean {
  return (flight) => {
    const [one, other] = [grid.y(flight.transit.sender), grid.y(flight.transit.receiver)];
    if (Math.max(one, other) < y || Math.min(one, other) > y + height) return false;
    const [from, to] = columnsOf(grid, flight);
    return grid.x(to) >= x && grid.x(from) <= x + width;
  };
}

function arrowOf({ palette, position }: Scene, grid: Grid, flight: Flight): Arrow {
  const { transit, born, ended } = flight;
  const [first, last] = columnsOf(grid, flight);
  const from: Point = [grid.x(first), grid.y(transit.sender)];
  const goal: Point = [grid.x(last), grid.y(transit.receiver)];
  const arrives = ended?.event.kind === "deliver";
  const shortOfLane: Point = [goal[0], between(from, goal, UNFINISHED)[1]];
  const to = arrives ? between(goal, from, (grid.radius + 1) / distance(from, goal)) : shortOfLane;
  const overtakes = ended?.event.overtake === true;
  const colour = overtakes ? palette.alarm : typeColour(palette, transit.message.type);
  return { flight, from, to, colour, overtakes, opacity: (born?.index ?? -1) < position ? 1 : 0.22 };
}

/** As many as have room, overtakes and what they passed first. */
function drawLabels({ palette }: Scene, grid: Grid, box: Box, arrows: readonly Arrow[]): SVGElement {
  const weight = ({ overtakes, flight }: Arrow): number => (overtakes ? 2 : flight.overtaken ? 1 : 0);
  const few = arrows.length <= MOST_LABELS;
  const named = arrows.filter((arrow) => few || arrow.overtakes).sort((one, other) => weight(other) - weight(one));
  const room = new Room();
  const labels = named.slice(0, MOST_LABELS).flatMap(({ flight, from, to, colour, opacity, overtakes }) => {
    const name = shortMessage(flight.transit.message);
    const note = overtakes ? " overtakes" : flight.overtaken ? " (overtaken)" : "";
    const text = [name + note, name].find((each) => textWidth(each, LABEL_SIZE) <= distance(from, to) - 14);
    if (!text) return [];
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const [cos, sin, length] = [Math.cos(angle), Math.sin(angle), textWidth(text, LABEL_SIZE)];
    const [width, height] = [length * cos + 14 * Math.abs(sin), length * Math.abs(sin) + 14 * cos];
    const spare = (1 - (length + 14) / distance(from, to)) / 2;
    const place = [0, -0.5, 0.5, -0.9, 0.9]
      .map((shift) => between(from, to, 0.5 + shift * spare))
      .map(([x, y]): Point => [x + 10 * sin, y - 10 * cos])
      .find(
        (point) => point[0] > box.x + grid.gutter && point[1] > box.y + AXIS_HEIGHT && room.claim(point, width, height),
      );
    if (!place) return [];
    const transform = `rotate(${((angle * 180) / Math.PI).toFixed(1)} ${place.map(Math.round).join(" ")})`;
    const style = { fill: colour, "font-weight": overtakes ? 700 : 500 };
    return svg(
      "g",
      { transform, opacity: Math.max(opacity, 0.4) },
      label(text, place, LABEL_SIZE, style, palette.paper),
    );
  });
  return svg("g", {}, ...labels);
}
