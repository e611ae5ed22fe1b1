import { demand, showList } from "ringleader/internal/core";
import { decode, quoted, readBytes, Source } from "../input/source.js";
import { GraphBuilder } from "./builder.js";
import { detectFormat } from "./detect.js";
import { FORMATS, type GraphFile, type GraphFormat, type GraphOptions } from "./graph-file.js";

type Reader = (source: Source, builder: GraphBuilder) => void;

/** The formats that have one layout. */
const READERS: Readonly<Partial<Record<GraphFormat, () => Promise<Reader>>>> = {
  graphml: async () => (await import("./graphml.js")).readGraphml,
  gexf: async () => (await import("./gexf.js")).readGexf,
  gml: async () => (await import("./gml.js")).readGml,
  dot: async () => (await import("./dot.js")).readDot,
  dimacs: async () => (await import("./numbered.js")).readDimacs,
  "matrix-market": async () => (await import("./numbered.js")).readMatrixMarket,
  pajek: async () => (await import("./pajek.js")).readPajek,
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
  const { format: named, noEdge } = options;
  demand(
    named === undefined || FORMATS.includes(named),
    `There is no format ${quoted(String(named))}: the formats are ${showList(FORMATS)}.`,
  );
  const format = named ?? detectFormat(source);
  demand(
    noEdge === undefined || format === undefined || format === "json" || format === "matrix",
    `--no-edge is for an adjacency matrix, but ${source.name} is read as ${format}.`,
  );
  const loadReader = format && READERS[format];
  if (format && loadReader) {
    const builder = new GraphBuilder(source, options);
    (await loadReader())(source, builder);
    return builder.finish(format);
  }
  const layouts =
    format === "json" || (named && detectFormat(source) === "json")
      ? (await import("./layouts/json.js")).jsonLayouts(source, options)
      : (await import("./layouts/text.js")).textLayouts(source, options);
  return (await import("./layouts/choose.js")).readOneOf(layouts, source, options);
}
