import { InputError } from "ringleader/core";
import { quoted, Source } from "../input/source.js";
import { GraphBuilder } from "./builder.js";
import type { GraphFile } from "./graph-file.js";

const EDGE = /^([^-–:>]+)(->|--?|–)([^-–:>]+)(?::([^: ]+))?$/;

/** A graph from edges as typed on a command line: `1-2:5,2-3:7` or `a-b b-c:-0.5`. */
export function parseEdges(text: string): GraphFile {
  const source = new Source(text, "the edges");
  const builder = new GraphBuilder(source, {});
  for (const { 0: item, index: at } of source.text.matchAll(/[^,;\n]+/g)) {
    for (const edge of edgesIn(item)) {
      const [, from, link, to, weight] = EDGE.exec(edge) ?? refuse(edge);
      builder.edge(builder.nodes.add(from, at), builder.nodes.add(to, at), link === "->", at);
      if (weight !== undefined) builder.attribute("weight", weight, at);
    }
  }
  return builder.finish("edge-list");
}

/** Spaces part edges, as in `1-2 2-3`, or the words of a name, as in `New York-Boston`. */
function edgesIn(item: string): string[] {
  const tight = item
    .replace(/\s+/g, " ")
    .trim()
    .replace(/ ?([-–:>]) ?/g, "$1");
  if (tight === "") return [];
  // The 5 of `1-2 5` is a weight without its colon, not part of a name.
  const isName = EDGE.test(tight) && !/^[^ -]+-[^ ]+ [\d.]+$/.test(tight);
  return isName ? [tight] : tight.split(" ");
}

function refuse(edge: string): never {
  throw new InputError(`${quoted(edge)} is not an edge: write FROM-TO or FROM-TO:WEIGHT, as in 1-2:5,2-3:0.5.`);
}
