// Pajek: the nodes 1 to n with their labels, and then sections of edges.
import { Lines, SPACES } from "../input/lines.js";
import { quoted, type Source } from "../input/source.js";
import { type GraphBuilder, SECOND_GRAPH } from "./builder.js";
import { addEdge, countOf } from "./numbered.js";

const SECTION = /^\*(network|vertices|edges|arcs|edgeslist|arcslist|matrix)$/i;

export function readPajek(source: Source, builder: GraphBuilder): void {
  const { nodes } = builder;
  let section = "";
  let matrixCells = 0;
  const line: Lines = new Lines(source);
  const checkMatrixIsWhole = (): void => {
    if (section !== "matrix" || matrixCells === nodes.count ** 2) return;
    line.fail(`the matrix has ${matrixCells} cells, but ${nodes.count} nodes need ${nodes.count ** 2}`);
  };
  while (line.next()) {
    if (/^\s*[%#]/.test(line.text)) continue;
    const cells = line.cells(SPACES);
    if (cells[0]?.startsWith("*")) {
      checkMatrixIsWhole();
      matrixCells = 0;
      section = SECTION.exec(cells[0])?.[1].toLowerCase() ?? line.fail(`the section ${quoted(cells[0])} is not read`);
      if (nodes.count > 0 && /^(?:network|vertices)$/.test(section)) line.fail(SECOND_GRAPH);
      if (section === "vertices") nodes.addNumbered(1, countOf(cells[1], line), line.at);
    } else if (nodes.count === 0) {
      line.fail('a line such as "*Vertices 5" must come first');
    } else if (section === "vertices") {
      const id = countOf(cells[0], line);
      if (id < 1 || id > nodes.count) line.fail(`the node ${id} is not among the nodes 1 to ${nodes.count}`);
      nodes.label(id - 1, cells[1] ?? "");
    } else if (section === "matrix") {
      for (const cell of cells) {
        const place = matrixCells++;
        if (Number(cell) === 0) continue;
        addEdge(builder, [`${Math.floor(place / nodes.count) + 1}`, `${(place % nodes.count) + 1}`], true, line);
        builder.attribute("weight", cell, line.at);
      }
    } else if (section.endsWith("list")) {
      for (const cell of cells.slice(1)) addEdge(builder, [cells[0], cell], section === "arcslist", line);
    } else {
      addEdge(builder, cells, section === "arcs", line);
      // Drawing parameters, as in `c Blue`, may follow the weight or stand in its place.
      const isParameter = cells.length > 3 && /^[a-z]/i.test(cells[2]);
      if (cells.length > 2 && !isParameter) builder.attribute("weight", cells[2], line.at);
    }
  }
  checkMatrixIsWhole();
}
