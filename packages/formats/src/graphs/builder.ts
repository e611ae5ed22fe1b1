import { graph, LIMITS } from "ringleader/core";
import { withRoom } from "ringleader/internal";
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
  noEdge: string | undefined;
  edgeCount = 0;
  readonly options: GraphOptions;
  readonly source: Source;
  readonly weights: Weights;
  private from = new Int32Array(256);
  private to = new Int32Array(256);
  private directedEdges = 0;

  constructor(source: Source, options: GraphOptions) {
    this.source = source;
    this.options = options;
    this.nodes = new Nodes(source);
    this.weights = new Weights(source, options.weight);
  }

  /** Refuses what fits the format but more likely means something else, unless the user named the format. */
  doubt(at: number, cause: string): void {
    if (this.options.format === undefined) this.source.fail(at, cause);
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
    this.from = withRoom(this.from, this.edgeCount + 1);
    this.to = withRoom(this.to, this.edgeCount + 1);
    this.from[this.edgeCount] = from;
    this.to[this.edgeCount++] = to;
    if (directed) this.directedEdges++;
  }

  /** Gives an edge an attribute: by default, the latest. */
  attribute(name: string, value: string, at: number, edge = this.edgeCount - 1): void {
    this.weights.offer(edge, name, value, at);
  }

  finish(format: GraphFormat): GraphFile {
    const nodes = this.nodes.finish();
    const column = this.weights.finish(this.isLocalised);
    const { directedEdges, noEdge } = this;
    const [from, to] = [this.from.subarray(0, this.edgeCount), this.to.subarray(0, this.edgeCount)];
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
    const network = graph({ ...nodes, from: from.subarray(0, kept), to: to.subarray(0, kept), weights });
    return { network, format, weight: column?.name, noEdge, notes };
  }
}

/** For each edge, the first that joins the same two nodes. A counting sort by the lower end takes linear time. */
function firstOfEachPair(n: number, from: Int32Array, to: Int32Array): Int32Array {
  const places = new Int32Array(n + 1);
  for (let edge = 0; edge < from.length; edge++) places[Math.min(from[edge], to[edge]) + 1]++;
  for (let low = 0; low < n; low++) places[low + 1] += places[low];
  // Each edge lies beside its higher end, so that the last loop reads memory in order.
  const sorted = new Int32Array(2 * from.length);
  const firsts = new Int32Array(from.length);
  for (let edge = 0; edge < from.length; edge++) {
    const place = places[Math.min(from[edge], to[edge])]++;
    sorted[2 * place] = edge;
    sorted[2 * place + 1] = Math.max(from[edge], to[edge]);
    firsts[edge] = edge;
  }
  const placeByHigh = new Int32Array(n).fill(-1);
  for (let low = 0, start = 0; low < n; start = places[low++]) {
    for (let place = start; place < places[low]; place++) {
      const high = sorted[2 * place + 1];
      if (placeByHigh[high] < start) placeByHigh[high] = place;
      else firsts[sorted[2 * place]] = sorted[2 * placeByHigh[high]];
    }
  }
  return firsts;
}
