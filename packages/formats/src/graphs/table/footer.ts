import type { Line } from "../../input/lines.js";
import { quoted } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { isNumeric } from "../numbers.js";

export const MOST_FOOTER_ROWS = 5;
/** A total, or a note such as `Source: a survey`. */
const LABEL = /^(?:(?:grand |sub)?(?:totals?|sum)$|[\p{L} ]+:(?: |$))/iu;

export interface EdgeRow extends Line {
  readonly cells: readonly string[];
  /** The indices of its ends, and how many nodes the rows above it have. */
  readonly ends: readonly number[];
  readonly nodesAbove: number;
}

/** Refuses a table whose last rows are unlike the edges above them. */
export function checkFooter(lastRows: readonly EdgeRow[], isWide: boolean, { nodes, source }: GraphBuilder): void {
  const isNumber = (id: string | number): boolean => /^[\d-]/.test(String(id));
  let footer: Line | undefined;
  for (const row of lastRows) {
    const { cells, ends, nodesAbove } = row;
    const isShort = cells.length === 2;
    const isApart = Math.min(...ends) >= nodesAbove;
    const kinds = ends.map((end) => isNumber(nodes.ids[end]));
    const isNewKind = kinds.some((kind) => nodes.ids.findIndex((id) => isNumber(id) === kind) >= nodesAbove);
    const isRemark = isWide && isApart && kinds.includes(false) && (/[ :]/.test(cells[0]) || isNumeric(cells[1]));
    if ((isShort && (isNewKind || isRemark)) || (isApart && LABEL.test(cells[0]))) footer ??= row;
    else if (!isShort || !isApart) footer = undefined;
  }
  const fix = "start a footer with #, or move the edge to the top";
  if (footer) source.fail(footer.at, `${quoted(footer.text)} may be a footer or an edge: ${fix}`);
}
