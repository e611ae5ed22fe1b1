// Adjacency matrices.
import { FILE_LIMITS } from "../../input/limits.js";
import { LOST_LETTER, quoted, type Source } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import type { GraphOptions } from "../graph-file.js";
import { areDistinct } from "../names.js";
import { isNumeric } from "../numbers.js";
import type { Layout } from "./choose.js";
import type { Grid, GridRow } from "./grids.js";
import { type FoundMatrix, findMatrix } from "./matrix-fit.js";
import { cellValue, MARK, mayBeNoEdge, noEdgeOf } from "./no-edge.js";
import { countsUp, type IsValue, type Square } from "./square.js";

/** `grids` are the ways to split the file into cells. */
export function matrixLayout(grids: Iterable<Grid>, { noEdge }: GraphOptions): Layout {
  const given = noEdge === undefined ? undefined : cellValue(String(noEdge).trim());
  const isValue = (cell: string): boolean =>
    isNumeric(cell) || ["0", "1", "x", MARK, LOST_LETTER, given].includes(cellValue(cell));
  let found: FoundMatrix | undefined;
  const find = (): FoundMatrix => {
    found ??= findMatrix(grids, isValue);
    return found;
  };
  return {
    name: "matrix",
    fit: () => find().fit,
    read(builder) {
      const square = find().square ?? refuseShape(find().rows, isValue, builder.source);
      checkNames(square, builder.source);
      addNodes(square, builder);
      addEdges(square, given, builder);
    },
  };
}

function refuseShape(rows: readonly GridRow[], isValue: IsValue, source: Source): never {
  const { width } = rows[rows.length >> 1] ?? source.fail(0, "there is no row of a matrix");
  const hasRowNames = 2 * rows.filter(({ cells }) => isValue(cells[0])).length <= rows.length;
  for (const { at, cells } of rows) {
    const word = cells.slice(hasRowNames ? 1 : 0).find((cell) => !isValue(cell));
    if (word) source.fail(at, `${quoted(word)} is not a number: if it means no edge, give it to --no-edge`);
  }
  const odd = rows.slice(1).find((row) => row.width !== width);
  if (odd) source.fail(odd.at, `this row of the matrix has ${odd.width} cells where others have ${width}`);
  const [{ at }] = rows;
  if (width > FILE_LIMITS.columns) source.fail(at, `there are more columns than the limit of ${FILE_LIMITS.columns}`);
  const rule = "a matrix has as many rows as columns, with only titles, its count and its names above them";
  return source.fail(at, `these rows have ${width} cells, but ${rule}`);
}

function checkNames({ rows, cells, rowNames, columnNames }: Square, source: Source): void {
  const last = [rowNames?.at(-1), columnNames?.at(-1)].find((name) =>
    /^(?:(?:grand )?total|sum|all)$/i.test(name ?? ""),
  );
  if (last) source.fail(rows[rows.length - 1].at, `${quoted(last)} may be a node or hold totals: remove or rename it`);
  if (rowNames && columnNames) {
    const [down, across] = [rowNames, columnNames].map((names) => names.map((name) => name.toLowerCase()));
    const node = down.findIndex((name, place) => name !== across[place]);
    // R and pandas number the rows under columns that have other names.
    if (node < 0 || !down.some((name) => across.includes(name))) return;
    const [row, column] = [rowNames[node], columnNames[node]].map(quoted);
    source.fail(rows[node].at, `the row ${row} stands where the columns have ${column}: put both in the same order`);
  }
  // With an empty diagonal, numbered rows and columns look like one more node that is joined to all.
  const [first] = cells;
  if (rowNames || columnNames || first.length < 4 || first[0] !== "" || !areDistinct(first)) return;
  const isSparse = cells.some((row, node) => row.some((cell, other) => cell === "" && other !== node));
  if (first.every((cell, node) => cells[node][0] === cell) && (isSparse || countsUp(first.slice(1)))) {
    const fix = 'write "node" in its first cell for names, or else a dash';
    source.fail(rows[0].at, `the first row may hold names or weights: ${fix}`);
  }
}

function addNodes({ rows, rowNames, columnNames }: Square, { nodes }: GraphBuilder): void {
  const names = rowNames && !(columnNames && countsUp(rowNames)) ? rowNames : columnNames;
  for (const [node, { at }] of rows.entries()) nodes.add(names?.[node] ?? node + 1, at);
}

function addEdges(square: Square, given: string | undefined, builder: GraphBuilder): void {
  const { rows, cells } = square;
  const values = cells.map((row) => row.map(cellValue));
  const [noUpper, noLower] = [isUnfilled(values, 1), isUnfilled(values, -1)];
  const isTriangular = noUpper !== noLower;
  const isInUse = (row: number, column: number): boolean => !isTriangular || (noUpper ? column <= row : column >= row);
  const noEdge = given ?? noEdgeOf(square, values, isInUse, builder.source);
  const hasLoops = values[0][0] === "1" || values.some((line, row) => line[row] !== values[0][0]);
  builder.noEdge = noEdge === MARK ? undefined : noEdge;
  builder.isLocalised = /[;\t]/.test(rows[0].text);
  for (const [from, { at }] of rows.entries()) {
    values[from].forEach((value, to) => {
      if (value === MARK || value === noEdge || !isInUse(from, to)) return;
      if (from === to && (!hasLoops || mayBeNoEdge(value))) return;
      const isMirrored = !isTriangular && value === values[to][from];
      if (isMirrored && to < from) return;
      builder.edge(from, to, !isMirrored && !isTriangular, at);
      builder.attribute("weight", cells[from][to].replace(/^true$/i, "1"), at);
    });
  }
}

/** Whether the triangle above (1) or below (-1) the diagonal was left empty or zero. */
function isUnfilled(values: readonly (readonly string[])[], side: 1 | -1): boolean {
  const filler = side > 0 ? values[0].at(-1) : values.at(-1)?.[0];
  if (filler !== "0" && filler !== MARK) return false;
  return values.every((line, row) => line.every((value, column) => (column - row) * side <= 0 || value === filler));
}
