import { quoted } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { areDistinct, patternOf } from "../names.js";
import type { Opening } from "./opening.js";
import type { Row } from "./sample.js";

/** Doubts a table that has been read, where its first rows may list the nodes. */
export function checkNoNodeList(rows: readonly Row[], { body, counts }: Opening, builder: GraphBuilder): void {
  const isNode = (name: string): boolean => builder.nodes.has(name);
  // One to a line, they pass for titles, and a node with no edge would be lost.
  const titles = rows.slice(0, rows.length - body.length).filter(({ cells }) => cells.length === 1);
  const lone = titles.find(({ cells }, row) => !isNode(cells[0]) && row > 1 && isNode(titles[row - 1].cells[0]));
  if (lone) builder.doubt(lone.at, `${quoted(lone.text)} may be a title or a node with no edge`);
  // Three in a row, under their count, pass for an edge.
  const [first, ...rest] = body.map(({ cells }) => cells);
  const isTriple = counts.length === 1 && counts[0].value === 3 && new Set(first?.filter(isNode)).size === 3;
  if ((isTriple && rest.some(([from, to]) => from === first[0] && to === first[1])) || startsWithHosts(body)) {
    builder.doubt(body[0].at, `${quoted(body[0].text)} may be an edge or start a list of nodes: keep only the edges`);
  }
}

/** Rows that give each node a host or a label, above edges that join only those nodes. */
function startsWithHosts(body: readonly Row[]): boolean {
  const firsts = body.map(({ cells }) => cells[0]);
  const length = firsts.findIndex((name, row) => firsts.indexOf(name) < row);
  const [nodes, hosts, edges] = [firsts.slice(0, length), body.slice(0, length), body.slice(length)];
  if (length < 2 || !edges.every(({ cells }) => nodes.includes(cells[0]) && nodes.includes(cells[1]))) return false;
  const details = hosts.map(({ cells }) => cells[1] ?? "");
  const keyOf = hosts.every(({ cells }) => cells.length !== edges[0].cells.length) ? String : patternOf;
  const keys = new Set(nodes.map((node) => keyOf(node)));
  // A name that repeats is a hub, unless it is that of a host.
  const mayBeHosts = areDistinct(details) || /localhost|\w\.\w+\./.test(details[0]);
  return mayBeHosts && !details.some((detail) => keys.has(keyOf(detail)));
}
