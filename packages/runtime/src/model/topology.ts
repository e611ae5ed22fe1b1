import type { Algorithm } from "./algorithm.js";
import { demand } from "./errors.js";
import { checkEdgeCount, graph } from "./graph.js";
import { checkProcessCount, type Network } from "./network.js";
import { checkSeed, freshSeed, Purpose, Random } from "./random.js";
import { Ring, ring } from "./ring.js";

export const TOPOLOGIES = ["ring", "line", "star", "tree", "grid", "complete", "random"] as const;
export const ORDERS = ["random", "ascending", "descending", "bit-reversal"] as const;

export type Topology = (typeof TOPOLOGIES)[number];
export type Order = (typeof ORDERS)[number];

export interface GenerateOptions {
  readonly n: number;
  /** `ring` by default. */
  readonly topology?: Topology;
  /** How the ids are laid along the processes: `random` by default. */
  readonly order?: Order;
  /** The n ids themselves, in place of 1 to n in some order. */
  readonly ids?: ArrayLike<number>;
  /** The mean degree of a `random` topology: by default 4, or n - 1 if that is less. */
  readonly degree?: number;
  /** A fresh one by default. */
  readonly seed?: number;
}

/** The topology that suits an algorithm. */
export function defaultTopology({ network }: Algorithm): Topology {
  return network === "graph" ? "random" : network;
}

/** A connected network with ids 1 to n. A ring's weights are 1; a graph's are 1 to its number of edges, shuffled. */
export function generate({ n, topology = "ring", order = "random", ids, degree, seed }: GenerateOptions): Network {
  checkProcessCount(n);
  demand(!ids || ids.length === n, `${n} processes need as many ids, not ${ids?.length}.`);
  demand(TOPOLOGIES.includes(topology), `There is no topology ${topology}: choose from ${TOPOLOGIES.join(", ")}.`);
  demand(ORDERS.includes(order), `There is no order ${order}: choose from ${ORDERS.join(", ")}.`);
  demand(
    order !== "bit-reversal" || (n & (n - 1)) === 0,
    `The bit-reversal order needs n to be a power of two, not ${n}.`,
  );
  demand(
    degree === undefined || topology === "random",
    `Only the random topology takes a degree, and this one is ${topology}.`,
  );
  const random = new Random(checkSeed(seed ?? freshSeed()), Purpose.network);
  if (topology === "ring") return ids ? ring(ids) : new Ring(arrange(n, order, random));

  const { edges, lay } = LAYOUTS[topology](n, degree);
  checkEdgeCount(edges);
  const [from, to] = [new Int32Array(edges), new Int32Array(edges)];
  let laid = 0;
  lay((one, other) => {
    from[laid] = one;
    to[laid++] = other;
  }, random);
  // The ids come last, so that the order changes nothing else.
  return graph({ from, to, weights: arrange(edges, "random", random), ids: ids ?? arrange(n, order, random) });
}

/** The numbers 1 to `count`. */
function arrange(count: number, order: Order, random: Random): Int32Array {
  const numbers = new Int32Array(count);
  if (order === "bit-reversal") {
    numbers[0] = 1;
    for (let half = 1; half < count; half *= 2) {
      for (let at = 0; at < half; at++) numbers[half + at] = numbers[at] + count / (2 * half);
    }
    return numbers;
  }
  for (let at = 0; at < count; at++) numbers[at] = at + 1;
  return order === "random" ? random.shuffle(numbers) : order === "descending" ? numbers.reverse() : numbers;
}

/** Counts its edges apart from laying them, so that too many are refused before any memory is taken. */
interface Layout {
  readonly edges: number;
  lay(join: (one: number, other: number) => void, random: Random): void;
}

const LAYOUTS: Readonly<Record<Exclude<Topology, "ring">, (n: number, degree?: number) => Layout>> = {
  line: (n) => tree(n, (process) => process - 1),
  star: (n) => tree(n, () => 0),
  tree: (n) => tree(n, (process, random) => random.below(process)),
  grid,
  complete,
  random: connectedAtRandom,
};

function tree(n: number, parentOf: (process: number, random: Random) => number): Layout {
  const lay: Layout["lay"] = (join, random) => {
    for (let process = 1; process < n; process++) join(parentOf(process, random), process);
  };
  return { edges: n - 1, lay };
}

/** As square as n allows; the last row may be short. */
function grid(n: number): Layout {
  const width = Math.ceil(Math.sqrt(n));
  return {
    edges: 2 * n - width - Math.ceil(n / width),
    lay(join) {
      for (let process = 1; process < n; process++) {
        if (process >= width) join(process - width, process);
        if (process % width > 0) join(process - 1, process);
      }
    },
  };
}

function complete(n: number): Layout {
  const lay: Layout["lay"] = (join) => {
    for (let process = 1; process < n; process++) for (let other = 0; other < process; other++) join(other, process);
  };
  return { edges: (n * (n - 1)) / 2, lay };
}

/** Each process is joined to some earlier ones: at least one, which keeps the graph connected. */
function connectedAtRandom(n: number, degree: number = Math.min(4, n - 1)): Layout {
  demand(Number.isFinite(degree) && degree >= 0, `The degree must be a number of at least 0, not ${degree}.`);
  demand(degree <= n - 1, `The degree can be at most ${n - 1} with n = ${n}, not ${degree}.`);
  const edges = Math.round((n * degree) / 2);
  demand(edges >= n - 1, `A mean degree of ${degree} is too low to connect ${n} processes.`);
  return {
    edges,
    lay(join, random) {
      const extra = new Int32Array(n);
      for (let left = edges - (n - 1); left > 0;) {
        const later = Math.max(random.below(n), random.below(n));
        if (extra[later] + 1 >= later) continue;
        extra[later]++;
        left--;
      }
      // Floyd's sampling draws distinct neighbours with no retries, however dense the graph.
      const chosenBy = new Int32Array(n);
      for (let process = 1; process < n; process++) {
        for (let top = process - 1 - extra[process]; top < process; top++) {
          const drawn = random.below(top + 1);
          const other = chosenBy[drawn] === process ? top : drawn;
          chosenBy[other] = process;
          join(other, process);
        }
      }
    },
  };
}
