// DIMACS and Matrix Market: a line gives the counts, and the nodes are 1 to n.
import { Lines, SPACES } from "../input/lines.js";
import { quoted, type Source } from "../input/source.js";
import type { GraphBuilder } from "./builder.js";
import { checkEdgeCount } from "./counts.js";

export function readDimacs(source: Source, builder: GraphBuilder): void {
  let problem: { at: number; edges: number } | undefined;
  for (const line: Lines = new Lines(source); line.next();) {
    // Lines that start with n, v, d or x describe nodes or the generator.
    if (/^\s*(?:[c#%]|[nvdx]\s)/.test(line.text)) continue;
    const cells = line.cells(SPACES);
    if (cells[0] === "p") {
      if (problem || cells.length < 4) line.fail('there must be one problem line, such as "p edge NODES EDGES"');
      builder.nodes.addNumbered(1, countOf(cells[2], line), line.at);
      problem = { at: line.at, edges: countOf(cells[3], line) };
      continue;
    }
    if (!problem) line.fail('the problem line, such as "p edge NODES EDGES", must come first');
    // The PACE challenges leave the letter out.
    const kind = /^\d/.test(cells[0]) ? "e" : cells.shift();
    if ((kind !== "a" && kind !== "e") || cells.length < 2) line.fail(`${quoted(line.text)} is not an arc or an edge`);
    addEdge(builder, cells, kind === "a", line);
    // An arc of a minimum-cost flow problem has two bounds and then its cost.
    if (cells.length > 2) builder.attribute("weight", cells[cells.length === 5 ? 4 : 2], line.at);
  }
  if (!problem) source.fail(0, 'there is no problem line, such as "p edge NODES EDGES"');
  // Published instances count each edge once or twice, whichever way they list them.
  const isDoubled = problem.edges === 2 * builder.edgeCount || builder.edgeCount === 2 * problem.edges;
  if (!isDoubled || /^\s*p\s+sp/.test(source.text.slice(problem.at, problem.at + 80))) {
    checkEdgeCount(source, problem.at, problem.edges, builder.edgeCount);
  }
}

export function readMatrixMarket(source: Source, builder: GraphBuilder): void {
  const banner = /^\s*%+\s*MatrixMarket(.*)/i.exec(source.text)?.[1].toLowerCase() ?? "";
  if (banner.includes("complex")) source.fail(0, "complex numbers cannot be weights");
  const isGeneral = !/symmetric|hermitian/.test(banner);
  const line: Lines = new Lines(source);
  const nextRow = (): string[] | undefined => {
    while (line.next()) if (!/^\s*[%#]/.test(line.text)) return line.cells(SPACES);
    return undefined;
  };
  const size = nextRow() ?? line.fail("the line with the size of the matrix is missing");
  const at = line.at;
  const n = countOf(size[0], line);
  if (countOf(size[1], line) !== n) line.fail(`the matrix of a graph is square, but this one is ${n} by ${size[1]}`);
  builder.nodes.addNumbered(1, n, at);
  if (banner.includes("array")) {
    const diagonalGap = banner.includes("skew") ? 1 : 0;
    for (let column = 0; column < n; column++) {
      for (let row = isGeneral ? 0 : column + diagonalGap; row < n; row++) {
        const cells = nextRow() ?? line.fail("the file ends before the matrix does");
        if (cells.length > 1) line.fail("an array has one value on each line");
        if (Number(cells[0].replace(",", ".")) === 0) continue;
        builder.edge(row, column, isGeneral, line.at);
        builder.attribute("weight", cells[0], line.at);
      }
    }
    if (nextRow()) line.fail("there are more values than the matrix holds");
    return;
  }
  const entries = countOf(size[2], line);
  for (let cells = nextRow(); cells; cells = nextRow()) {
    addEdge(builder, cells, isGeneral, line);
    if (cells.length > 2) builder.attribute("weight", cells[2], line.at);
  }
  checkEdgeCount(source, at, entries, builder.edgeCount);
}

export function countOf(text: string | undefined, line: Lines): number {
  if (text === undefined) line.fail("a number is missing");
  return /^\d+$/.test(text) ? Number(text) : line.fail(`${quoted(text)} is not a whole number`);
}

export function addEdge(builder: GraphBuilder, cells: readonly string[], directed: boolean, line: Lines): void {
  const from = countOf(cells[0], line);
  const to = countOf(cells[1], line);
  const n = builder.nodes.count;
  if (Math.min(from, to) < 1 || Math.max(from, to) > n) {
    line.fail(`the edge ${from}-${to} leaves the nodes 1 to ${n}`);
  }
  builder.edge(from - 1, to - 1, directed, line.at);
}
