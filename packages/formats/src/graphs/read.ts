import { readSource, Source } from "../input/source.js";
import { GraphBuilder } from "./builder.js";
import { detectFormat } from "./detect.js";
import type { GraphFile, GraphFormat, GraphOptions } from "./graph-file.js";

type Reader = (source: Source, builder: GraphBuilder) => void | Promise<void>;

const READERS: Readonly<Partial<Record<GraphFormat, () => Promise<Reader>>>> = {
  dimacs: async () => (await import("./numbered.js")).readDimacs,
  "matrix-market": async () => (await import("./numbered.js")).readMatrixMarket,
};

/** Reads a graph file, whose format is told from its content. Refuses a broken one with an `InputError`. */
export async function readGraph(path: string, options: GraphOptions = {}): Promise<GraphFile> {
  return graphOf(await readSource(path), options);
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
  const read = (await READERS[format]?.()) ?? source.fail(0, `there is no reader for ${format}`);
  await read(source, builder);
  return builder.finish(format);
}
