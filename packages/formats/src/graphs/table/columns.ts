// Tables whose columns would pass for those of an edge list, and give a wrong graph.
import { quoted } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { areDistinct, patternOf } from "../names.js";
import type { Opening } from "./opening.js";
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

/** Nodes listed one to a line among the titles, where one has no edge, or in one row under their count. */
export function checkNoBareNodes(rows: readonly Row[], { body, counts }: Opening, builder: GraphBuilder): void {
  const isNode = (name: string): boolean => builder.nodes.has(name);
  const titles = rows.slice(0, rows.length - body.length).filter(({ cells }) => cells.length === 1);
  const start = titles.findIndex(({ cells }) => isNode(cells[0]));
  const listed = start < 0 ? [] : titles.slice(start);
  const lone = listed.find(({ cells }) => !isNode(cells[0]));
  if (lone && listed.length > 2) builder.doubt(lone.at, `${quoted(lone.text)} may be a title or a node with no edge`);
  const [first] = body;
  if (counts.length !== 1 || counts[0].value !== 3 || new Set(first?.cells.filter(isNode)).size !== 3) return;
  const isRepeated = body
    .slice(1)
    .some(({ cells }) => first.cells.slice(0, 2).every((end) => cells.slice(0, 2).includes(end)));
  if (isRepeated) builder.doubt(first.at, `${quoted(first.text)} may be an edge or the list of nodes`);
}

/** Rows that give each node a host or a label, above edges that join only those nodes. */
export function checkNoNodeList(body: readonly Row[], builder: GraphBuilder): void {
  const firsts = body.map(({ cells }) => cells[0]);
  const length = firsts.findIndex((name, row) => firsts.indexOf(name) < row);
  const [nodes, details] = [0, 1].map((side) =>
    body.slice(0, Math.max(0, length)).map(({ cells }) => cells[side] ?? ""),
  );
  const edges = body.slice(length);
  if (length < 2 || !edges.every(({ cells }) => nodes.includes(cells[0]) && nodes.includes(cells[1]))) return;
  const isOtherWidth = body.slice(0, length).every(({ cells }) => cells.length !== edges[0].cells.length);
  const patterns = nodes.map(patternOf);
  const isUnlike = (detail: string): boolean =>
    isOtherWidth ? !nodes.includes(detail) : !patterns.includes(patternOf(detail));
  // A name that repeats is a hub, unless it is that of a host.
  if (details.every(isUnlike) && (areDistinct(details) || /localhost|\w\.\w+\./.test(details[0]))) {
    builder.doubt(body[0].at, `${quoted(body[0].text)} may be an edge or start a list of nodes: keep only the edges`);
  }
}
