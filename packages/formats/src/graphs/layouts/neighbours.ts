// Adjacency lists once they are split into nodes, whether they came from text or from JSON.
import { quoted } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { areDistinct } from "../names.js";

export interface Neighbour {
  readonly name: string;
  readonly weight?: string;
  /** Where a neighbour has more than a weight. */
  readonly attributes?: readonly (readonly [name: string, value: string])[];
}

export interface NeighbourList {
  readonly at: number;
  readonly node: string;
  readonly neighbours: readonly Neighbour[];
}

export function addLists(lists: readonly NeighbourList[], builder: GraphBuilder): void {
  const { nodes } = builder;
  if (lists.length > 1 && !areLinked(lists)) builder.doubt(lists[0].at, "no neighbour has a list of its own");
  for (const { node, at } of lists) nodes.add(node, at);
  // An edge that both its ends list is one edge, and no parallel pair.
  const listed = new Set<string>();
  for (const { node, neighbours, at } of lists) {
    if (!areDistinct([node, ...neighbours.map(({ name }) => name)])) {
      builder.doubt(at, `the list of ${quoted(node)} names a node twice, as a row of a matrix might`);
    }
    const from = nodes.add(node, at);
    for (const { name, weight, attributes = [] } of neighbours) {
      const to = nodes.add(name, at);
      if (listed.delete(`${to} ${from} ${weight} ${attributes}`)) continue;
      listed.add(`${from} ${to} ${weight} ${attributes}`);
      builder.edge(from, to, false, at);
      if (weight !== undefined) builder.attribute("weight", weight, at);
      for (const [key, value] of attributes) builder.attribute(key, value, at);
    }
  }
}

/** Whether any neighbour has a list of its own. */
export function areLinked(lists: readonly NeighbourList[]): boolean {
  const nodes = new Set(lists.map(({ node }) => node));
  return lists.some(({ neighbours }) => neighbours.some(({ name }) => nodes.has(name)));
}

/** Whether each edge is listed by both its ends, which other layouts hardly do by chance. */
export function areMutual(lists: readonly NeighbourList[]): boolean {
  const byNode = new Map(lists.map(({ node, neighbours }) => [node, new Set(neighbours.map(({ name }) => name))]));
  return lists.every(
    ({ node, neighbours }) =>
      byNode.get(node)?.size === neighbours.length &&
      neighbours.every(({ name }) => name !== node && byNode.get(name)?.has(node)),
  );
}
