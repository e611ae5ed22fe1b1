import type { Network } from "../model/index.js";

/** Which block hosts which process: runs of 2^shift processes, each with an owner. */
export interface Placement {
  readonly blocks: number;
  readonly shift: number;
  readonly owners: Uint16Array;
}

const RUNS_PER_BLOCK = 16;
const SHORTEST_RUN = 32;

export function place(n: number, blocks: number): Placement {
  if (blocks === 1) return { blocks, shift: 30, owners: new Uint16Array(1) };
  const run = n / (blocks * RUNS_PER_BLOCK);
  if (run < SHORTEST_RUN) {
    return { blocks, shift: 0, owners: new Uint16Array(n).map((_, process) => Math.floor((process * blocks) / n)) };
  }
  // Dealing out runs in turn balances uneven work, such as a descending ring's, and still cuts few links.
  const shift = 31 - Math.clz32(run);
  return { blocks, shift, owners: new Uint16Array(((n - 1) >>> shift) + 1).map((_, index) => index % blocks) };
}

export function ownerOf({ shift, owners }: Placement, process: number): number {
  return owners[process >>> shift];
}

/** The block's first process at or after `process`; n or more if there is none. */
export function nextOwned({ shift, owners }: Placement, block: number, process: number): number {
  let run = process >>> shift;
  if (owners[run] === block) return process;
  while (run < owners.length && owners[run] !== block) run++;
  return run << shift;
}

/** The pairs of blocks that some link joins. */
export function neighbouringBlocks(network: Network, placement: Placement): [number, number][] {
  const { blocks } = placement;
  const pairs = new Set<number>();
  const stride = network.kind === "ring" ? 1 << placement.shift : 1;
  for (let process = 0; process < network.n && 2 * pairs.size < blocks * (blocks - 1); process += stride) {
    const here = ownerOf(placement, process);
    for (let port = 0; port < network.degree(process); port++) {
      const there = ownerOf(placement, network.neighbour(process, port));
      if (here !== there) pairs.add(Math.min(here, there) * blocks + Math.max(here, there));
    }
  }
  return Array.from(pairs, (pair) => [Math.floor(pair / blocks), pair % blocks]);
}
