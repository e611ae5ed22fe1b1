// The words on the network: names, labels and weights. None is put over another.
import { showCount } from "ringleader/internal/core";
import type { Point } from "../content.js";
import type { Look } from "../story/looks.js";
import { styleOf } from "./roles.js";
import { Room } from "./room.js";
import type { Scene } from "./scene.js";
import type { Stage } from "./stage.js";
import { distance, label, polyline, type Svg, svg } from "./svg.js";
import { textWidth } from "./text.js";
import { shortLabel, shortTerms } from "./words.js";

const MOST_WEIGHTS = 400;
/** Below first, then above, then the sides. */
const DIRECTIONS: readonly Point[] = [0, 4, 2, 6, 1, 7, 3, 5].map((eighths) => [
  Math.round(Math.sin((eighths * Math.PI) / 4)),
  Math.round(Math.cos((eighths * Math.PI) / 4)),
]);
const FURTHER = [0, 12, 26, 42, 60, 80];
const SMALLEST = 7.5;

/** As large as leaves every process its name. `unwritten` counts the words that found no room. */
export function drawWords(scene: Scene, stage: Stage, looks: readonly Look[]): { words: Svg[]; unwritten: number } {
  for (let size = Math.max(9.5, Math.min(14, 1.2 * stage.radius)); ; size--) {
    const written = writeAll(scene, stage, looks, size);
    if (size - 1 >= SMALLEST && stage.names.some((_, process) => !written[process])) continue;
    const words = written.filter((each) => each !== undefined);
    return { words, unwritten: written.length - words.length + stage.places.length - stage.names.length };
  }
}

/** The names first, by process. */
function writeAll(scene: Scene, stage: Stage, looks: readonly Look[], size: number): (Svg | undefined)[] {
  const { names, places, radius, innerNameSize } = stage;
  const { ink, accent, muted } = scene.palette;
  const room = new Room();
  for (const process of names.keys()) room.take(places[process], 2 * radius, 2 * radius);
  const beside = (text: string, process: number, fill: string): Svg | undefined =>
    writeBeside(scene, stage, room, { text, size, fill, place: places[process] });
  return [
    ...names.map((name, process) =>
      innerNameSize === undefined
        ? beside(name, process, ink)
        : label(name, places[process], innerNameSize, {
            fill: styleOf(scene, looks[process]).text,
            "font-weight": 700,
          }),
    ),
    ...names.flatMap((_, process) => {
      const text = shortLabel(looks[process]);
      return text === undefined ? [] : [beside(text, process, accent)];
    }),
    ...names.flatMap((_, process) => {
      const text = shortTerms(scene.timeline.recording.setup, process)
        // The shape tells that already.
        .filter((term) => term !== looks[process].role)
        .join(", ");
      return text === "" ? [] : [beside(text, process, muted)];
    }),
    ...drawWeights(scene, stage, room),
  ];
}

/** At the nearest free spot, with a line to it if that is far. */
function writeBeside(
  { palette }: Scene,
  stage: Stage,
  room: Room,
  { text, size, fill, place }: { text: string; size: number; fill: string; place: Point },
): Svg | undefined {
  const [[x, y], width] = [place, textWidth(text, size)];
  // The links of a circle are inside it.
  const outward = ([across, down]: Point): number =>
    (across * (x - stage.width / 2) + down * (y - stage.height / 2)) / Math.hypot(across, down);
  const directions = stage.isCircle ? DIRECTIONS.toSorted((one, other) => outward(other) - outward(one)) : DIRECTIONS;
  for (const further of FURTHER) {
    for (const [across, down] of directions) {
      const reach = (stage.isCircle ? 1.6 : 1.3) * stage.radius + further + 3;
      const near: Point = [x + across * (down === 0 ? reach : further), y + down * reach];
      const spot: Point = [
        Math.max(width / 2, Math.min(stage.width - width / 2, near[0] + (across * width) / 2)),
        Math.max(size / 2, Math.min(stage.height - size / 2, near[1] + (down * size) / 2)),
      ];
      const misleads = further === 0 && stage.places.some((other) => distance(other, spot) < distance(place, spot));
      if (misleads || !room.claim(spot, width, size)) continue;
      const line = further > 0 && svg("path", { d: polyline([place, near]), stroke: fill, "stroke-width": 0.6 });
      return svg("g", {}, line || "", label(text, spot, size, { fill }, palette.paper));
    }
  }
  return undefined;
}

function drawWeights({ palette, timeline }: Scene, stage: Stage, room: Room): (Svg | undefined)[] {
  const { edges, network } = stage;
  const size = Math.max(9.5, Math.min(13, stage.span / 7));
  return (timeline.weighted ? edges : []).map(({ process, port }) => {
    if (edges.length > MOST_WEIGHTS) return undefined;
    const weight = showCount(network.weight(process, port));
    // Off the middle, where a lone message waits.
    const spots = [0.33, 0.67, 0.5, 0.42, 0.58, 0.22, 0.78].map((share) => stage.along(process, port, share));
    const [width, height] = [textWidth(weight, size) + 3, size + 2];
    const spot = spots.find((each) => room.claim(each, width, height));
    if (!spot) return undefined;
    const plate = { x: spot[0] - width / 2, y: spot[1] - height / 2, width, height, rx: 3, fill: palette.paper };
    return svg("g", {}, svg("rect", plate), label(weight, spot, size, { fill: palette.ink, class: "weight" }));
  });
}
