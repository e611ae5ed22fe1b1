import { lastColumn, mayWrap } from "./arrows.js";
import { AXIS_HEIGHT, type Box, type Grid } from "./grid.js";

/** Room around an event for its shape and a flag, such as "first difference", or a time. */
const [REACH_ACROSS, REACH_DOWN] = [64, 42];
/** That of the legend's longest entry. */
const LEAST_WIDTH = 200;

/** The part of `box` that has something drawn in it. */
export function cropped(grid: Grid, box: Box): Box {
  const { moments, flights, recording } = grid.timeline;
  const { network } = recording.setup;
  const lastEvent = moments.at(-1)?.column ?? 0;
  const lastArrow = flights.reduce((most, flight) => Math.max(most, lastColumn(grid, flight)), 0);
  const end = Math.max(grid.x(lastEvent) + REACH_ACROSS, grid.x(lastArrow) + 12, box.x + LEAST_WIDTH);
  const reach = Math.max(REACH_DOWN, mayWrap(network) ? grid.laneHeight / 2 + 4 : 0);
  const top = Math.max(box.y, grid.y(0) - reach - AXIS_HEIGHT);
  const bottom = Math.min(box.y + box.height, grid.y(network.n - 1) + reach);
  return { x: box.x, y: top, width: Math.ceil(Math.min(box.width, end - box.x)), height: Math.ceil(bottom - top) };
}
