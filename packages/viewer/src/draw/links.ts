import type { Partition } from "ringleader/core";
import { separatorOf, showCount } from "ringleader/internal/core";
import type { Point } from "../content.js";
import { timeAt } from "../story/history.js";
import type { Scene } from "./scene.js";
import type { Stage } from "./stage.js";
import { arrowhead, Batch, cross, polyline, type Svg, svg, titled } from "./svg.js";

/** More would be one grey blot, and slow. Tree edges and messages are still drawn. */
const MOST_LINKS = 30_000;
const MOST_TOOLTIPS = 2000;

/** Those in force at the step last taken. */
export function partitionsAt({ timeline, position }: Scene): Partition<number>[] {
  const now = timeAt(timeline.history, timeline.skipped + Math.ceil(position));
  return timeline.recording.setup.faults.partitions.filter(
    ({ at = 0, healAt = Infinity }) => at <= now && now < healAt,
  );
}

export function drawLinks(scene: Scene, stage: Stage): Svg {
  const { palette } = scene;
  const batch = new Batch();
  const cuts = partitionsAt(scene).map(separatorOf);
  const isCut = (from: number, to: number): boolean => cuts.some((separates) => separates(from, to));
  const whole = { stroke: palette.line, "stroke-width": stage.linkWidth };
  const cut = { ...whole, stroke: palette.alarm, "stroke-dasharray": "3 7", class: "cut" };
  /** An arrow that sets out from the process whose messages are lost, and ends in a cross. */
  const addOneWay = (process: number, port: number): void => {
    const at = (share: number): Point => stage.along(process, port, share);
    const style = { stroke: palette.alarm, "stroke-width": Math.max(1.5, stage.linkWidth) };
    batch.add(polyline(stage.trace(process, port, 0.42)), { ...style, class: "one-way" });
    batch.add(arrowhead(at(0.4), at(0.44), 6 + 0.3 * stage.radius), { fill: palette.alarm });
    batch.add(cross(at(0.5), 2 + 0.15 * stage.radius), style);
  };
  for (const { process, port, neighbour } of stage.edges.length > MOST_LINKS ? [] : stage.edges) {
    const [there, back] = [isCut(process, neighbour), isCut(neighbour, process)];
    batch.add(polyline(stage.trace(process, port, 1)), there && back ? cut : whole);
    if (there && !back) addOneWay(process, port);
    if (back && !there) addOneWay(neighbour, stage.network.farPort(process, port));
    if (stage.network.kind !== "ring" || stage.radius < 8) continue;
    const tip = 1 - (1.3 * stage.radius) / stage.span;
    const [from, to] = [tip - 8 / stage.span, tip].map((share) => stage.along(process, port, share));
    batch.add(arrowhead(from, to, 4 + 0.35 * stage.radius), { fill: palette.line });
  }
  return svg("g", {}, batch.draw(), ...drawWeightTooltips(scene, stage));
}

/** For the weights that have no room to be written. */
function drawWeightTooltips({ timeline }: Scene, stage: Stage): Svg[] {
  const { network, edges } = stage;
  return (timeline.weighted && edges.length <= MOST_TOOLTIPS ? edges : []).map(({ process, port, neighbour }) => {
    const style = { fill: "none", "stroke-width": 8, "pointer-events": "stroke" };
    const text = `${network.name(process)} – ${network.name(neighbour)}: ${showCount(network.weight(process, port))}`;
    return titled(text, svg("path", { d: polyline(stage.trace(process, port, 1)), ...style }));
  });
}
