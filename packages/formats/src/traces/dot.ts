import { type Run, treeEdges } from "ringleader/core";
import { edgesOf } from "ringleader/internal/core";
import { dotString, dotWeightName } from "../graphviz.js";
import { inChunks } from "./text.js";

const LEADER = ' [shape="doublecircle", style="filled", fillcolor="gold"]';
const IN_TREE = ['color="firebrick"', 'penwidth="3"'];

/** A run's network as DOT, in pieces, with its leaders and the edges of its tree marked. */
export function toDot(run: Run): Iterable<string> {
  return inChunks(linesOf(run));
}

function* linesOf({ algorithm, leaders, tree, outcome }: Run): Generator<string> {
  const { network } = outcome;
  const name = (process: number): string => dotString(network.name(process));
  const key = (one: number, other: number): number => Math.min(one, other) * network.n + Math.max(one, other);
  const elected = new Set(leaders);
  const marked = new Set(tree && treeEdges(outcome).map(({ from, to }) => key(from, to)));
  yield `graph ${dotString(algorithm)} {`;
  yield "  // A run from Ringleader";
  if (network.kind === "ring") yield '  layout="circo";\n  edge [dir="forward"];';
  for (let process = 0; process < network.n; process++) {
    yield `  ${name(process)}${elected.has(network.ids[process]) ? LEADER : ""};`;
  }
  let weighted = false;
  for (const { weight } of edgesOf(network)) weighted ||= weight !== 1;
  const weightName = dotWeightName(edgesOf(network));
  for (const { process: from, neighbour: to, weight } of edgesOf(network)) {
    const attributes = weighted ? [`${weightName}="${weight}"`, `label="${weight}"`] : [];
    if (marked.delete(key(from, to))) attributes.push(...IN_TREE);
    yield `  ${name(from)} -- ${name(to)}${attributes.length > 0 ? ` [${attributes.join(", ")}]` : ""};`;
  }
  yield "}";
}
