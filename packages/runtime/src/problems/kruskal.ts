import type { Network } from "../model/index.js";

/** The pieces that edges have joined so far: union-find. */
export class Fragments {
  private readonly parents: Int32Array;

  constructor(n: number) {
    this.parents = new Int32Array(n);
    for (let process = 0; process < n; process++) this.parents[process] = process;
  }

  rootOf(process: number): number {
    const { parents } = this;
    let at = process;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** False if the two were joined already. */
  join(one: number, other: number): boolean {
    const [first, second] = [this.rootOf(one), this.rootOf(other)];
    this.parents[Math.max(first, second)] = Math.min(first, second);
    return first !== second;
  }
}

/** The weights of a minimum spanning forest, ascending, by sequential Kruskal. Every such forest has the same. */
export function minimumWeights(network: Network): number[] {
  const [from, to] = [new Int32Array(network.edges), new Int32Array(network.edges)];
  const weights = new Float64Array(network.edges);
  let edges = 0;
  for (let process = 0; process < network.n; process++) {
    for (let port = 0, degree = network.degree(process); port < degree; port++) {
      const neighbour = network.neighbour(process, port);
      if (neighbour <= process) continue;
      from[edges] = process;
      to[edges] = neighbour;
      weights[edges++] = network.weight(process, port);
    }
  }
  const fragments = new Fragments(network.n);
  const chosen: number[] = [];
  for (const edge of ascending(weights.subarray(0, edges))) {
    if (fragments.join(from[edge], to[edge])) chosen.push(weights[edge]);
  }
  return chosen;
}

/** The positions of `values`, least first. A native sort and a search beat a sort with a comparator. */
function ascending(values: Float64Array): Int32Array {
  const sorted = values.slice().sort();
  const order = new Int32Array(values.length);
  const tiesPlaced = new Int32Array(values.length);
  for (let at = 0; at < values.length; at++) {
    let first = 0;
    for (let last = sorted.length - 1; first < last;) {
      const middle = (first + last) >>> 1;
      if (sorted[middle] < values[at]) first = middle + 1;
      else last = middle;
    }
    order[first + tiesPlaced[first]++] = at;
  }
  return order;
}
