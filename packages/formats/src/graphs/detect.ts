import { InputError } from "ringleader/core";
import { Lines } from "../input/lines.js";
import type { Source } from "../input/source.js";
import type { GraphFormat } from "./graph-file.js";

/** How each format starts, after any comments. */
const OPENINGS: readonly (readonly [GraphFormat, RegExp])[] = [
  ["json", /^(?:\{(?!\s*\()|\[\s*[[\]{])/],
  ["pajek", /^\*(?:vertices|network)\b/i],
  ["dot", /^(?:strict\s+)?(?:di)?graph\b\s*(?:(?:"[^"]*"|[^\s{"=]+)\s*)?\{(?!\s*['"]\w+['"]:|\}\n.)/i],
  ["gml", /^(?:\w+[ \t]+(?:"[^"]*"|[\w.]+)\s+)*graph\s*\[/i],
];

/** For a file that starts oddly: its extension, and a sign that the extension is not simply wrong. */
const EXTENSIONS: readonly (readonly [GraphFormat, RegExp, RegExp])[] = [
  ["dot", /\.(?:dot|gv)$/i, /[{}]|^(?:di)?graph\b/],
  ["gml", /\.gml$/i, /[[\]]/],
  ["json", /\.json$/i, /^[^(]*[[{](?!\s*\()/],
  ["graphml", /\.(?:graphml|xml)$/i, /</],
  ["gexf", /\.gexf$/i, /</],
  ["dimacs", /\.(?:gr|col|clq|dimacs)$/i, /^[ae] \d+ \d/m],
  ["matrix-market", /\.mtx$/i, /^(\d+)\s+\1\s+\d/],
];

const FOREIGN: readonly (readonly [string, RegExp])[] = [
  ["a web page", /^<(?:!doctype )?html/i],
  ["a Git LFS pointer", /^version https:\/\/git-lfs/],
  ["a GDF file", /^nodedef>/i],
];

/** The content decides, since extensions are often missing or wrong. Undefined for plain text. */
export function detectFormat(source: Source): GraphFormat | undefined {
  const { text, name } = source;
  if (/^\s*%+\s*MatrixMarket/i.test(text)) return "matrix-market";
  const head = headOf(text);
  const foreign = FOREIGN.find(([, opening]) => opening.test(head));
  if (foreign) throw new InputError(`Cannot read ${name}: it is ${foreign[0]}, so get the graph as GraphML or CSV.`);
  if (/^<(?:[?!]|(?:\w+:)?(?:graph|gexf))/.test(head)) return /<(?:\w+:)?gexf\b/.test(head) ? "gexf" : "graphml";
  if (hasProblemLine(source)) return "dimacs";
  const found =
    OPENINGS.find(([, opening]) => opening.test(head)) ??
    EXTENSIONS.find(([, extension, sign]) => extension.test(name) && sign.test(head));
  return found?.[0];
}

/** The start of what follows the opening comments. */
export function headOf(text: string): string {
  const comment = /\s+|(?:[#%]|\/\/).*|\/\*[\s\S]*?\*\//y;
  let at = 0;
  while (comment.test(text)) at = comment.lastIndex;
  return text.slice(at, at + 8192);
}

function hasProblemLine(source: Source): boolean {
  for (const line = new Lines(source); line.next();) {
    if (!/^\s*[c#%]/.test(line.text)) return /^\s*p\s+[a-z]{2,}\s+\d+\s+\d/.test(line.text);
  }
  return false;
}
