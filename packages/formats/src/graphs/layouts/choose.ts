import { InputError } from "ringleader/core";
import { showList } from "ringleader/internal/core";
import type { Source } from "../../input/source.js";
import { GraphBuilder } from "../builder.js";
import { type GraphFile, type GraphFormat, type GraphOptions, LAYOUTS, type LayoutName } from "../graph-file.js";

/** `certain` where a file has a form that only this layout explains, and `possible` where edges might have it too. */
export type Fit = "certain" | "possible" | undefined;

interface Reader {
  readonly name: LayoutName;
  read(builder: GraphBuilder): void;
}

export interface Layout extends Reader {
  fit(): Fit;
}

interface Attempt {
  readonly name: LayoutName;
  readonly builder: GraphBuilder;
  readonly error: InputError | undefined;
}

export interface Layouts {
  /** Where the first line that is no comment starts. */
  readonly at: number;
  /** The most particular first. */
  readonly others: readonly Layout[];
  /** A list of edges has no form of its own, so it is tried unless another layout is certain. */
  readonly edges: Reader;
  /** What the result calls that list. */
  readonly edgesFormat: GraphFormat;
}

/** Reads a file in the layout that the user named, or else in the only one that it fits. */
export function readOneOf(layouts: Layouts, source: Source, options: GraphOptions): GraphFile {
  const { at, others, edges, edgesFormat } = layouts;
  const named = options.noEdge === undefined ? LAYOUTS.find((name) => name === options.format) : "matrix";
  const attempt = ({ name, read }: Reader): Attempt => {
    const builder = new GraphBuilder(source, { ...options, format: named });
    return { name, builder, error: errorOf(() => read(builder)) };
  };
  const readers = named ? [...others, edges].filter(({ name }) => name === named) : readersThatFit(others, edges);
  if (readers.length === 0) source.fail(at, `this is JSON, which cannot be read as ${named}`);
  const attempts = readers.map(attempt);
  const whole = attempts.filter(({ error }) => !error);
  // A broken matrix may still split into edges, but that does not make it a table of edges.
  const { name, builder, error } = whole.find((each) => each.name !== edges.name) ?? attempts[0];
  const format = name === edges.name ? edgesFormat : name;
  if (error && (named || format === "json")) throw error;
  if (error) {
    const choices = showList(readers.length > 1 ? readers.map((reader) => reader.name) : LAYOUTS);
    throw new InputError(`${error.message} The file was taken for ${format}: --format NAME chooses among ${choices}.`);
  }
  if (whole.length > 1) {
    const names = whole.map((each) => each.name);
    const choices = names.map((each) => `--format ${each}`).join(" or ");
    source.fail(at, `the file fits the layouts ${showList(names)}, so choose with ${choices}`);
  }
  return builder.finish(format);
}

function readersThatFit(layouts: readonly Layout[], edges: Reader): Reader[] {
  const possible: Layout[] = [];
  for (const layout of layouts) {
    const fit = layout.fit();
    if (fit === "certain") return [layout];
    if (fit) possible.push(layout);
  }
  return [...possible, edges];
}

function errorOf(read: () => void): InputError | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
