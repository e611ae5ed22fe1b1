// Tables that would pass for a list of edges, and give a wrong graph.
import type { Source } from "../../input/source.js";
import { isNumeric } from "../numbers.js";
import { endColumns } from "./header.js";
import type { Layout } from "./layout.js";

const WHOLE = /^[+-]?\d+$/;
/** Seconds or milliseconds since 1970. */
const TIMESTAMP = /^[1-9](?:\d{8,9}|\d{11,12})(?:\.\d+)?$/;
const NAME_THE_COLUMNS = 'put a header such as "source,target,weight,time" above the edges';

export function checkIsEdgeList(source: Source, { header, body }: Layout): void {
  if (header && /^id,(?:label|name)$/i.test(header.slice(0, 2).join()) && endColumns(header, body)[0] <= 1) {
    source.fail(0, "this is a table of nodes, but the table of edges is needed");
  }
  if (header && endColumns(header, body).some((column) => /^weight$/i.test(header[column]))) {
    source.fail(body[0]?.at ?? 0, "an edge needs two nodes, but the table has one column besides the weights");
  }
  const size = body.length;
  const isLabelled = header && size > 1 && body.every(({ cells }, row) => cells[0] === header.at(row - size));
  const isSquare = body.every(({ cells }) => cells.length >= size && cells.every(isNumeric));
  const isSymmetric = (): boolean =>
    body.every(({ cells }, row) => body.every((other, at) => other.cells[row] === cells[at]));
  const isBare = size > 2 && isSquare && body.every(({ cells }, row) => Number(cells[row]) === 0);
  if (isLabelled || (isBare && (size > 3 || isSymmetric()))) {
    source.fail(body[0].at, "this is an adjacency matrix, but a table needs one edge on each row");
  }
}

/** With no header, a fourth column may be the decimals of the third, or the weight that follows a row number. */
export function checkFourthColumn(source: Source, { body }: Layout, hasDecimalsInDoubt: boolean): void {
  const wide = body.filter(({ cells }) => cells.length > 3 && cells[0] !== "");
  if (wide.every(({ cells }) => TIMESTAMP.test(cells[3]))) return;
  const [{ at, cells: first }] = wide;
  if (hasDecimalsInDoubt && wide.every(({ cells }) => WHOLE.test(cells[2]) && /^\d+$/.test(cells[3]))) {
    const fix = `write ${first[2]}.${first[3]}, or ${NAME_THE_COLUMNS}`;
    source.fail(at, `"${first[2]},${first[3]}" may be one weight or two columns: ${fix}`);
  }
  const start = Number(first[0]);
  const isCounted = start <= 1 && body.length > 3 && body.every(({ cells }, row) => cells[0] === String(start + row));
  const thirdIsLikeSecond = wide.every(({ cells }) => WHOLE.test(cells[2]) === WHOLE.test(cells[1]));
  if (isCounted && thirdIsLikeSecond) {
    source.fail(at, `the first column may hold nodes or the numbers of the rows: ${NAME_THE_COLUMNS}`);
  }
}
