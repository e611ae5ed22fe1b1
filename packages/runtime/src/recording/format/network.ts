// A network, port for port: a recording never depends on a generator or on a graph file.
import type { Adjacency, Network } from "../../model/index.js";
import { checkEdgeCount, checkedIds, checkProcessCount, checkSimple, Graph, Ring } from "../../model/index.js";
import { type ByteReader, type ByteWriter, Damage } from "./bytes.js";
import { NetworkKind } from "./layout.js";

export function writeNetwork(writer: ByteWriter, network: Network): void {
  writer.varint(NetworkKind[network.kind]);
  writer.varint(network.n);
  writer.column(network.ids);
  writer.json(network.names ?? null);
  if (network.kind === "graph") writeEdges(writer, network);
}

/** Each edge once, from its lower end, in the order of that end's ports. */
function writeEdges(writer: ByteWriter, network: Network): void {
  const weights = new Float64Array(network.edges);
  let edge = 0;
  writer.varint(network.edges);
  for (let process = 0; process < network.n; process++) {
    for (let port = 0, degree = network.degree(process); port < degree; port++) {
      const neighbour = network.neighbour(process, port);
      if (neighbour < process) continue;
      writer.varint(neighbour - process);
      writer.varint(network.farPort(process, port));
      weights[edge++] = network.weight(process, port);
    }
    writer.varint(0);
  }
  writer.column(weights);
}

export function readNetwork(reader: ByteReader): Network {
  const kind = reader.varint();
  const n = reader.count();
  checkProcessCount(n);
  const ids = checkedIds(reader.column(n));
  const names = checkedNames(reader.json(), n);
  if (kind === NetworkKind.ring) return new Ring(ids, names);
  if (kind !== NetworkKind.graph) throw new Damage("its network is of no known kind");
  const graph = new Graph(ids, names, readEdges(reader, n));
  checkSimple(graph);
  return graph;
}

function checkedNames(names: unknown, n: number): string[] | undefined {
  if (names === null) return undefined;
  if (Array.isArray(names) && names.length === n && names.every((name) => typeof name === "string")) return names;
  throw new Damage("it does not have one name for each process");
}

const misjoined = (): Damage => new Damage("the edges of its network do not fit together");

function readEdges(reader: ByteReader, n: number): Adjacency {
  const edges = reader.count();
  checkEdgeCount(edges);
  const [lower, higher, higherPorts] = [new Int32Array(edges), new Int32Array(edges), new Float64Array(edges)];
  const firstLink = new Int32Array(n + 1);
  let edge = 0;
  for (let process = 0; process < n; process++) {
    for (let distance = reader.varint(); distance > 0; distance = reader.varint()) {
      if (edge === edges || process + distance >= n) throw misjoined();
      lower[edge] = process;
      higher[edge] = process + distance;
      higherPorts[edge++] = reader.varint();
      firstLink[process + 1]++;
      firstLink[process + distance + 1]++;
    }
    firstLink[process + 1] += firstLink[process];
  }
  if (edge < edges) throw misjoined();
  const edgeWeights = reader.column(edges);
  const links = 2 * edges;
  const neighbours = new Int32Array(links).fill(-1);
  const [farPorts, weights] = [new Int32Array(links), new Float64Array(links)];
  // At its lower end, an edge takes the first port that is still free.
  for (let edge = 0, near = 0; edge < edges; edge++) {
    const far = firstLink[higher[edge]] + higherPorts[edge];
    if (far >= firstLink[higher[edge] + 1] || neighbours[far] >= 0) throw misjoined();
    while (neighbours[near] >= 0) near++;
    neighbours[near] = higher[edge];
    neighbours[far] = lower[edge];
    farPorts[near] = higherPorts[edge];
    farPorts[far] = near - firstLink[lower[edge]];
    weights[near] = weights[far] = edgeWeights[edge];
  }
  return { firstLink, neighbours, farPorts, weights };
}
