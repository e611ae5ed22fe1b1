// Edges in brackets: `(6,90) 5`, `(6, 90, 5)`, and lists of them as Python prints them.
import type { Line } from "../../input/lines.js";
import { quoted } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { applyCounts } from "../counts.js";
import { readDictionary } from "../dictionary.js";
import { unquoted } from "../names.js";
import { isNumeric } from "../numbers.js";
import { mayNameEnds } from "../table/header.js";
import type { Fit, Layout } from "./choose.js";
import { contentLines, countsAbove, splitAtFirst } from "./listing.js";

/** What is in the brackets, any dictionary there, and any weight after them. */
const PAIR = /[([]([^()[\]{}]+)(\{[^{}]*\})?[)\]]"?(?:[\s,;:=]*"?([-+−]?\.?\d(?:[\w.+-]|,\d)*))?/g;
const ASSIGNMENT = /^(?:\w+\s*=|edges\s*:)/i;
/** `(0, 0) (0, 1)`: two nodes of a grid. */
const TWO_POINTS = /^"?\([^(),]*,[^(),]*\)"?[\s,;|]+"?\([^(),]*,[^(),]*\)"?(?:[\s,;|]+[^\s,;|()][^()]*)?$/;
const HEADER = /^\((?:u|from|source),\s*(?:v|to|target)[,)]\s*(?:w|weight|cost)\)?$/i;

interface Pair {
  readonly ends: readonly string[];
  readonly weight: string | undefined;
  readonly dictionary: string | undefined;
}

export function pairsLayout(firstLines: readonly Line[]): Layout {
  return { name: "pairs", fit: () => fitOf(firstLines), read: readPairs };
}

function fitOf(firstLines: readonly Line[]): Fit {
  // The last pair of a long line may be cut.
  const uncut = (text: string): string => (text.length > 4096 ? text.slice(0, text.lastIndexOf("(")) : text);
  const sample = firstLines.map(({ text }) => text);
  const lines = sample.filter((text) => pairsIn(uncut(text)));
  // A subtitle, such as `(in km)`.
  if (lines.length === 1 && lines[0] !== sample.at(-1) && /^\W*\p{L}.*\W$/u.test(lines[0])) return undefined;
  if (lines.every((text) => TWO_POINTS.test(text))) return lines.length === 1 ? "possible" : undefined;
  // Square brackets also hold the rows of a matrix.
  return lines.every((text) => text.includes("(")) ? "certain" : "possible";
}

function readPairs(builder: GraphBuilder): void {
  const { nodes } = builder;
  const [above, body] = splitAtFirst([...contentLines(builder.source)], ({ text }) => pairsIn(text) !== undefined);
  let mayStartWithHeader = false;
  for (const { at, text } of body) {
    const pairs = builder.edgeCount > 0 && ASSIGNMENT.test(text) ? undefined : pairsIn(text);
    if (!pairs) builder.source.fail(at, `${quoted(text)} is not an edge such as (1,2), (1,2) 5 or (1, 2, 5)`);
    for (const { ends, weight, dictionary } of pairs) {
      const [from, to] = ends.map((end) => nodes.add(end, at));
      if (builder.edgeCount === 0) mayStartWithHeader = !weight && !/\d/.test(ends[0]) && mayNameEnds(ends);
      else if (Math.min(from, to) < 2) mayStartWithHeader = false;
      builder.edge(from, to, false, at);
      if (weight !== undefined) builder.attribute("weight", weight, at);
      if (dictionary) readDictionary(dictionary, at, builder);
    }
  }
  if (mayStartWithHeader && builder.edgeCount > 1) {
    builder.doubt(body[0].at, `${quoted(body[0].text)} may be a heading or an edge: start a heading with #`);
  }
  const titles = above.filter(({ text }) => !HEADER.test(text));
  applyCounts(countsAbove(titles, builder), builder);
}

/** Undefined unless the line holds nothing but edges. */
function pairsIn(line: string): Pair[] | undefined {
  const text = line.replace(ASSIGNMENT, "");
  if (!/^[\s"{]*[([]/.test(text) || /[^\s,;.|"()[\]{}]/.test(text.replace(PAIR, ""))) return undefined;
  const pairs: Pair[] = [];
  for (const [, inside, dictionary, after] of text.matchAll(PAIR)) {
    const separator = [";", ","].find((mark) => inside.includes(mark)) ?? /\s+/;
    const cells = inside.replaceAll('"', "").trim().replace(/,$/, "").split(separator).map(unquoted);
    const [weight, extra] = after === undefined ? cells.slice(2) : [...cells.slice(2), after];
    if (cells.length < 2 || cells.includes("") || extra !== undefined || !isNumeric(weight ?? "1")) return undefined;
    pairs.push({ ends: cells.slice(0, 2), weight, dictionary });
  }
  return pairs.length > 0 ? pairs : undefined;
}
