import type { Look } from "../story/looks.js";
import { styleOf } from "./roles.js";
import { currentMoment, type Scene } from "./scene.js";
import type { Stage } from "./stage.js";
import { Batch, disc, polyline, type Svg, svg, titled } from "./svg.js";
import { offering } from "./traffic.js";
import { tellProcess } from "./words.js";

export function drawForest(scene: Scene, stage: Stage, looks: readonly Look[]): Svg[] {
  const halves = looks.map((_, process) => halvesOf(stage, looks, process));
  return [drawFragments(scene, stage, looks, halves), drawTree(scene, stage, halves)];
}

/** Around the process that took the last step. */
export function drawHighlight(scene: Scene, stage: Stage): Svg[] {
  const current = currentMoment(scene);
  const style = { fill: "none", stroke: scene.palette.accent, "stroke-width": 2.5 };
  return current ? [svg("path", { d: disc(stage.places[current.lane], 1.5 * stage.radius + 4), ...style })] : [];
}

/** Each end draws its half of a tree edge, since for a while only one may know of it. */
function halvesOf(stage: Stage, looks: readonly Look[], process: number): string {
  const { network } = stage;
  const unanswered = (port: number): boolean =>
    !looks[network.neighbour(process, port)].branches.includes(network.farPort(process, port));
  return looks[process].branches
    .map((port) => polyline(stage.trace(process, port, unanswered(port) ? 0.8 : 0.5)))
    .join("");
}

function drawFragments(
  { palette, registers }: Scene,
  stage: Stage,
  looks: readonly Look[],
  halves: readonly string[],
): Svg {
  const batch = new Batch();
  looks.forEach(({ fragment }, process) => {
    if (fragment === undefined) return;
    const colour = registers.fragments.pick(fragment, palette.tints);
    // Around smaller processes, it would be hidden by the tree edge itself, and in a tangle by the other edges.
    if (stage.radius > 2.5 && !stage.isTangled)
      batch.add(halves[process], { stroke: colour, "stroke-width": 1.5 * stage.radius });
    batch.add(disc(stage.places[process], 1.6 * stage.radius), { fill: colour, class: "fragment" });
  });
  return svg("g", { opacity: 0.75 }, batch.draw());
}

function drawTree({ palette }: Scene, stage: Stage, halves: readonly string[]): Svg {
  const batch = new Batch();
  const style = { stroke: palette.ink, "stroke-width": (stage.isTangled ? 1 : 2.2) * stage.linkWidth, class: "tree" };
  for (const shape of halves) if (shape) batch.add(shape, style);
  return batch.draw();
}

export function drawProcesses(scene: Scene, stage: Stage, looks: readonly Look[]): Svg {
  const [batch, leaders] = [new Batch(), new Batch()];
  const { radius, places } = stage;
  const outline = radius < 3 ? 0 : Math.min(1.8, radius / 8);
  looks.forEach((look, process) => {
    const { role, halted } = look;
    const { shape, paint, text } = styleOf(scene, look);
    // Leaders and the dead must stand out, however many processes there are.
    const [layer, size] = role === "leader" || role === "crashed" ? [leaders, Math.max(radius, 7)] : [batch, radius];
    const fill = outline === 0 && role === "asleep" ? scene.palette.line : paint.fill;
    layer.add(shape(places[process], size), { ...paint, fill, "stroke-width": outline, "data-role": role });
    if (halted && radius >= 6)
      layer.add(shape(places[process], 0.82 * size), { stroke: text, "stroke-width": outline / 2 });
  });
  return svg("g", {}, batch.draw(), leaders.draw());
}

/** Over each process: its whole name and label. A sleeping initiator is started by a click. */
export function drawTargets({ timeline }: Scene, stage: Stage, looks: readonly Look[]): Svg[] {
  return stage.names.map((_, process) => {
    const { role, label } = looks[process];
    const target = svg("path", { d: disc(stage.places[process], stage.radius), fill: "transparent" });
    const start = { class: "sleeper", ...offering({ kind: "start", process, port: 0, rank: 0 }) };
    const who = tellProcess(timeline.recording.setup, process);
    const title = `${who}: ${role}${label === undefined ? "" : `, ${label}`}`;
    return titled(title, target, role === "asleep" ? start : { class: "process" });
  });
}
