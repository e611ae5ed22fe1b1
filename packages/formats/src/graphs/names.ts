// How the names of nodes are written, by which nodes are told from titles and headers.
import { unguardFormula } from "../csv.js";

/** Names that look the same are the same, however their accents and spaces were typed. */
export function plainName(cell: string): string {
  return unguardFormula(/[\u00a0-\uffff]/.test(cell) ? cell.normalize().replaceAll("\u00a0", " ") : cell);
}

/** Without the spaces and quotation marks around it, as a program prints them. */
export function unquoted(name: string): string {
  return plainName(name.trim().replace(/^(['"])(.*)\1$/, "$2"));
}

export function areDistinct(names: readonly string[]): boolean {
  return new Set(names).size === names.length;
}

/** The same for `r1` and `r27`, and for `a` and `b`. */
export function seriesOf(name: string): string {
  return name.length === 1 ? "letter" : name.replace(/\d{1,9}$/, "");
}

/** `Aa0` for `Brca12`. */
export function patternOf(name: string): string {
  return name
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\p{Ll}+/gu, "a")
    .replace(/\d+/g, "0");
}
