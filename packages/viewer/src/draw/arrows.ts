// The diagram's messages: one arrow each.
import type { Point } from "../content.js";
import { type Flight, flightsBetween, type Loss } from "../story/timeline.js";
import type { Box, Grid } from "./grid.js";
import { typeColour } from "./palette.js";
import type { Scene } from "./scene.js";
import { arrowhead, Batch, between, cross, disc, distance, polyline, type Svg, square, svg } from "./svg.js";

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

function arrowOf(scene: Scene, grid: Grid, flight: Flight): Arrow {
  const { palette, position } = scene;
  const { transit, sent, born, ended } = flight;
  const { sender, receiver } = transit;
  const [wraps, direction] = [grid.wraps(transit), grid.directionOf(transit)];
  const start: Point = [grid.x(sent?.column ?? -1), grid.y(sender)];
  const goal: Point = [ended ? grid.x(ended.column) : grid.xOfEnd, grid.y(receiver)];
  const middle = (start[0] + goal[0]) / 2;
  const from: Point = wraps ? [middle, grid.y(receiver - direction / 2)] : start;
  const leaving = wraps ? [start, [middle, grid.y(sender + direction / 2)] as const] : undefined;
  const to: Point =
    ended && !ended.loss
      ? between(goal, from, (grid.radius + 1) / distance(from, goal))
      : [goal[0], grid.shortOf(transit)];
  const overtakes = ended?.event.overtake === true;
  const colour = overtakes ? palette.alarm : typeColour(scene, transit.message.type);
  return { flight, from, to, leaving, colour, overtakes, opacity: (born?.index ?? -1) < position ? 1 : FADED };
}

export function drawArrows({ palette }: Scene, grid: Grid, arrows: readonly Arrow[]): Svg {
  const [plain, marked] = [new Batch(), new Batch()];
  const thickness = Math.max(1, grid.radius / 3);
  for (const { flight, from, to, leaving = [], colour, opacity, overtakes } of arrows) {
    const { ended, born, sent } = flight;
    const batch = overtakes ? marked : plain;
    const width = overtakes ? 1.9 * thickness : thickness;
    const lost = ended?.loss;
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
      marked.add(lossMark(lost, to, Math.max(3.5, grid.radius)), {
        ...{ stroke: palette.alarm, "stroke-width": 2, opacity, class: `lost ${lost}` },
      });
    else batch.add(arrowhead(from, to, head), { fill: colour, opacity, class: overtakes ? "head overtake" : "head" });
  }
  return svg("g", { class: "arrows" }, plain.draw(), marked.draw());
}

/** A cross, in a frame that tells the cause. */
export function lossMark(loss: Loss, at: Point, arm: number): string {
  const [[x, y], reach] = [at, 1.5 * arm];
  const frames: Record<Loss, string> = {
    chance: "",
    partition: square(at, reach),
    scheduler: disc(at, 1.7 * arm),
    crash: `M${x - reach} ${y + reach}h${2 * reach}`,
  };
  return cross(at, arm) + frames[loss];
}
