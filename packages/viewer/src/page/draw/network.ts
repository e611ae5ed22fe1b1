import type { Look } from "../../story/looks.js";
import { drawNames } from "./names.js";
import { fragmentColour } from "./palette.js";
import { roleStyle } from "./roles.js";
import type { Scene } from "./scene.js";
import type { Stage } from "./stage.js";
import { Batch, disc, label, polyline, Room, svg, textWidth } from "./svg.js";
import { drawTraffic, type Offer } from "./traffic.js";

const MOST_WEIGHTS = 24;

export function drawForest(scene: Scene, stage: Stage, looks: readonly Look[]): SVGElement[] {
  const halves = looks.map((_, process) => halvesOf(stage, looks, process));
  return [drawFragments(scene, stage, looks, halves), drawTree(scene, stage, halves)];
}

export function drawNodes(scene: Scene, stage: Stage, looks: readonly Look[]): SVGElement[] {
  return [drawProcesses(scene, stage, looks), ...drawWeights(scene, stage), ...drawNames(scene, stage, looks)];
}

/** What changes with every step, and all that takes clicks. */
export function drawAction(scene: Scene, stage: Stage, looks: readonly Look[], offer: Offer): SVGElement[] {
  const current = scene.timeline.moments[Math.ceil(scene.position) - 1];
  const style = { fill: "none", stroke: scene.palette.accent, "stroke-width": 2.5 };
  const ring = current ? [svg("path", { d: disc(stage.places[current.lane], 1.5 * stage.radius + 4), ...style })] : [];
  return [...ring, drawTraffic(scene, stage, offer), ...drawStarters(scene, stage, looks, offer)];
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
  { palette }: Scene,
  stage: Stage,
  looks: readonly Look[],
  halves: readonly string[],
): SVGElement {
  const batch = new Batch();
  looks.forEach(({ fragment }, process) => {
    if (fragment === undefined) return;
    const colour = fragmentColour(palette, fragment);
    // Around smaller processes, it would be hidden by the tree edge itself, and in a tangle by the other edges.
    if (stage.radius > 2.5 && !stage.isTangled)
      batch.add(halves[process], { stroke: colour, "stroke-width": 1.5 * stage.radius });
    batch.add(disc(stage.places[process], 1.6 * stage.radius), { fill: colour, class: "fragment" });
  });
  return svg("g", { opacity: 0.75 }, batch.draw());
}

function drawTree({ palette }: Scene, stage: Stage, halves: readonly string[]): SVGElement {
  const batch = new Batch();
  const style = { stroke: palette.ink, "stroke-width": (stage.isTangled ? 1 : 2.2) * stage.linkWidth, class: "tree" };
  for (const shape of halves) if (shape) batch.add(shape, style);
  return batch.draw();
}

function drawWeights({ palette, timeline }: Scene, stage: Stage): SVGElement[] {
  const { edges, network } = stage;
  if (edges.length > MOST_WEIGHTS || !timeline.recording.result.tree) return [];
  const room = new Room();
  return edges.flatMap(({ process, port }) => {
    const weight = String(Number(network.weight(process, port).toPrecision(4)));
    const [width, height] = [textWidth(weight, 13) + 8, 18];
    // Off the middle, where a lone message waits.
    const spots = [0.33, 0.67, 0.5].map((share) => stage.along(process, port, share));
    const [x, y] = spots.find((spot) => room.claim(spot, width, height)) ?? spots[0];
    const plate = { x: x - width / 2, y: y - height / 2, width, height, rx: 4, fill: palette.paper };
    return [svg("rect", plate), label(weight, [x, y], 13, { fill: palette.ink })];
  });
}

function drawProcesses({ palette }: Scene, stage: Stage, looks: readonly Look[]): SVGElement {
  const [batch, leaders] = [new Batch(), new Batch()];
  const { radius, places } = stage;
  const outline = radius < 3 ? 0 : Math.min(1.8, radius / 8);
  looks.forEach(({ role, halted }, process) => {
    const { shape, paint, text } = roleStyle(palette, role);
    // Leaders and the dead must stand out, however many processes there are.
    const [layer, size] = role === "leader" || role === "crashed" ? [leaders, Math.max(radius, 7)] : [batch, radius];
    const fill = outline === 0 && role === "asleep" ? palette.line : paint.fill;
    layer.add(shape(places[process], size), { ...paint, fill, "stroke-width": outline, "data-role": role });
    if (halted && radius >= 6)
      layer.add(shape(places[process], 0.82 * size), { stroke: text, "stroke-width": outline / 2 });
  });
  return svg("g", {}, batch.draw(), leaders.draw());
}

/** A sleeping initiator is started by a click. */
function drawStarters({ position }: Scene, stage: Stage, looks: readonly Look[], offer: Offer): SVGElement[] {
  if (position % 1 !== 0 || stage.names.length === 0) return [];
  return looks.flatMap(({ role }, process) => {
    if (role !== "asleep") return [];
    const target = svg("path", { d: disc(stage.places[process], stage.radius), fill: "transparent", class: "sleeper" });
    offer(target, { kind: "start", process, port: 0, rank: 0 });
    return target;
  });
}
