import { demand, InputError, LIMITS } from "ringleader/core";
import { Lines } from "./lines.js";
import { quoted, readSource, Source } from "./source.js";

/** Ring ids from one row, with commas or spaces between them, or from one column under any titles. */
export function parseIds(text: string): ArrayLike<number> {
  return idsOf(new Source(text, "the ids"));
}

/** As `parseIds`, from a file. */
export async function readIds(path: string): Promise<ArrayLike<number>> {
  return idsOf(await readSource(path));
}

function idsOf(source: Source): ArrayLike<number> {
  return plainColumn(source.text) ?? idsAsTyped(source);
}

/** The quick way, for text that is nothing but digits and line ends. */
function plainColumn(text: string): Float64Array | undefined {
  const ids = new Float64Array(Math.ceil(text.length / 2));
  let count = 0;
  let id = -1;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) id = (id < 0 ? 0 : id * 10) + (code - 48);
    else if (code !== 10 || id > Number.MAX_SAFE_INTEGER) return undefined;
    else if (id >= 0) {
      ids[count++] = id;
      id = -1;
    }
  }
  if (id >= 0) ids[count++] = id;
  return id > Number.MAX_SAFE_INTEGER ? undefined : ids.subarray(0, count);
}

const SEPARATORS = /[\s,;|"'[\]]+/;

function idsAsTyped(source: Source): number[] {
  const ids: number[] = [];
  let title: { at: number; word: string } | undefined;
  let first: { at: number; row: string; width: number } | undefined;
  for (const line = new Lines(source); line.next(); ) {
    const row = line.text.split("#", 1)[0].trim();
    const values = row.split(SEPARATORS, LIMITS.processes + 2).filter((value) => value !== "");
    if (values.length === 0) continue;
    if (!first && isTitle(values)) {
      title ??= { at: line.at, word: values.find(isWord) ?? row };
      continue;
    }
    if (first && first.width > 1) source.fail(first.at, notOneId(first.row));
    if (first && values.length > 1) line.fail(notOneId(row));
    if (values.length > 1) checkGrouping(row, line);
    first ??= { at: line.at, row, width: values.length };
    for (const value of values) ids.push(integerOf(value, line));
    demand(ids.length <= LIMITS.processes, `There are more ids than the limit of ${LIMITS.processes}.`);
  }
  if (ids.length > 0) return ids;
  if (title) source.fail(title.at, `the id ${quoted(title.word)} is not an integer`);
  throw new InputError(`There is no id in ${source.name}.`);
}

function isWord(value: string): boolean {
  return /^[^\d]*\p{L}/u.test(value);
}

/** A line of mostly numbers is a row of ids with a slip in it, and must not be skipped. */
function isTitle(values: readonly string[]): boolean {
  if (!values.some((value) => /\d/.test(value))) return values.some(isWord) || /^[-=_*]{3}/.test(values[0]);
  const words = values.filter((value) => /\p{L}{2}/u.test(value)).length;
  const integers = values.filter((value) => /^\d+$/.test(value)).length;
  return words > integers || (/^\p{L}{2}/u.test(values[0]) && integers <= 2);
}

function notOneId(row: string): string {
  return `${quoted(row)} is not one integer: keep the ids in one column or one row, with no thousands separators`;
}

/** Refuses `1,000,2,000` and `1,250 2,500`, where the commas may well be thousands separators. */
function checkGrouping(row: string, line: Lines): void {
  const padded = /^\D*0\d/.test(row) ? null : /(?<![\d.])[1-9]\d{0,2}[,\s']0\d\d(?!\d)/.exec(row);
  const mixed = /[\s;"]/.test(row) && !/\d,(?!\d{3}\b)\d/.test(row) ? /(?<![\d.])[1-9]\d{0,2},\d{3}\b/.exec(row) : null;
  const grouped = padded ?? mixed;
  if (grouped) line.fail(`${quoted(grouped[0])} may be one id or two: write ids with no thousands separators`);
  const decimal = /[;"]/.test(row) ? /(?:^|[;"])\s?(-?\d+,\d+)(?=[;"]|$)/.exec(row) : null;
  if (decimal && decimal[1].length + 2 < row.length) line.fail(`the id ${quoted(decimal[1])} is not an integer`);
}

function integerOf(value: string, line: Lines): number {
  const written = value.replace("−", "-");
  const parts = /^[+-]?\d+(?:\.(\d*))?(?:e\+?(\d+))?$/i.exec(written);
  const id = Number(written);
  if (/^-?[1-9]\d{0,2}(\.\d{3})+$/.test(written)) {
    line.fail(`the id ${quoted(value)} is a decimal or has thousands separators: write it in plain digits`);
  }
  const [, decimals = "", exponent = "0"] = parts ?? [];
  if (!parts || /[1-9]/.test(decimals.slice(Number(exponent)))) line.fail(`the id ${quoted(value)} is not an integer`);
  // A spreadsheet shows 123456789012 as 1.23457E+11, and saves what it shows.
  if (decimals !== "" && decimals.length < Number(exponent)) {
    line.fail(`the id ${quoted(value)} may have lost digits: write it in full`);
  }
  if (!Number.isSafeInteger(id)) line.fail(`the id ${quoted(value)} is too large to be exact: keep below 2^53`);
  return id;
}
