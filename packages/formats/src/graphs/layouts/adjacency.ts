// Adjacency lists in text: a node and its neighbours on each line.
import type { Line } from "../../input/lines.js";
import { quoted, type Source } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { areDistinct, patternOf } from "../names.js";
import { isNumeric } from "../numbers.js";
import { mostly, SAMPLE_LINES } from "../table/sample.js";
import type { Fit, Layout } from "./choose.js";
import { ARROW, COLON, type Listing, type ListLine, listingOf, nameOf, unmarkedForm } from "./list-lines.js";
import { contentLines, countsAbove, SAMPLE_LENGTH } from "./listing.js";
import { addLists, areLinked, areMutual, type NeighbourList } from "./neighbours.js";

/** Unlike the colon of `fe80::1` and `host:80`. */
const SPACED_COLON = /^[^:,;|\t{]+\t*:(?:[\s[({]|$)/;
/** `a -> b 0.5`, which is a row of a table as well. */
const ARROW_EDGE = /^(?:"[^"]*"|\S+)\s+->\s+(?:"[^"]*"|[^\s,;:(]+)(?:\s+[-+\d.][\d.,e+-]*)*(?:\s+\{.*)?$/;

/** With no colon or arrow, the `separator` of the table parts a node from its neighbours. */
export function adjacencyLayout(source: Source, sample: readonly Line[], separator: string): Layout {
  const mark = [SPACED_COLON, ARROW, COLON].find((form) => mostly(sample, ({ text }) => form.test(text)));
  const form = mark === SPACED_COLON ? COLON : (mark ?? unmarkedForm(separator, sample));
  const whole = (): Listing => listingOf([...contentLines(source)], form, source);
  function fit(): Fit {
    if (mark === SPACED_COLON) return "certain";
    const lines = sample.filter(({ text }) => form.test(text));
    if (mark === ARROW && lines.some(({ text }) => !ARROW_EDGE.test(text))) return "certain";
    const { lists } = listingOf(lines, form, source);
    if (!areDistinct(lists.map(({ node }) => node))) return undefined;
    if (mark === COLON)
      return areLinked(lists) && !lists.some(({ rest }) => rest.includes(":")) ? "possible" : undefined;
    if (sample.length < SAMPLE_LINES && source.text.length < SAMPLE_LENGTH) return unmarkedFit(lists);
    return mayGoOnAsLists(lists, form, source) ? unmarkedFit(whole().lists) : undefined;
  }
  return { name: "adjacency-list", fit, read: (builder) => readLists(whole(), builder) };
}

/** With nothing to mark them, lines are lists only if each node has exactly one. */
function unmarkedFit(lists: readonly NeighbourList[]): Fit {
  const nodes = new Set(lists.map(({ node }) => node));
  const names = lists.map(({ neighbours }) => neighbours.map(({ name }) => name));
  const isClosed = names.every((row) => areDistinct(row) && row.every((name) => nodes.has(name)));
  const first = names.findIndex((row) => row.length > 0);
  if (nodes.size < lists.length || !isClosed || first < 0) return undefined;
  if (names.some((row, place) => place > first && row.length === 0)) return "certain";
  if (names.every((row) => row.length < 2)) return undefined;
  // The weighted triangle `1 2 3`, `2 3 1`, `3 1 2` is mutual too.
  const isTriangle = lists.length === 3 && areDistinct(names.map(([name]) => name));
  const isUnlikeEdges = !areLikeColumns(lists) || names.some((row) => !isNumeric(row[1] ?? "1"));
  return isUnlikeEdges || (areMutual(lists) && !isTriangle) ? "possible" : undefined;
}

/** The rows of a table are equally long, but for a missing weight. */
function areLikeColumns(lists: readonly NeighbourList[]): boolean {
  const lengths = [...new Set(lists.slice(1).map(({ neighbours }) => neighbours.length))];
  return !lengths.includes(0) && Math.max(...lengths, lists[0].neighbours.length) - Math.min(...lengths) <= 1;
}

/** Spares a long table of edges from being parsed as lists, by what its first lines and its first column show. */
function mayGoOnAsLists(lists: readonly NeighbourList[], form: RegExp, source: Source): boolean {
  const early = new Set(lists.map(({ node }) => node));
  const known = lists.map((list) => ({ ...list, neighbours: list.neighbours.filter(({ name }) => early.has(name)) }));
  if (areLikeColumns(lists) && !(areLinked(known) && areMutual(known))) return false;
  const nodes = new Set<string>();
  for (const { text } of contentLines(source)) {
    const node = form.exec(text)?.[1];
    if (node === undefined || nodes.size === nodes.add(nameOf(node)).size) return false;
  }
  return lists.every(({ neighbours }) => neighbours.every(({ name }) => nodes.has(name)));
}

function readLists({ above, lists, mayHaveWeights }: Listing, builder: GraphBuilder): void {
  if (mayHaveWeights) {
    const { at, text } = mayHaveWeights;
    builder.doubt(at, `${quoted(text)} may have weights among its neighbours: write a weight as in 2(5)`);
  }
  const chain = lists.find(({ rest }) => /->|→/.test(rest) && !/(?:null|none|nil)$/i.test(rest));
  if (chain && !areMutual(lists)) {
    builder.doubt(chain.at, `${quoted(chain.text)} may be a path or a node with its neighbours`);
  }
  checkNames(lists, builder);
  addLists(lists, builder);
  const [count] = countsAbove(above, builder);
  if (count && count.value !== builder.nodes.count) {
    builder.source.fail(count.at, `the count of nodes is ${count.value}, but the file lists ${builder.nodes.count}`);
  }
}

/** Doubts a first or last line that no other mentions, and a neighbour, where they are written unlike the nodes. */
function checkNames(lists: readonly ListLine[], builder: GraphBuilder): void {
  const mentioned = new Set(lists.flatMap(({ neighbours }) => neighbours.map(({ name }) => name)));
  for (const { at, node } of lists.length > 2 ? [lists[0], lists[lists.length - 1]] : []) {
    if (mentioned.has(node) || [...mentioned].some((name) => patternOf(name) === patternOf(node))) continue;
    builder.doubt(at, `${quoted(node)} may be a title or a node: start a title with #`);
  }
  const kinds = new Set(lists.map(({ node }) => kindOf(node)));
  for (const { at, neighbours } of lists) {
    const odd = neighbours.find(({ name }) => !kinds.has(kindOf(name)));
    if (odd) builder.doubt(at, `${quoted(odd.name)} does not look like a node: write a weight as in B(5)`);
  }
}

function kindOf(name: string): "id" | "number" | "punctuated" | "name" {
  if (isNumeric(name)) return /^\d+$/.test(name) ? "id" : "number";
  return /[():=/]/.test(name) ? "punctuated" : "name";
}
