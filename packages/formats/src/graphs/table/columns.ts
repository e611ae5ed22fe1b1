// Tables whose columns would pass for those of an edge list, and give a wrong graph.
import type { GraphBuilder } from "../builder.js";
import type { Row } from "./sample.js";

const WHOLE = /^[+-]?\d+$/;
/** Seconds or milliseconds since 1970. */
const TIMESTAMP = /^[1-9](?:\d{8,9}|\d{11,12})(?:\.\d+)?$/;
const NAME_THE_COLUMNS = 'put a header such as "source,target,weight,time" above the edges';

export function checkEndColumns(names: readonly string[], at: number, { source }: GraphBuilder): void {
  if (/^id,(?:label|name)$/i.test(names.join())) source.fail(0, "this is a table of nodes, but edges are needed");
  if (names.some((name) => /^weight$/i.test(name))) {
    source.fail(at, "an edge needs two nodes, but the table has one column besides the weights");
  }
}

/** With no header, a fourth column may be the decimals of the third, or the weight that follows a row number. */
export function checkFourthColumn(body: readonly Row[], separator: string, { source, options }: GraphBuilder): void {
  const wide = body.filter(({ cells }) => cells.length > 3 && cells[0] !== "");
  if (wide.every(({ cells }) => TIMESTAMP.test(cells[3]))) return;
  const [{ at, cells: first }] = wide;
  const mayHaveDecimals = separator === "," && options.weight === undefined;
  if (mayHaveDecimals && wide.every(({ cells }) => WHOLE.test(cells[2]) && /^\d+$/.test(cells[3]))) {
    const fix = `write ${first[2]}.${first[3]}, or ${NAME_THE_COLUMNS}`;
    source.fail(at, `"${first[2]},${first[3]}" may be one weight or two columns: ${fix}`);
  }
  const start = Number(first[0]);
  const isCounted = start <= 1 && body.length > 3 && body.every(({ cells }, row) => cells[0] === String(start + row));
  if (isCounted && wide.every(({ cells }) => WHOLE.test(cells[2]) === WHOLE.test(cells[1]))) {
    source.fail(at, `the first column may hold nodes or the numbers of the rows: ${NAME_THE_COLUMNS}`);
  }
}
