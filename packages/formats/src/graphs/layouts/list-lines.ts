// The grammar of adjacency lists in text: `A: B C`, `A -> B (5), C (3)`, or NetworkX's `1 2 3` with no mark.
import { type Line, SPACES } from "../../input/lines.js";
import { quoted, type Source } from "../../input/source.js";
import { patternOf, unquoted } from "../names.js";
import { isNumeric } from "../numbers.js";
import { splitAtFirst } from "./listing.js";
import { areMutual, type NeighbourList } from "./neighbours.js";

/** The forms of a line, which give its node and the rest. */
export const COLON = /^([^:,;|\t{]+)\t*:(.*)$/;
export const ARROW = /^([^:,;|<>→]+?)(?:--?>|=>|→)(.*)$/;
export function unmarkedForm(separator: string, lines: readonly Line[]): RegExp {
  const isParted = separator !== SPACES && lines.some(({ text }) => text.includes(separator));
  const between = isParted ? separator : "\\s,;|";
  return new RegExp(`^[${between}]*("[^"]*"|[^${between}]*)(.*)$`, "s");
}

const BETWEEN = /[,;|\t"]|--?>|→/;
const NUMBER = "([-+]?[\\d.]+(?:e[-+]?\\d+)?)";
/** `(B, 5)`, or `[B, 5]` within a list. */
const PAIR = new RegExp(`(?:\\(|(?<!^\\s?)\\[)([^()[\\],]*[^()[\\],\\s])(?:,\\s?|\\s)${NUMBER}\\s?[)\\]]`, "g");
/** After a neighbour: `(5)`, `:5` or `=5`. */
const WEIGHT = new RegExp(`"?\\s?(?:\\((?:(?:weight|w|cost)[\\s:=]+)?${NUMBER}\\)|[:=]\\s?${NUMBER})`, "gi");
const NO_NEIGHBOUR = /^(?:|-|∅|null|none|nil)$/i;
/** `2 5, 3 7` and `2,5 3,7`, where the punctuation pairs the numbers. */
const PAIRED_NUMBERS = /^(?=.*\d\s+\d).*\d\s?,/;

export interface ListLine extends Line, NeighbourList {
  /** What follows the node and its mark. */
  readonly rest: string;
}

export interface Listing {
  readonly above: readonly Line[];
  readonly lists: readonly ListLine[];
  /** A line whose numbers were taken for neighbours, but may be weights. */
  readonly mayHaveWeights?: Line;
}

/** Each of the `words` is a name or a number, with any weight after a colon. */
type WordLine = Omit<ListLine, "neighbours"> & { readonly words: readonly string[] };

export function listingOf(lines: readonly Line[], form: RegExp, source: Source): Listing {
  const [titles, marked] = splitAtFirst(lines, ({ text }) => form.test(text));
  const parts = marked.map(({ at, text }) => {
    // Where a node has no neighbours, the arrow may be left out.
    const match = form.exec(form === ARROW && /^\w+$/.test(text) ? `${text}->` : text);
    if (!match) source.fail(at, `${quoted(text)} is not a node with its neighbours, such as "A: B C"`);
    return { at, text, node: nameOf(match[1]), rest: match[2] };
  });
  const nodes = new Set(parts.map(({ node }) => node));
  const hasCommas = parts.some(({ rest }) => BETWEEN.test(rest));
  const rows = parts.map((part) => ({ ...part, words: wordsOf(part.rest, nodes, hasCommas) }));
  const isCountOrHeader = ({ text, node, words }: WordLine, place: number): boolean => {
    if (words.length === 0 && !/[ =]/.test(node)) return text === String(rows.length - place - 1);
    const isUnlike = /^(?:node|vertex)$/i.test(node) || patternOf(node) !== patternOf(rows[rows.length - 1].node);
    return isUnlike && !words.some((word) => nodes.has(word.split(":")[0]));
  };
  const isMarked = form === COLON || form === ARROW;
  const [opening, body] = splitAtFirst(rows, (row, place) => isMarked || !isCountOrHeader(row, place));
  return { above: [...titles, ...opening], ...withWeights(body, nodes) };
}

/** Every second word may be a weight, as in `B 5 C 3` and `2 5 3 7`. */
function withWeights(rows: readonly WordLine[], nodes: ReadonlySet<string>): Omit<Listing, "above"> {
  const listsOf = (alternates: boolean): ListLine[] =>
    rows.map(({ words, ...line }) => ({
      ...line,
      neighbours: words.flatMap((word, place) => {
        const [name, weight = alternates ? words[place + 1] : undefined] = word.split(/:(.*)/);
        return alternates && place % 2 === 1 ? [] : [{ name: nameOf(name), weight }];
      }),
    }));
  const plain = listsOf(false);
  const paired = rows.find(({ rest }) => PAIRED_NUMBERS.test(rest));
  const seconds = rows.flatMap(({ words }) => words.filter((_, place) => place % 2 === 1));
  const isEven = seconds.length > 0 && rows.every(({ words }) => words.length % 2 === 0);
  if (!isEven || !seconds.every(isNumeric)) return { lists: plain, mayHaveWeights: paired };
  if (!paired && areMutual(plain)) return { lists: plain };
  const weighted = listsOf(true);
  if (paired || ![...nodes].some(isNumeric) || areMutual(weighted)) return { lists: weighted };
  const areNodes = seconds.every((word) => nodes.has(word));
  return { lists: plain, mayHaveWeights: areNodes ? undefined : rows.find(({ words }) => words.length > 0) };
}

/** Between commas, a name may have spaces. */
function wordsOf(rest: string, nodes: ReadonlySet<string>, hasCommas: boolean): string[] {
  return rest
    .replace(/\s{2,}/g, (space) => (space.includes("\t") ? "\t" : " "))
    .replace(PAIR, ",$1:$2,")
    .replace(WEIGHT, ":$1$2,")
    .replace(/[[\]{}]|^\s?\(|\)$/g, " ")
    .split(BETWEEN)
    .flatMap((item) => {
      const name = nameOf(item);
      const words = name.split(/\s+/);
      const isOneName = hasCommas && !nodes.has(nameOf(words[0])) && !isNumeric(words[words.length - 1]);
      if (isOneName || nodes.has(nameOf(name.split(":")[0]))) return [name];
      const allButLast = words.slice(0, -1).join(" ");
      return nodes.has(allButLast) ? [allButLast, ...words.slice(-1)] : words;
    })
    .filter((word) => nodes.has(word) || !NO_NEIGHBOUR.test(word));
}

export function nameOf(text: string): string {
  return unquoted(text.trim().replace(/^(?:vertex|node)\s+(?=\w+$)/i, ""));
}
