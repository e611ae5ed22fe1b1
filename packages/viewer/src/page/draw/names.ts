import type { Point } from "../../content.js";
import type { Look } from "../../story/looks.js";
import { roleStyle } from "./roles.js";
import type { Scene } from "./scene.js";
import type { Stage } from "./stage.js";
import { label, Room, textWidth } from "./svg.js";

/** Inside the processes if all fit there; otherwise beside them, where there is room. */
export function drawNames({ palette }: Scene, stage: Stage, looks: readonly Look[]): SVGElement[] {
  const { names, places, radius, innerNameSize } = stage;
  if (innerNameSize !== undefined) {
    return names.map((name, process) => {
      const style = { fill: roleStyle(palette, looks[process].role).text, "font-weight": 700 };
      return label(name, places[process], innerNameSize, style);
    });
  }
  const size = Math.max(9.5, Math.min(14, 1.2 * radius));
  const room = new Room();
  for (const process of names.keys()) room.take(places[process], 2 * radius, 2 * radius);
  return names.flatMap((name, process) => {
    const [[x, y], width] = [places[process], textWidth(name, size)];
    const [dx, dy] = [1.3 * radius + width / 2 + 2, 1.3 * radius + 0.7 * size];
    const spot = [0, 1, -1]
      .flatMap((side) => [dy, -dy, 0].map((down): Point => [x + side * (down === 0 ? dx : width / 2), y + down]))
      .map(([across, down]): Point => [Math.max(width / 2, Math.min(stage.width - width / 2, across)), down])
      .find((each) => room.claim(each, width, size));
    return spot ? label(name, spot, size, { fill: palette.ink }, palette.paper) : [];
  });
}
