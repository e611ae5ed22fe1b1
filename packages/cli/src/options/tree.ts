import { extname } from "node:path";
import { type Algorithm, type Outcome, treeEdges } from "ringleader";
import { demand } from "ringleader/internal";
import { type ForceFlag, saveOutput } from "../shell/files.js";

const WRITERS = { ".dot": "treeToDot", ".gv": "treeToDot", ".csv": "treeToCsv" } as const;

/** Checks `--tree` before the run, and returns what saves the tree after it. */
export function treeSaver(
  { name, problem }: Algorithm,
  path: string,
  flags: ForceFlag,
): (outcome: Outcome) => Promise<void> {
  const writer = WRITERS[extname(path).toLowerCase() as keyof typeof WRITERS];
  demand(writer, `--tree writes a .dot or a .csv file, not ${path}.`);
  demand(problem.name.endsWith("spanning tree"), `${name} builds no spanning tree, so --tree has nothing to save.`);
  return async (outcome) => {
    const formats = await import("ringleader/formats");
    await saveOutput("tree", path, formats[writer](outcome.network, treeEdges(outcome)), flags);
  };
}
