import { showCount } from "ringleader/internal/core";
import { AXIS_HEIGHT, type Box, type Grid, TERMS_SIZE, TIME_SIZE } from "./grid.js";
import { type Period, periodsIn } from "./periods.js";
import { Room } from "./room.js";
import { currentMoment, type Scene } from "./scene.js";
import { label, type Svg, svg, titled } from "./svg.js";
import { textWidth } from "./text.js";
import { showTime, tellProcess } from "./words.js";

/** The names at the left and the times at the top, which stay in view. A `cursor` always has its time. */
export function drawAxes(scene: Scene, grid: Grid, box: Box, cursor: boolean): Svg {
  const { x, y, width, height } = box;
  const { ink, muted, paper } = scene.palette;
  const { setup } = scene.timeline.recording;
  const names = grid.lanesIn(box).map((lane) => {
    const style = { fill: ink, "text-anchor": "end", "font-weight": 600 };
    const terms = grid.terms(lane);
    const [right, top] = [x + grid.gutter - 10, grid.y(lane) - (terms.length * TERMS_SIZE) / 2];
    const name = label(grid.name(lane), [right, top], grid.nameSize, style);
    const below = terms.map((text, row) =>
      label(text, [right, top + grid.nameSize / 2 + (row + 0.5) * TERMS_SIZE], TERMS_SIZE, {
        fill: muted,
        "text-anchor": "end",
      }),
    );
    return titled(tellProcess(setup, lane), svg("g", {}, name, ...below));
  });
  return svg(
    "g",
    {},
    svg("rect", { x, y, width: grid.gutter, height, fill: paper }),
    svg("g", { class: "names" }, ...names),
    svg("rect", { x, y, width, height: AXIS_HEIGHT - 4, fill: paper }),
    svg("g", { class: "times", fill: scene.palette.muted }, ...drawTimes(scene, grid, box, cursor)),
  );
}

/** A time is written whole or not at all: a number that is cut off would be another one. */
function drawTimes(scene: Scene, grid: Grid, box: Box, cursor: boolean): Svg[] {
  const { timeline, palette } = scene;
  const { rounds } = timeline.recording.setup;
  const [start, end, middle] = [box.x + grid.gutter, box.x + box.width, box.y + AXIS_HEIGHT / 2 - 2];
  if (!rounds && (timeline.moments.at(-1)?.time ?? 0) === 0)
    return [label("causal order →", [start, middle], TIME_SIZE, { "text-anchor": "start" })];
  const room = new Room();
  const write = (text: string, centre: number, gap: number): Svg[] => {
    const width = textWidth(text, TIME_SIZE);
    const isWhole = centre - width / 2 >= box.x && centre + width / 2 <= end;
    return isWhole && room.claim([centre, 0], width + gap, 1) ? [label(text, [centre, middle], TIME_SIZE, {})] : [];
  };
  const drawRound = ({ time, left, right }: Period): Svg[] =>
    write(showCount(time), (Math.max(left, start) + Math.min(right, end)) / 2, 2);
  const drawTime = ({ time, left, right }: Period): Svg[] => {
    const centre = Math.min(right - grid.columnWidth / 2, Math.max(left, start) + grid.columnWidth / 2);
    const tick = svg("path", { d: `M${centre} ${middle + 8}v5`, stroke: palette.muted });
    return write(showTime(time, false), centre, 16).flatMap((written) => [written, tick]);
  };
  const periods = periodsIn(grid, box);
  if (rounds) return [...write("round", box.x + 20, 2), ...periods.flatMap(drawRound)];
  const now = cursor ? currentMoment(scene)?.time : undefined;
  return periods.sort((one, other) => Number(other.time === now) - Number(one.time === now)).flatMap(drawTime);
}
