import type { Algorithm } from "../../model/algorithm.js";
import { graph } from "../../model/graph.js";
import type { Network } from "../../model/network.js";
import type { Random } from "../../model/random.js";
import { ring } from "../../model/ring.js";
import type { Setup, SetupOptions } from "../../model/setup.js";
import { everyNetwork, type Scope } from "../scope.js";

/** Up to this size, every network is a candidate, and not just the parts of the one that failed. */
export const SMALL = 5;
const PARTS = 4;

/** Whether the set-up says things of particular processes, which another network would lack. */
export function namesProcesses({ links, faults }: Setup): boolean {
  const named = links.some(({ from, to }) => from !== undefined || to !== undefined);
  return named || faults.crashes.length + faults.partitions.length + faults.slow.length > 0;
}

/** The options that give a calm set-up again. */
export function modelOf(setup: Setup): SetupOptions {
  const { network, initiators, links, faults } = setup;
  const id = (process: number): number => network.ids[process];
  return {
    ...setup,
    initiators: initiators?.map(id),
    links: links.map(({ from = -1, to = -1, channels }) => ({ from: id(from), to: id(to), channels })),
    faults: {
      partitions: faults.partitions.map((cut) => ({ ...cut, side: cut.side.map(id), other: cut.other?.map(id) })),
    },
  };
}

/** From 1 to below n: each small one, and then ever further apart. */
export function* sizesBelow(n: number): Generator<number> {
  for (let size = 1; size < n; size = Math.max(size + 1, Math.floor(size * 1.25))) yield size;
}

/** Every network of the size that is of the set-up's kind. It must name no processes. */
export function networksLike(algorithm: Algorithm, setup: Setup, size: number): Scope {
  return everyNetwork(algorithm, setup, size, {
    onRing: setup.network.kind === "ring",
    anyInitiators: setup.initiators !== undefined,
  });
}

/** Some connected parts of the set-up's network, with their ids, weights and initiators. */
export function partsOf(setup: Setup, size: number, random: Random): Scope[] {
  const { network } = setup;
  const initiators = new Set(setup.initiators ?? network.ids.keys());
  const firsts = random.shuffle([...initiators]);
  return Array.from({ length: PARTS }, (_, at) => pick(network, firsts[at % firsts.length], size, random))
    .filter((kept) => kept.length === size)
    .map((kept) => ({
      model: {
        ...setup,
        network: induced(network, kept),
        initiators: kept.filter((process) => initiators.has(process)).map((process) => network.ids[process]),
      },
      vary: "nothing",
    }));
}

/** In the network's order. Any processes of a ring make a ring, but those of a graph have to be neighbours. */
function pick(network: Network, first: number, size: number, random: Random): number[] {
  const kept = new Set<number>();
  const frontier = network.kind === "ring" ? [...network.ids.keys()] : [];
  for (let process: number | undefined = first; process !== undefined && kept.size < size; ) {
    if (!kept.has(process) && network.kind === "graph") {
      for (let port = 0; port < network.degree(process); port++) frontier.push(network.neighbour(process, port));
    }
    kept.add(process);
    process = frontier.splice(random.below(frontier.length), 1)[0];
  }
  return [...kept].sort((left, right) => left - right);
}

function induced(network: Network, kept: readonly number[]): Network {
  const ids = kept.map((process) => network.ids[process]);
  if (network.kind === "ring") return ring(ids);
  const positions = new Map(kept.map((process, at) => [process, at]));
  const [from, to, weights]: number[][] = [[], [], []];
  for (const [at, process] of kept.entries()) {
    for (let port = 0; port < network.degree(process); port++) {
      const other = positions.get(network.neighbour(process, port)) ?? -1;
      if (other < at) continue;
      from.push(at);
      to.push(other);
      weights.push(network.weight(process, port));
    }
  }
  return graph({ ids, names: network.names && kept.map((process) => network.name(process)), from, to, weights });
}
