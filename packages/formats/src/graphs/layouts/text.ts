import type { Source } from "../../input/source.js";
import type { GraphOptions } from "../graph-file.js";
import { namedEnds } from "../table/header.js";
import { readTable } from "../table/read.js";
import { type Row, sampleOf } from "../table/sample.js";
import { adjacencyLayout } from "./adjacency.js";
import type { Layouts } from "./choose.js";
import { gridsOf } from "./grids.js";
import { firstLines } from "./listing.js";
import { matrixLayout } from "./matrix.js";
import { pairsLayout } from "./pairs.js";
import { typedEdgesLayout } from "./typed-edges.js";

export function textLayouts(source: Source, options: GraphOptions): Layouts {
  const sample = sampleOf(source);
  const lines = firstLines(source);
  const pairs = pairsLayout(lines);
  const matrix = matrixLayout(gridsOf(source, sample.separator), options);
  const isTable = !options.format && options.noEdge === undefined && sample.rows.slice(0, 10).some(isHeaderOfEdges);
  return {
    at: sample.rows[0]?.at ?? 0,
    others: isTable
      ? [pairs]
      : [matrix, pairs, typedEdgesLayout(lines), adjacencyLayout(source, lines, sample.separator)],
    edges: { name: "edge-list", read: (builder) => readTable(sample, builder) },
    edgesFormat: "edge-list",
  };
}

/** `u,v,w` and `node1,node2,node3` may head a matrix as well, and "from A to B" is a title. */
function isHeaderOfEdges({ cells }: Row): boolean {
  const ends = namedEnds(cells);
  if (cells.length > 2 && cells.includes("weight")) return true;
  if (!ends || Math.abs(ends[0] - ends[1]) > 1) return false;
  return cells.some((cell) => /^(?:source|from|src|origin|weight)/i.test(cell));
}
