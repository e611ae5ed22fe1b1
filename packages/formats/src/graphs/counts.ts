import { quoted, type Source } from "../input/source.js";
import type { GraphBuilder } from "./builder.js";

/** A number above the edges, as in Sedgewick's files: first that of the nodes, and then that of the edges. */
export interface Count {
  readonly at: number;
  readonly value: number;
}

/** Holds the graph to its counts, and adds the counted nodes that have no edge. */
export function applyCounts([nodeCount, edgeCount, extra]: readonly Count[], builder: GraphBuilder): void {
  const { source, nodes } = builder;
  if (extra) source.fail(extra.at, "an edge needs two nodes, but this line has one");
  if (edgeCount) checkEdgeCount(source, edgeCount.at, edgeCount.value, builder.edgeCount);
  if (!nodeCount || nodes.count === nodeCount.value) return;
  const { at, value: n } = nodeCount;
  // The nodes are numbered from 0, unless the edges show that they are from 1.
  const first = nodes.has(String(n)) && !nodes.has("0") ? 1 : 0;
  const stray = nodes.ids.findIndex((id, node) => node >= n || (typeof id === "number" && (id < 0 || id >= first + n)));
  if (stray >= 0) {
    const name = quoted(String(nodes.ids[stray]));
    source.fail(nodes.offsets[stray], `the node ${name} is not among the ${n} that the file announces`);
  }
  if (nodes.count === 0 || nodes.ids.some((id) => typeof id === "number")) nodes.addNumbered(first, n, at);
}

export function checkEdgeCount(source: Source, at: number, announced: number, found: number): void {
  if (found !== announced) source.fail(at, `the count of edges is ${announced}, but the file lists ${found}`);
}
