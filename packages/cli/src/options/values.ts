// Values as people type them.
import { demand } from "ringleader/internal/core";
import { splitList } from "../shell/lists.js";

/** Reads `1000`, `1,000`, `1_000` or `1e3`. */
export function parseWhole(option: string, text: string, least = 1): number {
  const plain = text.trim().replace(/^\d{1,3}([,_]\d{3})+$/, (digits) => digits.replace(/[,_]/g, ""));
  const value = /^\d+(\.\d+(?=e))?(e\d+)?$/.test(plain) ? Number(plain) : Number.NaN;
  demand(
    Number.isSafeInteger(value) && value >= least,
    `${option} takes a whole number of at least ${least}, not "${text}".`,
  );
  return value;
}

/** `parseWhole` as an option's parser. */
export function wholeNumber(option: string, least = 1): (text: string) => number {
  return (text) => parseWhole(option, text, least);
}

/** The parser of an option that may be given several times. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** Processes, parted by commas. Spaces part ids too, but not the words of a name. */
export function parseProcesses(text: string): string[] {
  const names = /^[-\d\s,]*$/.test(text) ? splitList(text) : text.split(",").map((name) => name.trim());
  return names.filter((name) => name !== "");
}
