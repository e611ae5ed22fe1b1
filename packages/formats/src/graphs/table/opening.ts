import { Lines, SPACES, splitCells } from "../../input/lines.js";
import { quoted, type Source } from "../../input/source.js";
import type { Count } from "../counts.js";
import { patternOf, seriesOf } from "../names.js";
import { canonicalInteger } from "../nodes.js";
import { isMissing, isNumeric } from "../numbers.js";
import { mayNameEnds, namedEnds, startsWithPairOfNames } from "./header.js";
import { isComment, mostly, type Row, type Sample, typicalOf } from "./sample.js";

/** What stands above the edges of a table. */
export interface Opening {
  readonly header: readonly string[] | undefined;
  readonly counts: readonly Count[];
  /** The sample's rows from the first edge on. */
  readonly body: readonly Row[];
  /** Whether the first row of the body might as well be a title, or name the columns. */
  readonly mayStartWithHeader?: boolean;
}

export function openingOf(source: Source, sample: Sample, wantedWeight: string | undefined): Opening {
  const { rows, separator } = sample;
  const shape = new Shape(sample);
  const named = rows.findIndex((row) => shape.isNamedHeader(row) || hasNumberedEnds(row));
  const [top, ...below] = named < 0 ? [] : rows.slice(named);
  if (top && shape.isNamedHeader(top)) return { header: top.cells, counts: [], body: below };
  const counts: Count[] = [];
  let header: readonly string[] | undefined;
  let first = 0;
  for (; first < rows.length; first++) {
    const row = rows[first];
    const role = shape.roleOf(row);
    // Under a header, a row in doubt is an edge, and is refused as one if it is broken.
    if (role === "edge" || (header && first === rows.length - 1) || (header && role !== "header")) break;
    if (role === "doubtful") {
      const fix = "start a title with #, or put a header row above the edges";
      source.fail(row.at, `${quoted(row.text)} may be a title or an edge: ${fix}`);
    }
    if (role === "count") counts.push({ at: row.at, value: Number(filled(row)[0]) });
    if (role === "header") header = row.cells;
  }
  header ??= commentedHeader(sample, shape.width, wantedWeight);
  const oneLine = header || counts.length > 0 ? undefined : countsOnOneLine(source, rows.slice(first), separator);
  if (oneLine) return { header, counts: oneLine, body: rows.slice(first + 1) };
  const mayStartWithHeader = !header && first < rows.length && shape.mayBeHeader(rows[first]);
  return { header, counts, body: rows.slice(first), mayStartWithHeader };
}

/** `8 16` holds counts, and is no edge, where the rest of the file bears them out. */
function countsOnOneLine(source: Source, [first, ...rest]: readonly Row[], separator: string): Count[] | undefined {
  if (first?.cells.length !== 2 || rest.length === 0) return undefined;
  const [nodes = -1, edges = -1] = first.cells.map(canonicalInteger);
  const isWithin = (cell: string): boolean => /^\d+$/.test(cell) && Number(cell) <= nodes;
  if (!rest.every(({ cells }) => cells.slice(0, 2).every(isWithin))) return undefined;
  const isNarrower = rest.every(({ cells }) => cells.length > 2);
  let listed = -1;
  for (const line = new Lines(source, first.at); line.next();) if (!isComment(line.text)) listed++;
  if (listed !== edges && !(isNarrower && edges > nodes && separator === SPACES)) return undefined;
  if (!isNarrower && edges <= nodes && separator !== SPACES) return undefined;
  if (!isNarrower && (edges <= nodes || separator !== SPACES)) {
    const fix = 'put counts on a line each, or the row "source target" above the edges';
    source.fail(first.at, `${quoted(first.text)} may be an edge or the counts of nodes and edges: ${fix}`);
  }
  return [nodes, edges].map((value) => ({ at: first.at, value }));
}

/** `# source target time weight`. Of three columns that start with the ends, the last is the weight. */
function commentedHeader({ preamble, separator }: Sample, width: number, wanted?: string): string[] | undefined {
  const cells = splitCells(preamble.at(-1)?.replace(/^[\s#%/]+/, "") ?? "", separator) ?? [];
  const ends = cells.length === width ? namedEnds(cells) : undefined;
  if (!ends) return undefined;
  const isAskedFor = cells.some((name) => name.toLowerCase() === wanted?.toLowerCase());
  return width > 3 || Math.max(...ends) > 1 || isAskedFor ? cells : undefined;
}

function filled({ cells }: Row): string[] {
  return cells.filter((cell) => cell !== "");
}

function hasNumberedEnds(row: Row): boolean {
  return filled(row).slice(0, 2).filter(isNumeric).length === 2;
}

/** What the edges of a table look like, by which the rows above them are told apart. */
class Shape {
  readonly width: number;
  private readonly rows: readonly Row[];
  private readonly isSpaced: boolean;
  private readonly hasNumberedNodes: boolean;
  private readonly hasNumbers: boolean;

  constructor({ rows, separator }: Sample) {
    this.rows = rows;
    this.isSpaced = separator === SPACES;
    this.width = Math.max(2, ...typicalOf(rows).map((row) => filled(row).length));
    this.hasNumberedNodes = mostly(rows, (row) => filled(row).slice(0, 2).every(isNumeric));
    this.hasNumbers = mostly(rows, (row) => filled(row).some(isNumeric));
  }

  isNamedHeader(row: Row): boolean {
    const { cells } = row;
    const ends = namedEnds(cells);
    if (!ends) return false;
    if (cells.some(isNumeric)) return cells[ends[0]].toLowerCase() === "source" && this.recurring(cells) === 0;
    // The "from" and "to" of a title.
    if (this.isSpaced && Math.max(...ends) > 1 && cells.length !== this.width) return false;
    return /^(?:source|from)$/i.test(cells[ends[0]]) || this.namesWeight(row) || !this.looksLikeNodes(row);
  }

  roleOf(row: Row): "count" | "title" | "header" | "edge" | "doubtful" {
    const cells = filled(row);
    if (cells.length < 2) {
      if (/^\d+$/.test(cells[0])) return "count";
      return this.isEdgeWithOtherSeparator(cells[0] ?? "") ? "edge" : "title";
    }
    if (hasNumberedEnds(row)) return "edge";
    if (cells.length === 2 && this.hasNumberedNodes && /:$| /.test(cells[0]) && isNumeric(cells[1])) return "title";
    const isWordy = !cells.some((cell, column) => isNumeric(cell) || (column > 1 && isMissing(cell)));
    // pandas and R leave the column of row numbers without a name.
    const skipsIndex = row.cells[0] === "" && this.rows.at(-1)?.cells[0] !== "";
    if (isWordy && (skipsIndex || this.namesWeight(row)) && row.cells.length >= this.width) return "header";
    const known = this.recurring(cells);
    const isNarrow = cells.length <= Math.max(this.width, 3);
    if (isNarrow && known >= (isWordy && cells.length > 2 && this.hasNumbers ? 2 : 1)) return "edge";
    if (!isNarrow && isWordy && this.recurring(cells.slice(1)) === 2) return "edge";
    if (isNarrow && isNumeric(cells[2] ?? "")) {
      return this.hasNumberedNodes && !cells.slice(0, 2).some(isNumeric) ? "doubtful" : "edge";
    }
    const isAsWide = this.isSpaced ? cells.length === this.width : cells.length >= this.width;
    const isPair = startsWithPairOfNames(cells) && !this.looksLikeNodes(row) && !this.isCodedLikeNodes(cells);
    if (isWordy && isAsWide && (this.hasNumbers || isPair)) return "header";
    if (cells.length > this.width) {
      // `New York Boston 5` is an edge whose name lacks its quotation marks.
      const mayBeEdge = this.isSpaced && !this.hasNumberedNodes && isNumeric(cells[cells.length - 1]);
      return mayBeEdge ? "doubtful" : "title";
    }
    if (this.hasNumberedNodes) return isWordy ? "title" : "doubtful";
    const isProse = this.isSpaced || cells.some((cell) => cell.includes(" "));
    return this.hasNumbers && cells.length < this.width && isProse ? "doubtful" : "edge";
  }

  /** Digits prove nothing: `gene1,partner` is a header, and `TP53,MDM2` an edge. */
  mayBeHeader(row: Row): boolean {
    const cells = filled(row);
    const ends = cells.slice(0, 2);
    if (ends.length < 2) return false;
    // The year of `Roads,2024`, or the `0,1` of pandas, above edges that end at names.
    const hasNumberAtEnd = (other: Row): boolean => filled(other).slice(0, 2).some(isNumeric);
    if (hasNumberAtEnd(row)) return this.rows.filter(hasNumberAtEnd).length === 1;
    const isInSeries = this.recurring(cells, seriesOf) === 2;
    if (cells.some(isNumeric)) return mayNameEnds(ends) && !isInSeries && !this.isCodedLikeNodes(cells);
    return mayNameEnds(ends) || (!isInSeries && /\p{L}/u.test(ends.join("")));
  }

  private isEdgeWithOtherSeparator(text: string): boolean {
    const words = text.split(/[\s,;|]+/, 4);
    if (words.every(isNumeric)) return true;
    const ends = new Set(this.rows.flatMap((row) => (row.cells.length > 1 ? filled(row).slice(0, 2) : [])));
    const known = words.slice(0, 2).filter((word) => ends.has(word)).length;
    return known >= (words.length === 3 && isNumeric(words[2]) ? 1 : 2);
  }

  private namesWeight({ cells }: Row): boolean {
    return cells.length > 2 && cells.some((cell) => cell.toLowerCase() === "weight");
  }

  /** How many of the first two cells are ends of other rows. A copy of the row is no other: headers get repeated. */
  private recurring(cells: readonly string[], key: (cell: string) => string = (cell) => cell): number {
    const others = this.rows.map(filled).filter((row) => cells.some((cell, column) => row[column] !== cell));
    const ends = new Set(others.flatMap((row) => row.slice(0, 2).map(key)));
    return cells.slice(0, 2).filter((cell) => ends.has(key(cell))).length;
  }

  /** Above `TP53`, `BRCA1,BRCA2` is written as the nodes are, and `gene1,gene2` is not. */
  private isCodedLikeNodes(cells: readonly string[]): boolean {
    return /\d/.test(cells[0]) && this.recurring(cells, patternOf) > 0;
  }

  /** `node1,node2` is an edge where `node3` follows. Words above numbers are a header all the same. */
  private looksLikeNodes(row: Row): boolean {
    if (this.hasNumbers && row.cells.length >= this.width) return false;
    return this.recurring(filled(row), seriesOf) > 0;
  }
}
