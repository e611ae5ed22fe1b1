import { graph, LIMITS } from "ringleader/core";
import type { Source } from "../input/source.js";
import type { GraphFile, GraphFormat, GraphOptions } from "./graph-file.js";
import { Nodes } from "./nodes.js";
import { Weights } from "./weights.js";

export const SECOND_GRAPH = "there is more than one graph, so keep each in a file of its own";

/** Takes nodes and edges as a file lists them, and applies the rules that all formats share. */
export class GraphBuilder {
  readonly nodes: Nodes;
  /** Whether a spreadsheet may have written the numbers in the style of its country. */
  isLocalised = false;
  /** The attribute that the user named for the weights. */
  readonly wantedWeight: string | undefined;
  private readonly source: Source;
  private readonly weights: Weights;
  private readonly from: number[] = [];
  private readonly to: number[] = [];
  private directedEdges = 0;

  constructor(source: Source, { weight }: GraphOptions) {
    this.source = source;
    this.wantedWeight = weight;
    this.nodes = new Nodes(source);
    this.weights = new Weights(source, weight);
  }

  get edgeCount(): number {
    return this.from.length;
  }

  /** Refuses the file unless `edges` more are within the limit. */
  checkRoom(edges: number, at: number): void {
    if (this.edgeCount + edges > LIMITS.edges) {
      this.source.fail(at, `there are more edges than the limit of ${LIMITS.edges}`);
    }
  }

  /** Adds an edge between two indices from `nodes`. */
  edge(from: number, to: number, directed: boolean, at: number): void {
    this.checkRoom(1, at);
    this.from.push(from);
    this.to.push(to);
    if (directed) this.directedEdges++;
  }

  /** Gives an edge an attribute: by default, the latest. */
  attribute(name: string, value: string, at: number, edge = this.edgeCount - 1): void {
    this.weights.offer(edge, name, value, at);
  }

  finish(format: GraphFormat): GraphFile {
    const nodes = this.nodes.finish();
    const column = this.weights.finish(this.isLocalised);
    const { from, to, directedEdges } = this;
    const notes = { selfLoops: 0, parallelEdges: 0, missingWeights: 0, directedEdges };
    const firsts = firstOfEachPair(this.nodes.count, from, to);
    const places = new Int32Array(from.length);
    const weights = new Float64Array(from.length);
    let kept = 0;
    for (let edge = 0; edge < from.length; edge++) {
      if (from[edge] === to[edge]) {
        notes.selfLoops++;
        continue;
      }
      let weight = column && edge < column.values.length ? column.values[edge] : NaN;
      if (Number.isNaN(weight)) {
        weight = 1;
        if (!this.weights.isOff) notes.missingWeights++;
      }
      if (firsts[edge] === edge) {
        from[kept] = from[edge];
        to[kept] = to[edge];
        weights[kept] = weight;
        places[edge] = kept++;
      } else {
        notes.parallelEdges++;
        const place = places[firsts[edge]];
        weights[place] = Math.min(weights[place], weight);
      }
    }
    from.length = to.length = kept;
    return { network: graph({ ...nodes, from, to, weights }), format, weight: column?.name, notes };
  }
}

/** For each edge, the first that joins the same two nodes. Chains the edges by their lower end, so takes linear time. */
function firstOfEachPair(n: number, from: readonly number[], to: readonly number[]): Int32Array {
  const heads = new Int32Array(n).fill(-1);
  const nexts = new Int32Array(from.length);
  for (let edge = from.length - 1; edge >= 0; edge--) {
    const low = Math.min(from[edge], to[edge]);
    nexts[edge] = heads[low];
    heads[low] = edge;
  }
  const firsts = new Int32Array(from.length);
  const lastSeenFrom = new Int32Array(n).fill(-1);
  const firstTo = new Int32Array(n);
  for (let low = 0; low < n; low++) {
    for (let edge = heads[low]; edge >= 0; edge = nexts[edge]) {
      const high = Math.max(from[edge], to[edge]);
      if (lastSeenFrom[high] !== low) firstTo[high] = edge;
      lastSeenFrom[high] = low;
      firsts[edge] = firstTo[high];
    }
  }
  return firsts;
}
