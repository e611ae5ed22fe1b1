import type { Network, TreeEdge } from "ringleader/core";
import { isMissing } from "./graphs/numbers.js";
import { guardFormula } from "./input/formulas.js";

/** Graphviz multiplies the weights and adds them up in 32 bits, and gives up where they overflow. */
const LARGEST_LAYOUT_TOTAL = 1e8;

/** Graphviz lays a graph out by `weight` and ignores `Weight`, while `readGraph` takes either. */
export function dotWeightName(edges: Iterable<{ readonly weight: number }>): string {
  let total = 0;
  for (const { weight } of edges) total += Math.abs(weight);
  return total > LARGEST_LAYOUT_TOTAL ? "Weight" : "weight";
}

/** A tree or forest as DOT, with every process under its name. */
export function treeToDot(network: Network, edges: readonly TreeEdge[]): string {
  const names = Array.from({ length: network.n }, (_, process) => dotString(network.name(process)));
  const nodeLines = names.map((name) => `  ${name};\n`);
  const weightName = dotWeightName(edges);
  const edgeLines = edges.map(
    ({ from, to, weight }) => `  ${names[from]} -- ${names[to]} [${weightName}="${weight}", label="${weight}"];\n`,
  );
  return `graph tree {\n  // A tree from Ringleader\n${nodeLines.join("")}${edgeLines.join("")}}\n`;
}

/** The edges of a tree or forest as CSV, with the columns `source`, `target` and `weight`. */
export function treeToCsv(network: Network, edges: readonly TreeEdge[]): string {
  const cell = (process: number): string => {
    const text = csvCell(network.name(process));
    // A bare NA would read back as a missing node.
    return isMissing(text) ? `"${text}"` : text;
  };
  const rows = edges.map(({ from, to, weight }) => `${cell(from)},${cell(to)},${weight}\n`);
  // CSV has no comments. These quotes change nothing for a reader, and tell the file from a user's list of edges.
  return `source,target,"weight"\n${rows.join("")}`;
}

export function dotString(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** Text as a CSV cell that a spreadsheet keeps as text. */
export function csvCell(text: string): string {
  return /^-?\d+$|^[\p{L}\d_]+$/u.test(text) ? text : `"${guardFormula(text).replaceAll('"', '""')}"`;
}
