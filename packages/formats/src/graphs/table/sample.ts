import { type Line, Lines, SEPARATORS, SPACES, splitCells } from "../../input/lines.js";
import type { Source } from "../../input/source.js";
import { dictionaryStart } from "../dictionary.js";
import { SPREADSHEET_ERROR } from "../numbers.js";
import { namedEnds } from "./header.js";

export const SAMPLE_LINES = 200;
const SAMPLE_LINE_LENGTH = 2 ** 18;
const COMMENT = new RegExp(`^\\s*(?!${SPREADSHEET_ERROR})(?:[#%]|//)`);
/** A rule in a table, but a row in a matrix. */
export const DASHES_IN_CELLS: RegExp = /^-(?:[\s,;|]+-)+\s*$/;
/** `---|---` under a header, or a dash in every cell. */
const RULE = new RegExp(`^(?=[-=\\s|+:,;]*$).*(?:---|===)|${DASHES_IN_CELLS.source}`);
/** `a b 0,5`: the comma is a decimal one. */
const SPACED_WITH_COMMA = /^\s*[^\s,]+\s+[^\s,]+\s+[-+−]?[\d.]+,\d[\d.]*\s*$/;

export interface Row extends Line {
  /** Without the empty cells at the end. */
  readonly cells: readonly string[];
}

/** The first rows of a table, from which its layout is told. */
export interface Sample {
  readonly separator: string;
  readonly rows: readonly Row[];
  /** The comments above the first row. */
  readonly preamble: readonly string[];
}

export function isComment(line: string): boolean {
  return COMMENT.test(line) || RULE.test(line);
}

/** The later half, since titles stand above. */
export function typicalOf<Item>(lines: readonly Item[]): Item[] {
  return lines.slice(lines.length >> 1);
}

export function mostly<Item>(lines: readonly Item[], test: (line: Item) => boolean): boolean {
  const typical = typicalOf(lines);
  return 2 * typical.filter(test).length > typical.length;
}

export function sampleOf(source: Source): Sample {
  const lines: Line[] = [];
  const preamble: string[] = [];
  for (const line = new Lines(source); lines.length < SAMPLE_LINES && line.next();) {
    const dictionary = dictionaryStart(line.text);
    const text = line.text.slice(0, dictionary < 0 ? SAMPLE_LINE_LENGTH : dictionary);
    if (!isComment(text) && /[^\s,;|]/.test(text.replaceAll('""', ""))) lines.push({ at: line.at, text });
    else if (lines.length === 0 && isComment(text)) preamble.push(text);
  }
  const separator = separatorOf(lines.map(({ text }) => text));
  const rows = lines.map((line) => ({ ...line, cells: tidied(cellsOf(line.text, separator), separator) }));
  return { separator, rows, preamble };
}

/** A quotation may run on past the line. */
function cellsOf(line: string, separator: string): string[] {
  return splitCells(line, separator) ?? line.split(separator, 3);
}

/** Drops empty cells at the end and, between spaces, a closing comment and the arrow of `a -> b`. */
export function tidied(cells: string[], separator: string): string[] {
  if (separator === SPACES) {
    const comment = cells.findIndex((cell, column) => column > 1 && cell[0] === "#");
    if (comment >= 0) cells.length = comment;
    if (cells.length > 2 && cells[1].length <= 3 && /^<?--?>?$/.test(cells[1])) cells.splice(1, 1);
  }
  while (cells.at(-1) === "") cells.pop();
  return cells;
}

/** That of the header, or else the first that parts most of the lines. The later lines decide, since titles stand above. */
function separatorOf(lines: readonly string[]): string {
  const body = lines.slice(lines.length > 3 ? lines.length >> 1 : -2);
  // Numbers alone are often aligned with a mix of tabs and spaces.
  if (lines.every((line) => /^[\d\s.eE+-]*$/.test(line))) return SPACES;
  const parts = (line: string, separator: string): boolean =>
    cellsOf(line, separator).filter(Boolean).length > 1 && !(separator === "," && SPACED_WITH_COMMA.test(line));
  const hasHeader = (mark: string): boolean => lines.slice(0, 10).some((line) => namedEnds(cellsOf(line, mark)));
  const headed = SEPARATORS.find((separator) => separator !== SPACES && hasHeader(separator));
  if (headed) return headed;
  const counts = SEPARATORS.map((separator) => body.filter((line) => parts(line, separator)).length);
  const parting = counts.findIndex((count, at) => 2 * count > body.length && SEPARATORS[at] !== SPACES);
  return SEPARATORS[parting >= 0 ? parting : counts.indexOf(Math.max(...counts))];
}
