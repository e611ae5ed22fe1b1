// Finds the square of a matrix in a grid of cells, under any titles, count and names.
import { SPACES } from "../../input/lines.js";
import { areDistinct } from "../names.js";
import { isNumeric } from "../numbers.js";
import { type Grid, type GridRow, MOST_ROWS_ABOVE } from "./grids.js";

export interface Square {
  /** For each node, its row and a cell for every node. */
  readonly rows: readonly GridRow[];
  readonly cells: readonly (readonly string[])[];
  readonly rowNames: readonly string[] | undefined;
  readonly columnNames: readonly string[] | undefined;
  /** The cell above the names of the rows. */
  readonly corner: string | undefined;
}

export type IsValue = (cell: string) => boolean;

/** Each way in which the last rows of the grid are a square of values, and the rows above them belong to it. */
export function squaresIn({ rows: all, separator }: Grid, isValue: IsValue): Square[] {
  const squares: Square[] = [];
  for (let top = 0; top < Math.min(all.length, MOST_ROWS_ABOVE); top++) {
    const [above, rows] = [all.slice(0, top).filter(({ cells }) => cells.length > 0), all.slice(top)];
    const n = rows.length;
    for (const margin of [0, 1]) {
      const header = headerOf(above.at(-1), n, margin, separator);
      if (!isOpening(above.slice(0, header ? -1 : undefined), n, isValue)) continue;
      const mayBeShort = separator !== SPACES && header?.length === n + margin && !isNumeric(header[0]);
      const cells = cellsOf(rows, margin, mayBeShort);
      const rowNames = margin > 0 ? rows.map((row) => row.cells[0] ?? "") : undefined;
      if (!cells?.every((row) => row.every(isValue)) || (rowNames && !areNames(rowNames))) continue;
      const corner = header?.at(-n - 1);
      const columnNames = header?.slice(-n);
      if (corner && columnNames?.some(isNumeric)) {
        // `0 2 ? 1` and `INF 2 3` are first rows of a larger matrix.
        const isCell = /^#.|\d/.test(corner) || (corner.length > 1 && isValue(corner));
        if (corner === cells[0][0] || (isCell && !countsUp(columnNames))) continue;
      }
      squares.push({ rows, cells, rowNames, columnNames, corner });
    }
  }
  return squares;
}

export function countsUp(names: readonly string[]): boolean {
  return [0, 1].some((first) => names.every((name, place) => name === String(first + place)));
}

function areNames(names: readonly string[]): boolean {
  return areDistinct(names) && !names.includes("");
}

function headerOf(
  row: GridRow | undefined,
  n: number,
  margin: number,
  separator: string,
): readonly string[] | undefined {
  if (!row || row.cells.length < n || row.cells.length > n + margin || !areNames(row.cells.slice(-n))) return undefined;
  const isProse = separator === SPACES && /^\p{Lu}\p{Ll}*\s.*\b\p{Ll}{2}|=|:(?:\s|$)/u.test(row.text.trim());
  const isCount = row.cells.length <= 2 && row.cells[0] === String(n) && row.cells.every(isNumeric);
  return (isProse && margin === 0) || isCount ? undefined : row.cells;
}

/** Titles, and a count of nodes that may have a second number after it. */
function isOpening(rows: readonly GridRow[], n: number, isValue: IsValue): boolean {
  const isTitle = ({ cells, text }: GridRow): boolean =>
    text.split('"').length % 2 === 1 &&
    cells.some((cell) => /\p{L}/u.test(cell) && !isValue(cell)) &&
    (cells.length < 3 || !cells.slice(1).every(isValue));
  const numbers = rows.flatMap((row) => (isTitle(row) ? [] : row.cells.join(" ").split(/\s+/)));
  return numbers.length === 0 || (numbers[0] === String(n) && numbers.length <= 2 && numbers.every(isNumeric));
}

/** Full rows, or the rows of one triangle with the diagonal. A header tells how many empty cells a row has lost. */
function cellsOf(rows: readonly GridRow[], margin: number, mayBeShort: boolean): string[][] | undefined {
  const n = rows.length;
  const isFull = rows.every(({ cells, width }) => cells.length <= margin + n && (mayBeShort || width >= margin + n));
  const isLower = n > 2 && rows.every(({ cells }, row) => cells.length === margin + row + 1);
  const isUpper = n > 2 && rows.every(({ cells }, row) => cells.length === margin + n - row);
  const isEmpty = rows.every(({ cells }) => cells.length <= margin);
  if (isEmpty || !(isFull || isLower || isUpper)) return undefined;
  return rows.map(({ cells }, row) => {
    const shift = isFull || isLower ? 0 : row;
    return rows.map((_, column) => (column < shift ? "" : (cells[margin + column - shift] ?? "")));
  });
}
