import type { Network } from "ringleader/core";

export type GraphFormat = "graphml" | "gexf" | "gml" | "dot" | "json" | "edge-list" | "dimacs" | "matrix-market";

export interface GraphOptions {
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
  readonly notes: GraphNotes;
}
