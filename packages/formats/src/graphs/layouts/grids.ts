// Splits a text into the cells of a matrix, in each way that it may be written.
import { FILE_LIMITS } from "../../input/limits.js";
import { type Line, Lines, SEPARATORS, SPACES, splitCells } from "../../input/lines.js";
import type { Source } from "../../input/source.js";
import { unquoted } from "../names.js";
import { DASHES_IN_CELLS, isComment } from "../table/sample.js";

/** How many rows of titles, counts and names may stand above a matrix. */
export const MOST_ROWS_ABOVE = 12;
/** `[`, `A = [`, `np.array([` or `int graph[4][4] = {`. */
const OPENING = /^\s*(?:[\w .[\]]{1,60}=\s*)?(?:[\w.]{1,20}\(\s*)?(?=[[{])/;

export interface GridRow extends Line {
  /** Without the empty cells at the end, which `width` counts. */
  readonly cells: readonly string[];
  readonly width: number;
}

export interface Grid {
  readonly rows: readonly GridRow[];
  readonly separator: string;
  /** Whether a table would be split this way too. Other splits count only if they give a square. */
  readonly isLikely: boolean;
}

export function* gridsOf(source: Source, likelySeparator?: string): Generator<Grid> {
  const [first] = linesOf(source);
  const opening = first && OPENING.exec(source.text.slice(first.at, first.at + 200));
  if (opening) {
    const rows = rowsOf(bracketedRows(source, first.at + opening[0].length), SPACES);
    yield { rows, separator: SPACES, isLikely: true };
  }
  const start = source.text.slice(first?.at, (first?.at ?? 0) + 2 ** 18);
  for (const separator of SEPARATORS) {
    if (separator !== SPACES && !start.includes(separator)) continue;
    const rows = rowsOf(linesOf(source), separator);
    const gridOf = (rows: GridRow[]): Grid => ({ rows, separator, isLikely: separator === likelySeparator });
    // An empty row is left over from a spreadsheet, or is that of a node with no edges.
    const filled = rows.filter(({ cells }) => cells.length > 0);
    const margin = Math.min(...filled.map(({ cells }) => cells.findIndex((cell) => cell !== "")));
    yield gridOf(filled);
    if (filled.length < rows.length && rows.every(({ cells }, node) => !cells[node])) yield gridOf(rows);
    const trimmed = (row: GridRow): GridRow => ({ ...row, cells: row.cells.slice(margin), width: row.width - margin });
    if (margin > 0) yield gridOf(filled.map(trimmed));
  }
}

export function rowOf({ at, text }: Line, cells: readonly string[]): GridRow {
  return { at, text, cells: cells.slice(0, cells.findLastIndex((cell) => cell !== "") + 1), width: cells.length };
}

/** Stops where the rows outnumber the columns, so that a long table costs nothing. */
function rowsOf(lines: Iterable<Line>, separator: string): GridRow[] {
  const rows: GridRow[] = [];
  let [width, empty] = [0, 0];
  for (const line of lines) {
    const text = line.text.replace(/\s(?:#|%|\/\/)\s.*/, "");
    // A colon or a bar may follow the name of a row, and a semicolon may end it.
    const cells = splitCells(separator === SPACES ? text.replace(/:(?=\s)|\||;\s*$/g, " ") : text, separator) ?? [text];
    const row = rowOf(line, cells.map(unquoted));
    width = Math.max(width, row.width);
    if (row.cells.length === 0) empty++;
    if (rows.push(row) > width + MOST_ROWS_ABOVE + Math.min(empty, 1000) || width > FILE_LIMITS.columns) break;
  }
  return rows;
}

function* linesOf(source: Source): Generator<Line> {
  for (const line = new Lines(source); line.next();) {
    if (!isComment(line.text) || DASHES_IN_CELLS.test(line.text)) yield { at: line.at, text: line.text };
  }
}

/** Rows in brackets of their own, as in JSON, NumPy and C, or in one pair of brackets, as in MATLAB. */
function* bracketedRows({ text }: Source, start: number): Generator<Line> {
  const rest = text.slice(start);
  const isNested = /^.[^\]}]*[\]}][\s,]*(?:(?:#|\/\/).*\s*)?[[{]/s.test(rest.slice(0, 2 ** 20));
  for (const { 0: piece, index } of rest.matchAll(isNested ? /[^[\]{}]+/g : /[^[\];\n]+/g)) {
    const row = piece.replace(/(?:[#%]|\/\/).*|dtype=\w+/g, "").replaceAll(",", " ");
    if (/[^\s;)]/.test(row)) yield { at: start + index, text: row.trim() };
  }
}
