import { showCount } from "ringleader/internal";
import { printable } from "../shell/output.js";

export type Cell = string | number;

/** The lines of a table, whose first row is usually its heading. Columns that hold numbers are aligned right. */
export function table(rows: readonly (readonly Cell[])[]): string[] {
  const texts = rows.map((row) => row.map((cell) => (typeof cell === "number" ? showCount(cell) : printable(cell))));
  const columns = (rows[0] ?? []).map((_, column) => ({
    width: texts.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
    numeric: rows.some((row) => typeof row[column] === "number"),
  }));
  return texts.map((row) =>
    columns
      .map(({ width, numeric }, column) => (row[column] ?? "")[numeric ? "padStart" : "padEnd"](width))
      .join("  ")
      .trimEnd(),
  );
}

/** A label with its lines. One that has none is left out. */
export type Field = readonly [label: string, lines: string | readonly string[] | undefined];

/** Indented lines, with the labels in a column of their own. */
export function fields(all: readonly Field[]): string[] {
  return table(
    all.flatMap(([label, lines = []]) => [lines].flat().map((line, at) => ["", at === 0 ? label : "", line])),
  );
}
