// A spreadsheet runs a cell that starts with = + - or @. An apostrophe in front keeps it text.
const FORMULA = /^['\s]*[=+\-@]/;

function guardFormula(cell: string): string {
  return FORMULA.test(cell) && !/^-\d+$/.test(cell) ? `'${cell}` : cell;
}

/** Undoes `guardFormula`. */
export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** Text as a CSV cell that a spreadsheet keeps as text. */
export function csvCell(text: string): string {
  return /^-?\d+$|^[\p{L}\d_]+$/u.test(text) ? text : `"${guardFormula(text).replaceAll('"', '""')}"`;
}
