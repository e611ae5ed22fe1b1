// Whether a file is an adjacency matrix, and in which of the ways to split it.
import { areDistinct } from "../names.js";
import { isNumeric } from "../numbers.js";
import type { Fit } from "./choose.js";
import type { Grid, GridRow } from "./grids.js";
import { cellValue, MARK, mayBeNoEdge } from "./no-edge.js";
import { countsUp, type IsValue, type Square, squaresIn } from "./square.js";

export interface FoundMatrix {
  readonly fit: Fit;
  readonly square: Square | undefined;
  /** The rows that hold mostly values, by which a broken matrix is explained. */
  readonly rows: readonly GridRow[];
}

export function findMatrix(grids: Iterable<Grid>, isValue: IsValue): FoundMatrix {
  const rank = ({ fit, square, rows }: FoundMatrix): number =>
    (fit ? 4 : 0) + (square ? 2 : 0) + Math.sign(rows.length);
  let best: FoundMatrix = { fit: undefined, square: undefined, rows: [] };
  for (const grid of grids) {
    const squares = squaresIn(grid, isValue);
    const certain =
      squares.find((square) => isNamedBothWays(square, isValue)) ??
      squares.find((square) => fitOf(square) === "certain");
    if (certain) return { fit: "certain", square: certain, rows: certain.rows };
    const rows = grid.rows.filter(
      ({ cells }) => 2 * cells.slice(1).filter(isValue).length >= Math.max(2, cells.length),
    );
    const possible = squares.find(fitOf);
    const fit = possible || (grid.isLikely && resemblesMatrix(rows, grid)) ? "possible" : undefined;
    const found: FoundMatrix = { fit, square: possible ?? squares.find(hasPlainNames), rows };
    if (rank(found) > rank(best)) best = found;
  }
  return best;
}

/** Numbers name the nodes only where they cannot be the first row and column of a larger matrix. */
function isNamedBothWays({ rowNames, columnNames, corner, cells }: Square, isValue: IsValue): boolean {
  const names = new Set(rowNames);
  if (names.size < 2 || !columnNames?.every((name) => names.has(name))) return false;
  if (!columnNames.some(isNumeric) && !columnNames.every(isValue)) return true;
  return corner === undefined ? names.size > 2 : !isNumeric(corner) && corner !== cells[0][0];
}

/** Otherwise a row or a column of numbers may be left over from a larger matrix. */
function hasPlainNames({ rowNames, columnNames }: Square): boolean {
  if (columnNames) return !columnNames.every(isNumeric) || countsUp(columnNames);
  return !rowNames?.every(isNumeric);
}

/** The narrower a square is, the more easily edges have its diagonal or its symmetry by chance. */
function fitOf(square: Square): Fit {
  const { cells, rowNames, columnNames } = square;
  const width = cells.length + (rowNames ? 1 : 0);
  const first = cellValue(cells[0][0]);
  const isUniform = cells.every((row, node) => cellValue(row[node]) === first);
  const hasNoLoops = isUniform && mayBeNoEdge(first);
  const isSymmetric = cells.every((row, from) => row.every((cell, to) => cell === cells[to][from]));
  if (cells.length < 2 || (cells.length === 2 && !hasPlainNames(square))) return undefined;
  if (width === 2) return hasNoLoops && isSymmetric ? "possible" : undefined;
  if (hasNoLoops && (isSymmetric || (width > 3 && hasPlainNames(square)))) return "certain";
  if (width > 3 && isSymmetric && cells.some((row) => row.map(cellValue).some(mayBeNoEdge))) return "certain";
  // The row above a narrow square may be one more edge.
  if (width === 3 && columnNames?.every(isNumeric)) return undefined;
  return hasNoLoops || (isSymmetric && (isUniform || width > 3)) ? "possible" : undefined;
}

/** A matrix that has lost a row or a cell would otherwise pass for edges with further columns. */
function resemblesMatrix(rows: readonly GridRow[], grid: Grid): boolean {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  if (width < 3 || 2 * rows.length <= grid.rows.length) return false;
  const values = rows.map(({ cells }) => cells.map(cellValue));
  const isBinary = (row: string[]): boolean =>
    row.length > 2 && row.slice(width > 3 ? 1 : 0).every((value) => /^[01]$/.test(value));
  if (rows.length > 2 && values.every(isBinary)) return true;
  const names = rows.map(({ cells }) => cells[0]);
  const isHeader = ({ cells }: GridRow): boolean =>
    !cells.some(isNumeric) && names.every((name) => cells.includes(name));
  if (rows.length > 1 && areDistinct(names) && grid.rows.some((row) => !rows.includes(row) && isHeader(row)))
    return true;
  const hasDiagonal = (down: number, right: number): boolean => {
    const diagonal = values.slice(down, down + width - right).map((row, node) => row[node + right] ?? "");
    return diagonal.filter(mayBeNoEdge).length >= Math.max(3, 0.75 * diagonal.length);
  };
  const isNearlySquare = width > 3 && rows.length <= width + 3;
  if (isNearlySquare && [0, 1].some((down) => hasDiagonal(down, 0) || hasDiagonal(down, 1))) return true;
  const corner = [0, 1, 2].map((row) => [0, 1, 2].map((column) => values[row]?.[column] ?? MARK));
  const isMirrored = corner.every((line, row) => line.every((value, column) => value === corner[column][row]));
  const emptyLoops = corner.filter((line, node) => mayBeNoEdge(line[node])).length;
  if (rows.length > 2 && rows.length < 10 && isMirrored && emptyLoops > 1) return true;
  const isBare = rows.length === grid.rows.length && rows.every(({ cells }) => cells.every(isNumeric));
  return isBare && (width > 8 ? rows.length <= width : width > 4 && rows.length === width);
}
