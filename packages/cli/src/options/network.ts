import { type Command, Option } from "commander";
import { type Algorithm, generate, type Network, type Order, type Topology } from "ringleader";
import type { GraphFile, GraphFormat } from "ringleader/formats";
import { defaultTopology, demand, ORDERS, TOPOLOGIES } from "ringleader/internal";
import { parseWhole } from "./values.js";

/** As typed. */
export interface NetworkFlags {
  readonly ids?: string;
  readonly idsFile?: string;
  readonly n?: string;
  readonly order?: Order;
  readonly topology?: Topology;
  readonly degree?: string;
  readonly edges?: string;
  readonly graph?: string;
  readonly format?: GraphFormat;
  readonly weight?: string;
  readonly noEdge?: string;
  readonly initiators?: string;
}

/** A network and, if it came from `--graph` or `--edges`, how it was read. */
export interface ChosenNetwork {
  readonly network: Network;
  readonly file?: GraphFile;
}

const DEFAULT_N = 8;

export function addNetworkOptions(command: Command, usualSize = String(DEFAULT_N)): Command {
  return command
    .optionsGroup("Network:")
    .option("--ids <ids>", "use a ring with these ids, in the order that messages travel, such as 3,1,2")
    .option("--ids-file <file>", "read the ring's ids from a file, such as a spreadsheet column")
    .option("-n <count>", `generate a network of n processes, with the ids 1 to n (default: ${usualSize})`)
    .addOption(new Option("--order <order>", "the order of the generated ids (default: random)").choices(ORDERS))
    .addOption(
      new Option(
        "--topology <topology>",
        "the shape of the generated network (default: one that suits the algorithm)",
      ).choices(TOPOLOGIES),
    )
    .option("--degree <degree>", "the mean number of neighbours, for --topology random")
    .option("--edges <edges>", "use the graph with these edges, such as 1-2,2-3 or, with weights, 1-2:5,2-3:7")
    .option(
      "--graph <file>",
      "read the graph from a file: an edge list, a matrix, adjacency lists, GraphML, GML, DOT, JSON and others",
    )
    .option(
      "--format <name>",
      "the graph file's format, such as edge-list, matrix or adjacency-list (default: detected from its content)",
    )
    .option("--weight <name>", "the graph file's column or attribute that holds the weights, or none to ignore them")
    .addOption(noEdgeOption())
    .option(
      "--initiators <processes>",
      "the processes that start on their own, such as 3,2 (default: all, or the lowest id if the algorithm has one initiator)",
    )
    .optionsGroup("Options:");
}

function noEdgeOption(): Option {
  const option = new Option("--no-edge <value>", "the value that means no edge in an adjacency matrix, such as 999");
  // Commander would take it for the opposite of an option --edge.
  option.negate = false;
  return option;
}

function topologyFor(algorithm: Algorithm, { topology }: NetworkFlags): Topology {
  return topology ?? defaultTopology(algorithm);
}

export async function networkOf(
  algorithm: Algorithm,
  flags: NetworkFlags,
  seed: number,
  usualN = DEFAULT_N,
): Promise<ChosenNetwork> {
  checkAgreement(algorithm, flags);
  const file = await graphFileOf(flags);
  if (file) return { network: file.network, file };
  const ids = await idsOf(flags);
  const n = ids?.length ?? (flags.n === undefined ? usualN : parseWhole("-n", flags.n));
  const degree = flags.degree === undefined ? undefined : parseDegree(flags.degree);
  const listsRing = ids && algorithm.network === "graph" && flags.topology === undefined && degree === undefined;
  const topology = listsRing ? "ring" : topologyFor(algorithm, flags);
  return { network: generate({ n, ids, topology, order: flags.order, degree, seed }) };
}

export function parseDegree(text: string): number {
  demand(/^\d+(\.\d+)?$/.test(text), `--degree takes a number, such as 4, not "${text}".`);
  return Number(text);
}

const SOURCES = { ids: "--ids", idsFile: "--ids-file", n: "-n", edges: "--edges", graph: "--graph" } as const;

function checkNoFileOptions({ format, weight, noEdge }: NetworkFlags): void {
  for (const [option, value] of Object.entries({ "--format": format, "--weight": weight, "--no-edge": noEdge })) {
    demand(value === undefined, `${option} says how to read a graph file, so it needs --graph.`);
  }
}

function checkAgreement({ name, network }: Algorithm, flags: NetworkFlags): void {
  const [source, other] = Object.entries(SOURCES).flatMap(([key, option]) =>
    flags[key as keyof typeof SOURCES] === undefined ? [] : [option],
  );
  demand(other === undefined, `${source} and ${other} each give the network: use only one of them.`);
  if (source !== "--graph") checkNoFileOptions(flags);
  demand(!flags.order || !source || source === "-n", `--order arranges the ids of -n, but ${source} gives its own.`);
  if (source === "--graph" || source === "--edges") {
    const shape = flags.topology ? "--topology" : flags.degree && "--degree";
    demand(!shape, `${shape} shapes a generated network, but ${source} gives its own edges.`);
    demand(network !== "ring", `${name} runs on rings, but ${source} gives a graph: list the ring with --ids.`);
  }
  demand(
    network !== "ring" || (flags.topology ?? "ring") === "ring",
    `${name} runs on rings, so it cannot take --topology ${flags.topology}.`,
  );
}

async function graphFileOf({ graph, edges, format, weight, noEdge }: NetworkFlags): Promise<GraphFile | undefined> {
  if (graph !== undefined) return (await import("ringleader/formats")).readGraph(graph, { format, weight, noEdge });
  return edges === undefined ? undefined : (await import("ringleader/formats")).parseEdges(edges);
}

async function idsOf({ ids, idsFile }: NetworkFlags): Promise<ArrayLike<number> | undefined> {
  if (idsFile !== undefined) return (await import("ringleader/formats")).readIds(idsFile);
  return ids === undefined ? undefined : (await import("ringleader/formats")).parseIds(ids);
}
