// What the cells of a matrix mean, and which of them stand for no edge.
import { quoted, type Source } from "../../input/source.js";
import { isMissing } from "../numbers.js";
import type { Square } from "./square.js";

const INFINITY_OR_DASH = /^(?:[-+]?(?:\w+\.)?(?:inf(?:inity|ty)?|∞)|float\(.inf.\)|int_max|1e999|[-–—−_]+|\.)$/i;
/** Numbers that programs use for infinity. */
const STAND_IN = /^(?:9{2,}|10{2,}|32767|65535|2147483647|4294967295|\d{19,}|.*e\+\d+)$/;

/** The one value of all the cells that can never be weights. */
export const MARK = "-";

/** The same for `0` and `0.0`, and for `INF` and an empty cell. */
export function cellValue(cell: string): string {
  if (cell.length === 1 && cell >= "0" && cell <= "9") return cell;
  const number = Number(cell.replace("−", "-").replace(/,(?!\d{3}$)/, "."));
  if (cell !== "" && Number.isFinite(number)) return String(number);
  if (isMissing(cell) || INFINITY_OR_DASH.test(cell)) return MARK;
  return /^true$/i.test(cell) ? "1" : /^false$/i.test(cell) ? "0" : cell.toLowerCase();
}

/** Whether the value is one that people put on a diagonal. */
export function mayBeNoEdge(value: string): boolean {
  return ["0", "-1", "x", MARK].includes(value) || STAND_IN.test(value);
}

/** The value that stands for no edge, if any does. Refuses a matrix that leaves it open. */
export function noEdgeOf(
  { rows, cells }: Square,
  values: readonly (readonly string[])[],
  isInUse: (row: number, column: number) => boolean,
  source: Source,
): string | undefined {
  const found = new Set<string>();
  values.forEach((line, row) => {
    for (const [column, value] of line.entries()) if (row !== column && isInUse(row, column)) found.add(value);
  });
  const refuse = (value: string, otherwise = MARK): never => {
    const columnIn = (row: number): number => values[row].findIndex((each, column) => each === value && column !== row);
    const row = values.findIndex((_, row) => columnIn(row) >= 0);
    const fix = `give --no-edge ${value} if it means no edge, or else --no-edge ${otherwise === MARK ? "INF" : otherwise}`;
    return source.fail(
      rows[row].at,
      `${quoted(cells[row][columnIn(row)])} may be a weight or stand for no edge: ${fix}`,
    );
  };
  const [[corner]] = values;
  const diagonal = corner !== "1" && values.every((line, row) => line[row] === corner) ? corner : MARK;
  const [chosen, rival] = [...new Set([MARK, diagonal, "-1", "0"])].filter((value) => found.has(value));
  if (rival !== undefined) refuse(rival, chosen);
  const numbers = Float64Array.from(found, Number).filter(Number.isFinite).sort().reverse();
  if (chosen === "-1" && diagonal !== "-1" && numbers.some((number) => number < 0 && number !== -1)) refuse("-1");
  const largest = String(numbers[0]);
  const standsOut = numbers[0] > 2 * numbers[1] || (largest.startsWith("999") && numbers.length > 1);
  if (chosen === undefined && standsOut && STAND_IN.test(largest)) refuse(largest);
  return chosen;
}
