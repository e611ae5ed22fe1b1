// The diagram's messages: one arrow each.
import type { Network } from "ringleader/core";
import type { Point } from "../../content.js";
import { type Flight, flightsBetween } from "../../story/timeline.js";
import type { Box, Grid } from "./grid.js";
import { typeColour } from "./palette.js";
import type { Scene } from "./scene.js";
import { arrowhead, Batch, between, cross, distance, polyline, svg } from "./svg.js";

/** By how much of a lane a message falls short that is dropped, or never delivered. */
const SHORTFALL = 0.3;
/** On a ring of so many, the link that closes it leaves the diagram at one edge and comes back at the other. */
const WRAPS_FROM = 4;
export const FADED = 0.3;

export interface Arrow {
  readonly flight: Flight;
  readonly from: Point;
  readonly to: Point;
  /** Where it wraps: the piece before it leaves the diagram. */
  readonly leaving?: readonly Point[];
  readonly colour: string;
  readonly opacity: number;
  readonly overtakes: boolean;
}

/** Those with an end on a lane in view: the thousands that may only cross it would tell nothing. */
export function arrowsIn(scene: Scene, grid: Grid, box: Box): Arrow[] {
  const { timeline } = scene;
  const lanes = new Set(grid.lanesIn(box));
  return flightsBetween(timeline, ...grid.range(timeline.moments, box))
    .filter(({ transit }) => lanes.has(transit.sender) || lanes.has(transit.receiver))
    .map((flight) => arrowOf(scene, grid, flight));
}

export function mayWrap({ kind, n }: Network): boolean {
  return kind === "ring" && n >= WRAPS_FROM;
}

export function lastColumn({ timeline }: Grid, { ended }: Flight): number {
  return ended?.column ?? (timeline.moments.at(-1)?.column ?? 0) + 1.2;
}

function arrowOf({ palette, position, timeline }: Scene, grid: Grid, flight: Flight): Arrow {
  const { transit, sent, born, ended } = flight;
  const { sender, receiver } = transit;
  const { network } = timeline.recording.setup;
  const wraps = mayWrap(network) && Math.abs(sender - receiver) === network.n - 1;
  const direction = Math.sign(receiver - sender) * (wraps ? -1 : 1);
  const start: Point = [grid.x(sent?.column ?? -1), grid.y(sender)];
  const goal: Point = [grid.x(lastColumn(grid, flight)), grid.y(receiver)];
  const middle = (start[0] + goal[0]) / 2;
  const from: Point = wraps ? [middle, grid.y(receiver - direction / 2)] : start;
  const leaving = wraps ? [start, [middle, grid.y(sender + direction / 2)] as const] : undefined;
  const to: Point =
    ended?.event.kind === "deliver"
      ? between(goal, from, (grid.radius + 1) / distance(from, goal))
      : [goal[0], grid.y(receiver - direction * SHORTFALL)];
  const overtakes = ended?.event.overtake === true;
  const colour = overtakes ? palette.alarm : typeColour(palette, transit.message.type);
  return { flight, from, to, leaving, colour, overtakes, opacity: (born?.index ?? -1) < position ? 1 : FADED };
}

export function drawArrows({ palette }: Scene, grid: Grid, arrows: readonly Arrow[]): SVGElement {
  const [plain, marked] = [new Batch(), new Batch()];
  const thickness = Math.max(1, grid.radius / 3);
  for (const { flight, from, to, leaving = [], colour, opacity, overtakes } of arrows) {
    const { ended, born, sent } = flight;
    const batch = overtakes ? marked : plain;
    const width = overtakes ? 1.9 * thickness : thickness;
    const lost = ended?.event.kind === "drop" || ended?.event.fate === "lost";
    const dashes = born !== sent ? "1 5" : lost || !ended ? "6 5" : undefined;
    const head = lost ? 0 : 3 + 3.6 * width;
    const shaft = polyline([from, between(to, from, (0.8 * head) / (distance(from, to) || 1))]);
    batch.add(polyline(leaving) + shaft, {
      stroke: colour,
      "stroke-width": width,
      "stroke-dasharray": dashes,
      opacity,
    });
    if (lost)
      marked.add(cross(to, grid.radius + 1), { stroke: palette.alarm, "stroke-width": 2.2, opacity, class: "lost" });
    else batch.add(arrowhead(from, to, head), { fill: colour, opacity, class: overtakes ? "head overtake" : "head" });
  }
  return svg("g", {}, plain.draw(), marked.draw());
}
