import { decode, readBytes, Source } from "../input/source.js";
import { GraphBuilder } from "./builder.js";
import { detectFormat } from "./detect.js";
import type { GraphFile, GraphFormat, GraphOptions } from "./graph-file.js";

type Reader = (source: Source, builder: GraphBuilder) => void;

const READERS: Readonly<Record<GraphFormat, () => Promise<Reader>>> = {
  graphml: async () => (await import("./graphml.js")).readGraphml,
  gexf: async () => (await import("./gexf.js")).readGexf,
  gml: async () => (await import("./gml.js")).readGml,
  dot: async () => (await import("./dot.js")).readDot,
  json: async () => (await import("./json.js")).readJson,
  "edge-list": async () => (await import("./table/read.js")).readTable,
  dimacs: async () => (await import("./numbered.js")).readDimacs,
  "matrix-market": async () => (await import("./numbered.js")).readMatrixMarket,
};

/** Reads a graph file, whose format is told from its content. Refuses a broken one with an `InputError`. */
export async function readGraph(path: string, options: GraphOptions = {}): Promise<GraphFile> {
  return graphOf(await decode(await readBytes(path), path), options);
}

/** As `readGraph`, from text. Messages call it `name`. */
export async function parseGraph(
  text: string,
  options: GraphOptions & { readonly name?: string } = {},
): Promise<GraphFile> {
  return graphOf(new Source(text, options.name ?? "the graph"), options);
}

async function graphOf(source: Source, options: GraphOptions): Promise<GraphFile> {
  const format = detectFormat(source);
  const builder = new GraphBuilder(source, options);
  const read = await READERS[format]();
  read(source, builder);
  return builder.finish(format);
}
