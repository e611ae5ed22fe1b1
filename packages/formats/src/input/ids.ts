import { InputError, LIMITS } from "ringleader/core";
import { CLOSING_COMMENT, Lines } from "./lines.js";
import { decode, quoted, readBytes, Source } from "./source.js";

/** Ring ids from one row, with commas or spaces between them, or from one column under any titles. */
export function parseIds(text: string): ArrayLike<number> {
  // One line is a list as typed after --ids, where nobody puts a count first.
  const mayHaveCount = /[\r\n]/.test(text);
  return plainIds(Buffer.from(text), mayHaveCount) ?? idsAsTyped(new Source(text, "the ids"), mayHaveCount);
}

/** As `parseIds`, from a file. */
export async function readIds(path: string): Promise<ArrayLike<number>> {
  const bytes = await readBytes(path);
  return plainIds(bytes, true) ?? idsAsTyped(await decode(bytes, path), true);
}

const LF = 10;
const CR = 13;
const COMMA = 44;
const ZERO = 48;

/** The quick way, for a clean column or row of digits under at most a plain header. */
function plainIds(bytes: Buffer, mayHaveCount: boolean): Float64Array | undefined {
  const start = /^(?:[a-z][a-z_ ]*[\r\n])?/i.exec(bytes.toString("latin1", 0, 40))?.[0].length ?? 0;
  const isRow = bytes.includes(COMMA);
  const ids = new Float64Array(Math.min(Math.ceil(bytes.length / 2), LIMITS.processes));
  let count = 0;
  for (let at = start, end = bytes.length; at < end; at++) {
    const first = at;
    let id = 0;
    for (; at < end && bytes[at] >= ZERO && bytes[at] < ZERO + 10; at++) id = id * 10 + (bytes[at] - ZERO);
    if (at - first > 15 || (at - first > 1 && bytes[first] === ZERO) || count === ids.length) return undefined;
    if (at > first) ids[count++] = id;
    if (at === end) break;
    const isLineEnd = bytes[at] === LF || bytes[at] === CR;
    if (isLineEnd ? isRow && (at < end - 2 || bytes[end - 1] > CR) : bytes[at] !== COMMA) return undefined;
  }
  const found = ids.subarray(0, count);
  return count === 0 || (mayHaveCount && firstMayBeCount(found)) ? undefined : found;
}

/** Whether the first number counts the others. Any arrangement of 1 to n is ids all the same. */
function firstMayBeCount(ids: Float64Array | readonly number[]): boolean {
  if (ids.length < 2 || ids[0] !== ids.length - 1) return false;
  return Float64Array.from(ids)
    .sort()
    .some((id, at) => id !== at + 1);
}

const BETWEEN_IDS = /[\s,;|"'[\]]+/;
/** `1 203`, `1,203` or `1'203`, alone or in quotation marks. */
const GROUPED_ID = /^[\s"[]*-?[1-9]\d{0,2}(?:[,'\p{Zs}]\d{3})+[\s"\]]*$/u;
/** A title that says that ids follow, unlike `n` and `Number of ids`. */
const ID_TITLE =
  /^(?!.*(?:\bn\b|count|number of|many|size|first)).*(?:(?<![a-z])[up]?|process|node)id(?:s|entifiers?)?\b/i;

interface Row {
  readonly text: string;
  readonly values: readonly string[];
  fail(cause: string): never;
}

function idsAsTyped(source: Source, mayHaveCount: boolean): number[] {
  const rows = rowsOf(source);
  const title = rows.next().value;
  if (!title) throw new InputError(`There is no id in ${source.name}.`);
  let first: Row | undefined = title;
  let heading = "";
  for (; first && isTitle(first.values); first = rows.next().value) heading = first.text;
  if (!first) return title.fail(`the id ${quoted(title.values.find(isWord) ?? title.text)} is not an integer`);
  const ids = idsFrom(first, rows);
  if (mayHaveCount && !ID_TITLE.test(heading) && !first.text.startsWith("[") && firstMayBeCount(ids)) {
    first.fail(
      `${ids[0]} may be an id or the count of the others: remove a count, or put the title "id" above the ids`,
    );
  }
  return ids;
}

/** One row, one column, or one row under its count. */
function idsFrom(first: Row, rows: Generator<Row, undefined>): number[] {
  const second = rows.next().value;
  if (!second) return idsInRow(first);
  const ids = [onlyIdOf(first)];
  if (ids[0] > 1 && second.values.length === ids[0] && !GROUPED_ID.test(second.text) && rows.next().done) {
    return idsInRow(second);
  }
  ids.push(onlyIdOf(second));
  for (const row of rows) checkCount(ids.push(onlyIdOf(row)));
  return ids;
}

function idsInRow(row: Row): number[] {
  checkCount(row.values.length);
  checkGrouping(row);
  return row.values.map((value) => integerOf(value, row));
}

function* rowsOf(source: Source): Generator<Row, undefined> {
  for (const line = new Lines(source); line.next();) {
    const { at } = line;
    const text = line.text.replace(CLOSING_COMMENT, "").trim();
    const values = text.split(BETWEEN_IDS, LIMITS.processes + 2).filter((value) => value !== "");
    if (values.length > 0) yield { text, values, fail: (cause) => source.fail(at, cause) };
  }
}

function checkCount(count: number): void {
  if (count > LIMITS.processes) throw new InputError(`There are more ids than the limit of ${LIMITS.processes}.`);
}

function onlyIdOf(row: Row): number {
  if (row.values.length === 1) return integerOf(row.values[0], row);
  const fix = "keep the ids in one column or one row, with no thousands separators";
  return row.fail(`${quoted(row.text)} is not one integer: ${fix}`);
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

/** Refuses `1,000,2,000`, `1,250 2,500` and `1 203;17`, which may well have thousands separators. */
function checkGrouping({ text: row, fail }: Row): void {
  const padded = /^\D*0\d/.test(row) ? null : /(?<![\d.])[1-9]\d{0,2}[,\s']0\d\d(?!\d)/.exec(row);
  const mixed =
    /[\s;|"]/.test(row) && !/\d,(?!\d{3}\b)\d/.test(row) ? /(?<![\d.])[1-9]\d{0,2},\d{3}\b/.exec(row) : null;
  const cells = /[,;|\t"]/.test(row) ? row.split(/[,;|\t"]/) : row.split(" ");
  const grouped = (padded ?? mixed)?.[0] ?? cells.find((cell) => GROUPED_ID.test(cell));
  if (grouped) fail(`${quoted(grouped.trim())} may be one id or two: write ids with no thousands separators`);
  const decimal = /[;"]/.test(row) ? /(?:^|[;"])\s?(-?\d+,\d+)(?=[;"]|$)/.exec(row) : null;
  if (decimal && decimal[1].length + 2 < row.length) fail(`the id ${quoted(decimal[1])} is not an integer`);
}

function integerOf(value: string, { fail }: Row): number {
  if (/^\d{1,15}$/.test(value)) return Number(value);
  const written = value.replace("−", "-");
  const parts = /^[+-]?\d+(?:\.(\d*))?(?:e\+?(\d+))?$/i.exec(written);
  const id = Number(written);
  if (/^-?[1-9]\d{0,2}(\.\d{3})+$/.test(written)) {
    fail(`the id ${quoted(value)} is a decimal or has thousands separators: write it in plain digits`);
  }
  const [, decimals = "", exponent = "0"] = parts ?? [];
  if (!parts || /[1-9]/.test(decimals.slice(Number(exponent)))) fail(`the id ${quoted(value)} is not an integer`);
  if (mayHaveLostDigits(written)) fail(`the id ${quoted(value)} may have lost digits: write it in full`);
  if (!Number.isSafeInteger(id)) fail(`the id ${quoted(value)} is too large to be exact: keep below 2^53`);
  return id;
}

/** A spreadsheet shows 123456789012 as 1.23457E+11, and saves what it shows. */
export function mayHaveLostDigits(id: string): boolean {
  const parts = /^[+-]?\d+[.,](\d+)e\+?(\d+)$/i.exec(id);
  return parts !== null && parts[1].length < Number(parts[2]);
}
