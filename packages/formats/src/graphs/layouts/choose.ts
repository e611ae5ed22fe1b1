import { InputError } from "ringleader/core";
import { showList } from "ringleader/internal/core";
import type { Source } from "../../input/source.js";
import { GraphBuilder } from "../builder.js";
import { type GraphFile, type GraphFormat, type GraphOptions, LAYOUTS, type LayoutName } from "../graph-file.js";

/** `certain` where a file has a form that only this layout explains, and `possible` where edges might have it too. */
export type Fit = "certain" | "possible" | undefined;

/** One way to read a file. */
export interface Layout {
  readonly name: LayoutName;
  fit(): Fit;
  read(builder: GraphBuilder): void;
}

export interface Layouts {
  /** Where the first line that is no comment starts. */
  readonly at: number;
  /** The most particular first. */
  readonly others: readonly Layout[];
  /** Reads the file as a list of edges, which needs no form of its own, and so is what remains. */
  readEdges(builder: GraphBuilder): void;
  readonly edgesFormat: GraphFormat;
}

/** Reads a file in the layout that the user named, or else in the only one that it fits. */
export function readOneOf(layouts: Layouts, source: Source, options: GraphOptions): GraphFile {
  const { at, others, readEdges, edgesFormat } = layouts;
  const named = options.noEdge === undefined ? LAYOUTS.find((name) => name === options.format) : "matrix";
  const builder = new GraphBuilder(source, { ...options, format: named });
  const { fitting, isCertain } = named
    ? { fitting: others.filter(({ name }) => name === named), isCertain: true }
    : fitsAmong(others);
  const [chosen] = fitting;
  if (named && !chosen && named !== "edge-list") source.fail(at, `this is JSON, which cannot be read as ${named}`);
  const error = errorOf(chosen?.read ?? readEdges, builder);
  const names = fitting.map(({ name }) => name);
  if (chosen && !isCertain && !errorOf(readEdges, new GraphBuilder(source, { weight: options.weight }))) {
    names.push("edge-list");
  }
  if (error && (named || (!chosen && edgesFormat === "json"))) throw error;
  if (error) {
    const choices = showList(names.length > 1 ? names : LAYOUTS);
    const hint = `The file was taken for ${chosen?.name ?? edgesFormat}: --format NAME chooses among ${choices}.`;
    throw new InputError(`${error.message} ${hint}`);
  }
  if (names.length > 1) {
    const choices = names.map((name) => `--format ${name}`).join(" or ");
    source.fail(at, `the file fits the layouts ${showList(names)}, so choose with ${choices}`);
  }
  return builder.finish(chosen?.name ?? edgesFormat);
}

function fitsAmong(layouts: readonly Layout[]): { fitting: Layout[]; isCertain: boolean } {
  const fitting: Layout[] = [];
  for (const layout of layouts) {
    const fit = layout.fit();
    if (fit) fitting.push(layout);
    if (fit === "certain") return { fitting, isCertain: true };
  }
  return { fitting, isCertain: false };
}

function errorOf(read: (builder: GraphBuilder) => void, builder: GraphBuilder): InputError | undefined {
  try {
    read(builder);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
