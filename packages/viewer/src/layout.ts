import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import type { Network } from "ringleader/core";
import { type EdgeEnd, edgesOf } from "ringleader/internal/core";
import type { Point } from "./content.js";

const SPACING = 30;
const MOST_TICKS = 300;
/** Processes times ticks: it bounds the time that a layout takes. */
const EFFORT = 80_000;
const MOST_FOR_ALL_PAIRS = 100;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

interface Spring {
  readonly source: number;
  readonly target: number;
  readonly hops: number;
  readonly strength: number;
}

/** Where each process of a graph stands. Rings and complete graphs need none: they stand in a circle. */
export function layOut(network: Network): Point[] | undefined {
  const { n, edges } = network;
  if (network.kind === "ring" || 2 * edges === n * (n - 1)) return undefined;
  const nodes = sketch(network).map(([x, y]) => ({ x, y }));
  const springs = springsOf(network);
  const ticks = Math.min(MOST_TICKS, Math.floor(EFFORT / (n + springs.length / 10)));
  forceSimulation(nodes)
    .stop()
    .force(
      "links",
      forceLink<SimulationNodeDatum, Spring>(springs)
        .distance(({ hops }) => hops * SPACING)
        .strength(({ strength }) => strength),
    )
    .force("repulsion", forceManyBody().strength(-25))
    .force("room", forceCollide(0.55 * SPACING))
    .force("x", forceX().strength(0.01))
    .force("y", forceY().strength(0.01))
    .alphaDecay(1 - 0.001 ** (1 / Math.max(ticks, 1)))
    .tick(ticks);
  return nodes.map(({ x, y }) => [Math.round(x), Math.round(y)]);
}

/** In a small graph every pair has one, as long as their path, which untangles it best. Otherwise each edge has. */
function springsOf(network: Network): Spring[] {
  const spring = (source: number, target: number, hops: number): Spring => {
    const strength = 1 / (hops * hops * Math.min(network.degree(source), network.degree(target)));
    return { source, target, hops, strength };
  };
  // A hub's edges are longer, so that its neighbours have room around it.
  const roomy = ({ process, neighbour }: EdgeEnd): Spring => {
    const excess = Math.abs(network.degree(process) - network.degree(neighbour));
    return { ...spring(process, neighbour, 1), hops: Math.max(1, 0.4 * Math.sqrt(excess)) };
  };
  if (network.n > MOST_FOR_ALL_PAIRS) return Array.from(edgesOf(network), roomy);
  return Array.from(network.ids).flatMap((_, source) =>
    hopsFrom(network, source).flatMap((hops, target) =>
      target > source && hops > 0 ? spring(source, target, hops) : [],
    ),
  );
}

/** Places by hops from two pairs of distant processes. Forces alone would leave a map or a grid folded. */
function sketch(network: Network): Point[] {
  const farthest = (hops: number[]): number => hops.indexOf(hops.reduce((most, each) => Math.max(most, each)));
  const north = hopsFrom(network, farthest(hopsFrom(network, 0)));
  const south = hopsFrom(network, farthest(north));
  const west = hopsFrom(network, farthest(north.map((hops, process) => hops * south[process])));
  const east = hopsFrom(
    network,
    farthest(west.map((hops, process) => hops * Math.min(north[process], south[process]))),
  );
  const components = network.components();
  const spots = north.map((_, at): Point => [west[at] - east[at] + 4 * components.of(at), north[at] - south[at]]);
  return spread(spots, network);
}

/** Processes that share a spot go on a spiral around it, hubs innermost. Forces would part them in quadratic time. */
function spread(spots: readonly Point[], network: Network): Point[] {
  const crowds = new Map<string, number>();
  const ranks: number[] = [];
  for (const process of [...spots.keys()].sort((one, other) => network.degree(other) - network.degree(one))) {
    ranks[process] = crowds.get(String(spots[process])) ?? 0;
    crowds.set(String(spots[process]), ranks[process] + 1);
  }
  const unit = (SPACING / 2) * Math.sqrt(network.n / crowds.size);
  return spots.map(([x, y], process) => {
    // A turn that differs by spot keeps a path from staying on one straight line.
    const [angle, radius] = [GOLDEN_ANGLE * ranks[process] + x + y, 0.6 * SPACING * Math.sqrt(ranks[process] + 0.3)];
    return [unit * x + radius * Math.cos(angle), unit * y + radius * Math.sin(angle)];
  });
}

/** 0 for processes out of reach. */
function hopsFrom(network: Network, root: number): number[] {
  const reached = new Map([[root, 0]]);
  for (const [process, hops] of reached) {
    for (let port = 0; port < network.degree(process); port++) {
      const neighbour = network.neighbour(process, port);
      if (!reached.has(neighbour)) reached.set(neighbour, hops + 1);
    }
  }
  return Array.from(network.ids, (_, process) => reached.get(process) ?? 0);
}
