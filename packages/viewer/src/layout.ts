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
import type { Point } from "./content.js";
import { edgesOf } from "./story/edges.js";

const SPACING = 30;
const MOST_TICKS = 300;
/** Processes times ticks: it bounds the time that a layout takes. */
const EFFORT = 80_000;
const MOST_FOR_ALL_PAIRS = 100;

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
  if (network.n > MOST_FOR_ALL_PAIRS)
    return edgesOf(network).map(({ process, neighbour }) => spring(process, neighbour, 1));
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
  return north.map((_, process) => [
    // The sine and cosine part processes whose hops are all alike.
    (SPACING / 2) * (west[process] - east[process] + Math.cos(process) + 4 * components.of(process)),
    (SPACING / 2) * (north[process] - south[process] + Math.sin(process)),
  ]);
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
