import { Lines, SPACES } from "../../input/lines.js";
import type { Source } from "../../input/source.js";
import { canonicalInteger } from "../nodes.js";
import type { Layout } from "./layout.js";
import { isComment, type Row } from "./sample.js";

/** The counts that open a file in Sedgewick's format, on two lines or on one. */
export interface Counts {
  readonly nodes: number;
  readonly edges: number | undefined;
  readonly at: number;
  /** Whether they fill the first row of the body. */
  readonly inBody: boolean;
}

export function countsOf(source: Source, { header, counts, body }: Layout, separator: string): Counts | undefined {
  if (counts.length > 2) source.fail(counts[2].at, "an edge needs two nodes, but this line has one");
  if (counts.length > 0) {
    const [nodes, edges] = counts.map(({ cells }) => Number(cells.at(-1)));
    return { nodes, edges, at: counts[counts.length - 1].at, inBody: false };
  }
  return header || separator !== SPACES ? undefined : countsOnOneLine(source, body);
}

/** `8 16` holds counts, and is no edge, where the rest of the file bears them out. */
function countsOnOneLine(source: Source, [first, ...rest]: readonly Row[]): Counts | undefined {
  if (first?.cells.length !== 2 || rest.length === 0) return undefined;
  const [nodes = -1, edges = -1] = first.cells.map(canonicalInteger);
  const isWithin = (cell: string): boolean => /^\d+$/.test(cell) && Number(cell) <= nodes;
  if (!rest.every(({ cells }) => cells.slice(0, 2).every(isWithin))) return undefined;
  const isNarrower = rest.every(({ cells }) => cells.length > 2);
  let listed = -1;
  for (const line = new Lines(source, first.at); line.next(); ) if (!isComment(line.text)) listed++;
  if (listed !== edges && !(isNarrower && edges > nodes)) return undefined;
  if (!isNarrower && edges <= nodes) {
    const fix = 'put counts on a line each, or the row "source target" above the edges';
    source.fail(first.at, `"${nodes} ${edges}" may be an edge or the counts of nodes and edges: ${fix}`);
  }
  return { nodes, edges, at: first.at, inBody: true };
}
