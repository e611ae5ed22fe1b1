// Edges as typed on a command line: `1-2:5,2-3:7` or `a-b b-c:-0.5`.
import { InputError } from "ringleader/core";
import type { Line } from "../../input/lines.js";
import { quoted, Source } from "../../input/source.js";
import { GraphBuilder } from "../builder.js";
import { applyCounts } from "../counts.js";
import type { GraphFile } from "../graph-file.js";
import { areDistinct, patternOf, unquoted } from "../names.js";
import { isNumeric } from "../numbers.js";
import { mostly } from "../table/sample.js";
import type { Fit, Layout } from "./choose.js";
import { contentLines, countsAbove, splitAtFirst } from "./listing.js";

const EDGE = /^([^-–:>]+)(->|--?|–)([^-–:>]+)(?::([^: ]+))?$/;
/** In a file, a line with one edge may have its weight in a column of its own: `1-2 5` or `A-B,4`. */
const WEIGHT_COLUMN = /^([^-–:>,;]+(?:->|--?|–)\s*[^-–:>,;\s]+)[\s,;=]+([-+]?\d[\d.]*)$/;
/** With no colon, a space or a bar more likely parts the columns of a table, as in `a -1` and `a b-c`. */
const COLUMNS = /^(?!.*:)(?:.*\s[-–]|[^-–\s]+\s)|\|/;

/** A graph from the edges that `--edges` takes. */
export function parseEdges(text: string): GraphFile {
  const source = new Source(text, "the edges");
  const builder = new GraphBuilder(source, {});
  for (const { 0: line, index: at } of source.text.matchAll(/[^\n]+/g)) {
    for (const edge of edgesIn(line)) {
      if (!EDGE.test(edge)) throw new InputError(`${notAnEdge(edge)}.`);
      addEdge(edge, at, builder);
    }
  }
  return builder.finish("edge-list");
}

export function typedEdgesLayout(firstLines: readonly Line[]): Layout {
  return { name: "typed-edges", fit: () => fitOf(firstLines), read: readTypedEdges };
}

function readTypedEdges(builder: GraphBuilder): void {
  const { source } = builder;
  const [above, body] = splitAtFirst([...contentLines(source)], ({ text }) => EDGE.test(edgesOnLine(text)[0] ?? ""));
  for (const { at, text } of body) {
    for (const edge of edgesOnLine(text)) {
      if (!EDGE.test(edge)) source.fail(at, notAnEdge(edge));
      addEdge(edge, at, builder);
    }
  }
  applyCounts(countsAbove(above, builder), builder);
}

/** A line with two items may also be an edge between two nodes that have a hyphen in their names. */
function fitOf(lines: readonly Line[]): Fit {
  if (!mostly(lines, ({ text }) => isTyped(text))) return undefined;
  const typed = lines.map(({ text }) => text).filter(isTyped);
  if (typed.some((text) => edgesOnLine(text).length !== 2 && !WEIGHT_COLUMN.test(text))) return "certain";
  const edges = typed.flatMap(edgesOnLine).map((edge) => EDGE.exec(edge) ?? []);
  const sources = new Set(edges.map(([, from]) => from));
  const isChained = edges.some(([, from, , to]) => to !== from && sources.has(to));
  const hasWeights = edges.every(([, , , , weight]) => weight !== undefined);
  const isAlike = edges.every(
    ([, from = "", , to]) => patternOf(from) === patternOf(to) && (hasWeights || /^(?:.|\d+)$/.test(to)),
  );
  if (!isChained && !isAlike) return undefined;
  if (typed.some((text) => WEIGHT_COLUMN.test(text))) return "possible";
  // Nodes recur, and edges do not.
  if (!areDistinct(edges.map(([edge = ""]) => edge))) return undefined;
  return hasWeights || (isChained && lines.length === 1) ? "certain" : "possible";
}

function isTyped(text: string): boolean {
  const isEdge = (edge: string): boolean => {
    const parts = EDGE.exec(edge);
    return parts !== null && (parts[4] === undefined ? !edge.includes(" ") : isNumeric(parts[4]));
  };
  return !COLUMNS.test(text.replace(/,\s+/g, ",")) && edgesOnLine(text).slice(0, 100).every(isEdge);
}

function addEdge(edge: string, at: number, builder: GraphBuilder): void {
  const [, from = "", link, to, weight] = EDGE.exec(edge) ?? [];
  builder.edge(builder.nodes.add(unquoted(from), at), builder.nodes.add(unquoted(to), at), link === "->", at);
  if (weight !== undefined) builder.attribute("weight", weight, at);
}

function edgesOnLine(text: string): string[] {
  return edgesIn(text.replaceAll('"', "").replace(WEIGHT_COLUMN, "$1:$2"));
}

/** Spaces part edges, as in `1-2 2-3`, or the words of a name, as in `New York-Boston`. */
function edgesIn(line: string): string[] {
  return line.split(/[,;]/).flatMap((item) => {
    const tight = item
      .replace(/\s+/g, " ")
      .trim()
      .replace(/ ?([-–:>]) ?/g, "$1");
    if (tight === "") return [];
    // The 5 of `1-2 5` is a weight without its colon, not part of a name.
    const isName = EDGE.test(tight) && !/^[^ -]+-[^ ]+ [\d.]+$/.test(tight);
    return isName ? [tight] : tight.split(" ");
  });
}

function notAnEdge(text: string): string {
  return `${quoted(text)} is not an edge: write FROM-TO or FROM-TO:WEIGHT, as in 1-2:5,2-3:0.5`;
}
