import { InputError } from "ringleader/core";
import { messageOf, showInputs } from "ringleader/internal/core";
import { CLOSING_COMMENT, Lines } from "./lines.js";
import { decode, quoted, readBytes, Source } from "./source.js";

/** Processes' inputs, each one of `values`: from one row, from one column under any title, or from a list in JSON. */
export function parseInputs(text: string, values: readonly unknown[]): unknown[] {
  return inputsIn(new Source(text, "the inputs"), values);
}

/** As `parseInputs`, from a file. */
export async function readInputs(path: string, values: readonly unknown[]): Promise<unknown[]> {
  return inputsIn(await decode(await readBytes(path), path), values);
}

interface Row {
  readonly at: number;
  readonly cells: readonly string[];
}

function inputsIn(source: Source, values: readonly unknown[]): unknown[] {
  const areObjects = values.some((value) => typeof value === "object" && value !== null);
  if (areObjects) return listInJson(source);
  const spelt = new Map(values.map((value) => [String(value), value]));
  const rows = rowsOf(source, [...spelt.keys()]);
  const meaningOf = (cell: string): unknown[] => {
    if (spelt.has(cell)) return [spelt.get(cell)];
    const isAlike = (value: unknown): boolean =>
      typeof value === "number"
        ? Number(cell.replace("−", "-")) === value
        : String(value).localeCompare(cell, "en", { sensitivity: "accent" }) === 0;
    return values.filter(isAlike);
  };
  const isTitle = ({ cells }: Row): boolean =>
    cells.every((cell) => /\p{L}/u.test(cell) && meaningOf(cell).length === 0);
  const listed = rows.length > 1 && isTitle(rows[0]) ? rows.slice(1) : rows;
  const wide = listed.length > 1 ? listed.find(({ cells }) => cells.length > 1) : undefined;
  if (wide)
    source.fail(
      wide.at,
      "there is more than one value, so keep the inputs alone in one column or one row, in order of id",
    );
  return listed.flatMap(({ at, cells }) =>
    cells.map((cell) => {
      const meant = meaningOf(cell);
      if (meant.length === 1) return meant[0];
      const cause = `${quoted(cell)} is not one of the algorithm's inputs, which are ${showInputs(values)}`;
      if (rows.length > 1) source.fail(at, cause);
      throw new InputError(`${cause}.`);
    }),
  );
}

function rowsOf(source: Source, spellings: readonly string[]): Row[] {
  const marks = [...",;\t[] \u00a0"].filter((mark) => spellings.every((spelling) => !spelling.includes(mark)));
  const separators = new RegExp(`[${marks.map((mark) => `\\${mark}`).join("")}]`);
  const rows: Row[] = [];
  for (const line = new Lines(source); line.next();) {
    const text = spellings.some((spelling) => spelling.includes("#"))
      ? line.text
      : line.text.replace(CLOSING_COMMENT, "");
    const cells = text.split(separators).map((cell) => cell.trim().replace(/^["'“‘](.*)["'”’]$/, "$1"));
    if (cells.some(Boolean)) rows.push({ at: line.at, cells: cells.filter(Boolean) });
  }
  return rows;
}

function listInJson({ text, name }: Source): unknown[] {
  try {
    const list: unknown = JSON.parse(text);
    if (Array.isArray(list)) return list;
    throw new Error("it is no list");
  } catch (error) {
    throw new InputError(
      `Cannot read ${name}: inputs that are lists or objects go in a list in JSON, but ${messageOf(error)}.`,
    );
  }
}
