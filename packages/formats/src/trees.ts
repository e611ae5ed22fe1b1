import type { Network, TreeEdge } from "ringleader/core";
import { csvCell } from "./csv.js";
import { isMissing } from "./graphs/numbers.js";
import { dotString, dotWeightName } from "./graphviz.js";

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
