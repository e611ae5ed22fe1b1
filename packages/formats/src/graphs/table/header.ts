// What the names in a header row say about its columns.
import { isNumeric } from "../numbers.js";
import type { Row } from "./sample.js";

/** Names for the two ends of an edge, wherever they stand. */
const ENDS = [/^(?:source|from|src|origin|u|1)$/, /^(?:target|to|dst|dest|destination|tgt|trg|v|2)$/] as const;
/** Pairs that head a table only when they come first: later, start and end are more often times. */
const LEADING_PAIRS =
  /^(?:start end|tail head|head tail|parent child|child parent|sender re\w+|follower follow\w+|v1 v2|(\w{3,})(?:1 \1[2]|a \1b))$/;
const NOT_AN_END = /^(?:|id|index|edge|edgeid|unnamed0|weight)$/;

function bare(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

/** The columns that the header calls source and target, or the like. */
export function namedEnds(header: readonly string[]): [number, number] | undefined {
  const exact = header.map(bare);
  // As in FromNodeId, source_name and node1.
  const stems = exact.map((name) => (/^\d/.test(name) ? "" : name.replace(/node|vertex|name|id/g, "")));
  const [from, to] = ENDS.map((end, side) => {
    const column = exact.indexOf(side === 0 ? "source" : "target");
    return column >= 0 ? column : stems.findIndex((stem) => end.test(stem));
  });
  return from >= 0 && to >= 0 ? [from, to] : undefined;
}

export function startsWithPairOfNames(row: readonly string[]): boolean {
  return LEADING_PAIRS.test(leadingPair(row));
}

/** Also short names, which nodes may have too: `n1,n2`, `x0,x1` and `i,j`. */
export function mayNameEnds(row: readonly string[]): boolean {
  const isShortPair = /^(?:x y|i j|s t|(\p{L}+)(?:0 \1[1]|1 \1[2]))$/u.test(leadingPair(row));
  return isShortPair || startsWithPairOfNames(row) || namedEnds(row) !== undefined;
}

function leadingPair(row: readonly string[]): string {
  return `${bare(row[0].slice(0, 40))} ${bare(row[1].slice(0, 40))}`;
}

/**
 * The named ends, or else the first two columns that hold neither row numbers nor weights. Where those have no node in
 * common, a later pair that has, as in `line,station1,station2`, comes before them.
 */
export function endColumns(header: readonly string[], body: readonly Row[]): [number, number] {
  const others = header.flatMap((name, column) => (NOT_AN_END.test(bare(name)) ? [] : [column]));
  const leading: [number, number] = others.length >= 2 ? [others[0], others[1]] : [0, 1];
  const shareNodes = (one: number, other: number): boolean => {
    const nodes = new Set(body.map(({ cells }) => cells[one]));
    return body.some(({ cells }) => nodes.has(cells[other]));
  };
  const isPair = (at: number): boolean => at + 1 < header.length && startsWithPairOfNames([header[at], header[at + 1]]);
  const pair = others.find(isPair);
  // Numbers in a later pair are as often scores or times.
  const isOfNames = pair !== undefined && !body.some(({ cells }) => isNumeric(cells[pair] ?? ""));
  const isLater =
    pair !== undefined && (isOfNames || pair === others[1]) && shareNodes(pair, pair + 1) && !shareNodes(...leading);
  return namedEnds(header) ?? (isLater ? [pair, pair + 1] : leading);
}
