import { demand, InputError } from "./errors.js";
import { LIMITS } from "./limits.js";
import { type Components, checkedIds, type Ids, Network } from "./network.js";

/** Undirected edges in columns. `from` and `to` are positions in `ids`; a missing weight is 1. */
export interface EdgeColumns {
  readonly ids: ArrayLike<number>;
  readonly names?: readonly string[];
  readonly from: ArrayLike<number>;
  readonly to: ArrayLike<number>;
  readonly weights?: ArrayLike<number>;
}

/** All but `firstLink` are indexed by link. */
export interface Adjacency {
  readonly firstLink: Int32Array;
  readonly neighbours: Int32Array;
  readonly farPorts: Int32Array;
  readonly weights: Float64Array;
}

/** A simple graph. Each process numbers its ports in the order in which its edges were listed. */
export class Graph extends Network implements Adjacency {
  readonly kind = "graph";
  readonly edges: number;
  readonly firstLink: Int32Array;
  readonly neighbours: Int32Array;
  readonly farPorts: Int32Array;
  readonly weights: Float64Array;
  private labelled: Components | undefined;

  constructor(ids: Ids, names: readonly string[] | undefined, adjacency: Adjacency) {
    super(ids, names);
    this.firstLink = adjacency.firstLink;
    this.neighbours = adjacency.neighbours;
    this.farPorts = adjacency.farPorts;
    this.weights = adjacency.weights;
    this.edges = adjacency.neighbours.length / 2;
  }

  degree(process: number): number {
    return this.firstLink[process + 1] - this.firstLink[process];
  }

  neighbour(process: number, port: number): number {
    return port >>> 0 === port && port < this.degree(process) ? this.neighbours[this.firstLink[process] + port] : -1;
  }

  farPort(process: number, port: number): number {
    return this.farPorts[this.firstLink[process] + port];
  }

  link(process: number, port: number): number {
    const link = this.firstLink[process] + port;
    return link < this.firstLink[process + 1] ? link : 2 * this.edges + process;
  }

  weight(process: number, port: number): number {
    return this.weights[this.firstLink[process] + port];
  }

  components(): Components {
    this.labelled ??= labelComponents(this);
    return this.labelled;
  }
}

function labelComponents({ n, firstLink, neighbours }: Graph): Components {
  const labels = new Int32Array(n).fill(-1);
  const frontier = new Int32Array(n);
  let count = 0;
  for (let root = 0; root < n; root++) {
    if (labels[root] >= 0) continue;
    labels[root] = count;
    frontier[0] = root;
    for (let size = 1; size > 0;) {
      const process = frontier[--size];
      for (let link = firstLink[process]; link < firstLink[process + 1]; link++) {
        if (labels[neighbours[link]] >= 0) continue;
        labels[neighbours[link]] = count;
        frontier[size++] = neighbours[link];
      }
    }
    count++;
  }
  return { count, of: (process) => labels[process] };
}

/** An edge between two ids, with weight 1 unless given. */
export type Edge = readonly [from: number, to: number, weight?: number];

/** A graph from edges between ids, or from columns. Refuses self-loops and repeated edges. */
export function graph(edges: readonly Edge[] | EdgeColumns): Network {
  const columns = "ids" in edges ? edges : columnsOf(edges);
  const ids = checkedIds(columns.ids);
  demand(!columns.names || columns.names.length === ids.length, "A graph needs as many names as ids.");
  const built = new Graph(ids, columns.names, adjacencyOf(ids.length, columns));
  checkSimple(built);
  return built;
}

function columnsOf(edges: readonly Edge[]): EdgeColumns {
  const ids = [...new Set(edges.flatMap((edge) => [edge[0], edge[1]]))].sort((left, right) => left - right);
  const position = new Map(ids.map((id, at) => [id, at]));
  return {
    ids,
    from: edges.map(([from]) => position.get(from) ?? -1),
    to: edges.map(([, to]) => position.get(to) ?? -1),
    weights: edges.map(([, , weight = 1]) => weight),
  };
}

export function checkEdgeCount(edges: number): void {
  demand(edges <= LIMITS.edges, `${edges} edges are more than the limit of ${LIMITS.edges}.`);
}

function adjacencyOf(n: number, { from, to, weights: edgeWeights }: EdgeColumns): Adjacency {
  checkEdgeCount(from.length);
  const firstLink = new Int32Array(n + 1);
  for (let edge = 0; edge < from.length; edge++) {
    if (!(from[edge] in firstLink && to[edge] in firstLink && from[edge] < n && to[edge] < n)) {
      throw new InputError(`Edge ${edge + 1} ends at a process that is not in the graph.`);
    }
    firstLink[from[edge] + 1]++;
    firstLink[to[edge] + 1]++;
  }
  for (let process = 0; process < n; process++) firstLink[process + 1] += firstLink[process];
  const links = 2 * from.length;
  const [neighbours, farPorts, weights] = [new Int32Array(links), new Int32Array(links), new Float64Array(links)];
  const ports = new Int32Array(n);
  for (let edge = 0; edge < from.length; edge++) {
    const one = from[edge];
    const other = to[edge];
    const onePort = ports[one]++;
    const otherPort = ports[other]++;
    const oneLink = firstLink[one] + onePort;
    const otherLink = firstLink[other] + otherPort;
    neighbours[oneLink] = other;
    neighbours[otherLink] = one;
    farPorts[oneLink] = otherPort;
    farPorts[otherLink] = onePort;
    weights[oneLink] = weights[otherLink] = edgeWeights ? edgeWeights[edge] : 1;
  }
  return { firstLink, neighbours, farPorts, weights };
}

export function checkSimple(network: Graph): void {
  const lastSeenFrom = new Int32Array(network.n).fill(-1);
  for (let process = 0; process < network.n; process++) {
    const degree = network.degree(process);
    for (let port = 0; port < degree; port++) {
      const neighbour = network.neighbour(process, port);
      let flaw: string | undefined;
      if (neighbour === process) flaw = "joins a process to itself";
      else if (lastSeenFrom[neighbour] === process) flaw = "is listed twice";
      else if (!Number.isFinite(network.weight(process, port))) flaw = "has a weight that is not a finite number";
      if (flaw) throw new InputError(`The edge ${network.name(process)}-${network.name(neighbour)} ${flaw}.`);
      lastSeenFrom[neighbour] = process;
    }
  }
}
