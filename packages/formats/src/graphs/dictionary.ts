// The attributes of an edge as a Python dictionary.
import type { GraphBuilder } from "./builder.js";

/** One entry of a Python dictionary, whose value may be wrapped as in `np.float64(0.5)`. */
const ENTRY = /['"]([^'"]*)['"]:\s*(?:'([^']*)'|"([^"]*)"|[a-z][\w.]*\(([^(),]*)\)|([^,}]*))/g;

/** Where the attributes start in NetworkX's `1 2 {'weight': 3}`, or -1. */
export function dictionaryStart(line: string): number {
  return line.trimEnd().endsWith("}") ? line.search(/[\s,;|]\{(?:['"]|\}\s*$)/) : -1;
}

/** Gives the latest edge the attributes in a Python dictionary, as NetworkX prints them. */
export function readDictionary(text: string, at: number, builder: GraphBuilder): void {
  for (const [, name, ...forms] of text.matchAll(ENTRY)) builder.attribute(name, forms.join(""), at);
}
