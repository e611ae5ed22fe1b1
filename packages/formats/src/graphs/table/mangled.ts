import { quoted } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import { canonicalInteger } from "../nodes.js";
import { isMissing, SPREADSHEET_ERROR } from "../numbers.js";

const GROUPED_DIGITS = /^[1-9]\d{0,2}(?:[,.\s'’]\d{3})+$/;
const ERROR_CELL = new RegExp(`^${SPREADSHEET_ERROR}$`);
/** What is left of another layout that was split as a table: `(6`, `90) 5`, `A:`, `a -> b` or `1 2 5`. */
const FRAGMENT = /^[^)\]}>]*[([{<][^)\]}>([{<]*$|^[^([{<]*[)\]}>]|[^:]:$|^\d+(?:\s+[\d.]+|,\d+,[\d.]+)+$/;

/** Refuses what a spreadsheet, a data frame or another layout has put in the place of a node. */
export function checkNodeNames(builder: GraphBuilder, hasNamedEnds: boolean): void {
  const { nodes, source } = builder;
  const numberIn = (name: string): number | undefined =>
    canonicalInteger(GROUPED_DIGITS.test(name) ? name.replace(/\D/g, "") : name);
  const isName = (id: string | number): boolean =>
    typeof id === "string" && !isMissing(id) && numberIn(id.normalize("NFKC")) === undefined;
  // Among names, NA may be Namibia.
  const isNumbered = nodes.ids.some((id) => typeof id === "number") && !nodes.ids.some(isName);
  nodes.ids.forEach((name, node) => {
    if (typeof name === "number") return;
    const at = nodes.offsets[node];
    // R and saved trees quote a name, but never a missing value.
    const isBare = (): boolean => !source.text.slice(at).split("\n", 1)[0].includes(`"${name}"`);
    const id = numberIn(name.normalize("NFKC"));
    const plain = String(id ?? name.normalize("NFKC"));
    if (ERROR_CELL.test(name)) source.fail(at, `${quoted(name)} is a spreadsheet's error, not a node`);
    if (isNumbered && isMissing(name) && isBare()) {
      source.fail(at, `${quoted(name)} stands for a missing node: fill it in or remove the row`);
    }
    if (plain !== name && (nodes.has(plain) || (isNumbered && /\s/.test(name)))) {
      source.fail(at, `${quoted(name)} may be the node ${plain.slice(0, 40)}: write it so`);
    }
    if (!hasNamedEnds && id === undefined && FRAGMENT.test(name.slice(0, 200)) && isBare()) {
      builder.doubt(at, `${quoted(name)} does not look like a node`);
    }
  });
}
