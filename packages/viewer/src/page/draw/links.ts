import type { Partition } from "ringleader/core";
import { separatorOf } from "ringleader/internal/core";
import type { Palette } from "./palette.js";
import type { Stage } from "./stage.js";
import { arrowhead, Batch, polyline } from "./svg.js";

/** More would be one grey blot, and slow. Tree edges and messages are still drawn. */
const MOST_LINKS = 30_000;

export function drawLinks(palette: Palette, stage: Stage, partitions: readonly Partition<number>[]): SVGElement {
  const batch = new Batch();
  const cuts = partitions.map(separatorOf);
  const isCut = (from: number, to: number): boolean => cuts.some((separates) => separates(from, to));
  const whole = { stroke: palette.line, "stroke-width": stage.linkWidth };
  const cut = { ...whole, stroke: palette.alarm, "stroke-dasharray": "3 7" };
  for (const { process, port, neighbour } of stage.edges.length > MOST_LINKS ? [] : stage.edges) {
    const style = isCut(process, neighbour) || isCut(neighbour, process) ? cut : whole;
    batch.add(polyline(stage.trace(process, port, 1)), style);
    if (stage.network.kind !== "ring" || stage.radius < 8) continue;
    const tip = 1 - (1.3 * stage.radius) / stage.span;
    const [from, to] = [tip - 8 / stage.span, tip].map((share) => stage.along(process, port, share));
    batch.add(arrowhead(from, to, 4 + 0.35 * stage.radius), { fill: palette.line });
  }
  return batch.draw();
}
