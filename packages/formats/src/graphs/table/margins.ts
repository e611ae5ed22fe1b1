import { quoted, type Source } from "../../input/source.js";
import { isNumeric } from "../numbers.js";

const [NUMBER, NAME] = [1, 2];
const MOST_FOOTER_ROWS = 5;
/** A total, or a note such as `Source: a survey`. */
const FOOTER_LABEL = /^(?:(?:grand |sub)?(?:totals?|sum)$|[\p{L} ]+:(?: |$))/iu;

interface Suspect {
  readonly at: number;
  readonly text: string;
}

/** Watches the edges of a table for a header or a footer among them, which only the whole table can show. */
export class Margins {
  private readonly source: Source;
  private header: Suspect | undefined;
  private footer: (Suspect & { readonly row: number }) | undefined;
  private rows = 0;
  private wideRows = 0;
  private nodes = 0;
  /** Whether the ends so far were numbers, names or both. */
  private kinds = 0;

  /** A `doubtfulHeader` is a first row that is an edge only if another row shares a node with it. */
  constructor(source: Source, doubtfulHeader: Suspect | undefined) {
    this.source = source;
    this.header = doubtfulHeader;
  }

  /** Takes each edge, with the indices of its ends, which count from 0 in order of appearance. */
  see(line: Suspect, cells: readonly string[], ends: readonly [number, number], from: number, to: number): void {
    const repeatsFirst = from === 0 && to === 1;
    if (this.rows > 0 && Math.min(from, to) < 2 && !repeatsFirst) this.header = undefined;
    const kinds = kindOf(cells[ends[0]]) | kindOf(cells[ends[1]]);
    const isApart = Math.min(from, to) >= this.nodes;
    const isShort = cells.length === 2;
    const isNewKind = isShort && (kinds & ~this.kinds) !== 0;
    const isRemark = isShort && isApart && this.wideRows === this.rows && kinds !== NUMBER && readsAsRemark(cells);
    if (this.rows > 1 && (isNewKind || isRemark || (isApart && FOOTER_LABEL.test(cells[0])))) {
      this.footer ??= { at: line.at, text: line.text, row: this.rows };
    } else if (!isShort || !isApart) {
      this.footer = undefined;
    }
    this.rows++;
    if (!isShort) this.wideRows++;
    this.nodes = Math.max(this.nodes, from + 1, to + 1);
    this.kinds |= kinds;
  }

  check(): void {
    const { header, footer, source, rows } = this;
    if (header && this.nodes > 2) {
      const fix = "call the columns of the ends source and target, in a header right above the first edge";
      source.fail(header.at, `${quoted(header.text)} may be a heading or an edge: ${fix}`);
    }
    if (footer && rows - footer.row <= MOST_FOOTER_ROWS) {
      const fix = "start a footer with #, or move the edge to the top";
      source.fail(footer.at, `${quoted(footer.text)} may be a footer or an edge: ${fix}`);
    }
  }
}

function kindOf(cell: string): number {
  const first = cell.charCodeAt(0);
  return (first >= 48 && first <= 57) || first === 45 ? NUMBER : NAME;
}

function readsAsRemark([label, value]: readonly string[]): boolean {
  return /[ :]/.test(label) || isNumeric(value);
}
