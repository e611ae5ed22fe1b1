import type { Network } from "ringleader/core";

/** The ways to lay a graph out in plain text, which no keyword announces. */
export const LAYOUTS = ["edge-list", "matrix", "adjacency-list", "pairs", "typed-edges"] as const;
export const FORMATS = [
  "graphml",
  "gexf",
  "gml",
  "dot",
  "json",
  "dimacs",
  "matrix-market",
  "pajek",
  ...LAYOUTS,
] as const;

export type LayoutName = (typeof LAYOUTS)[number];
export type GraphFormat = (typeof FORMATS)[number];

export interface GraphOptions {
  /** By default, the content tells it. */
  readonly format?: GraphFormat;
  /** What stands for no edge in an adjacency matrix. Other numbers, even 0, are then weights. */
  readonly noEdge?: string | number;
  /** The edge attribute that holds the weights, or `none` to make them all 1. By default `weight`, in any case. */
  readonly weight?: string;
}

/** Counts of the edges that were changed to make a simple, undirected, weighted graph. */
export interface GraphNotes {
  /** Dropped. */
  readonly selfLoops: number;
  /** Merged into the lightest edge between the same two nodes, in either direction. */
  readonly parallelEdges: number;
  /** Given weight 1. None are counted when weights are turned off with `none`. */
  readonly missingWeights: number;
  /** Read as undirected. */
  readonly directedEdges: number;
}

export interface GraphFile {
  readonly network: Network;
  readonly format: GraphFormat;
  /** The attribute that gave the weights, if any did. */
  readonly weight: string | undefined;
  /** In an adjacency matrix, the number that stood for no edge, if one did. */
  readonly noEdge: string | undefined;
  readonly notes: GraphNotes;
}
