import { FILE_LIMITS } from "./limits.js";
import type { Source } from "./source.js";

/** As a separator, any run of white space. */
export const SPACES = " ";
/** What may part the cells of a row, the least likely to stand within a cell first. */
export const SEPARATORS: readonly string[] = ["\t", ";", "|", ",", SPACES];
/** Up to the end of a line of ids or inputs. `#N/A` and `#REF!` are spreadsheet errors, and no comments. */
export const CLOSING_COMMENT: RegExp = /(?:^|\s)#(?!\w+[!/?]).*/;

export interface Line {
  readonly at: number;
  readonly text: string;
}

/** A cursor over the lines that are not blank. */
export class Lines {
  /** The offset of the current line. */
  at = 0;
  text = "";
  private readonly source: Source;
  private end: number;

  constructor(source: Source, from = 0) {
    this.source = source;
    this.end = from - 1;
  }

  next(): boolean {
    while (this.end < this.source.text.length) {
      this.at = this.end + 1;
      this.reach(this.at);
      if (this.text.trim() !== "") return true;
    }
    return false;
  }

  /** The offset at which `next` goes on. */
  get following(): number {
    return this.end + 1;
  }

  set following(offset: number) {
    this.end = offset - 1;
  }

  fail(cause: string): never {
    return this.source.fail(this.at, cause);
  }

  /** The cells of the row that starts on this line. A quoted cell may run on over further lines. */
  cells(separator: string): string[] {
    let cells = splitCells(this.text, separator);
    if (!cells) {
      const { text } = this.source;
      let quotes = 1;
      let at = this.end;
      for (; at < text.length && (quotes % 2 === 1 || text[at] !== "\n"); at++) if (text[at] === '"') quotes++;
      this.reach(at);
      cells = splitCells(this.text, separator) ?? this.fail("a quotation mark is never closed");
    }
    if (cells.length > FILE_LIMITS.columns)
      this.fail(`there are more columns than the limit of ${FILE_LIMITS.columns}`);
    return cells;
  }

  private reach(offset: number): void {
    const end = this.source.text.indexOf("\n", offset);
    this.end = end < 0 ? this.source.text.length : end;
    this.text = this.source.text.slice(this.at, this.end);
  }
}

/** Trimmed and unquoted cells, stopping one past the limit on columns. Undefined where a quotation is left open. */
export function splitCells(row: string, separator: string): string[] | undefined {
  const spaced = separator === SPACES;
  const isPadding = (at: number): boolean => isSpace(row.charCodeAt(at)) && (spaced || row[at] !== separator);
  const cells: string[] = [];
  for (let at = 0; at <= row.length && cells.length <= FILE_LIMITS.columns; at++) {
    while (at < row.length && isPadding(at)) at++;
    if (spaced && at === row.length) break;
    let quotation = "";
    if (at < row.length && row[at] === '"') {
      let close = row.indexOf('"', at + 1);
      while (close >= 0 && row[close + 1] === '"') close = row.indexOf('"', close + 2);
      if (close < 0) return undefined;
      quotation = row.slice(at + 1, close).replaceAll('""', '"');
      at = close + 1;
    }
    const start = at;
    if (spaced) while (at < row.length && !isSpace(row.charCodeAt(at))) at++;
    else at = row.indexOf(separator, at);
    if (at < 0) at = row.length;
    cells.push(quotation + row.slice(start, at).trimEnd());
  }
  return cells;
}

function isSpace(code: number): boolean {
  return code <= 32 || code === 0xa0;
}
