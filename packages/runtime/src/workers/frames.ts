import { fileURLToPath } from "node:url";

export interface Frame {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** The built package: `packages/`, two levels above this bundle. */
const PACKAGES = fileURLToPath(new URL("../../", import.meta.url));

export function isOurs(file: string): boolean {
  return file.startsWith(PACKAGES) && /^\w+[\\/]dist[\\/]/.test(file.slice(PACKAGES.length));
}

/** The calls in a stack trace that name a file, innermost first. Generated code, which names none, is left out. */
export function framesOf(stack: string): Frame[] {
  return stack.split("\n").flatMap((text) => {
    const [, place, line, column] = /^\s+at (?:async )?(?:[^(]* \()?(.+):(\d+):(\d+)\)?$/.exec(text) ?? [];
    if (!place || /^(eval at |<anonymous>)/.test(place)) return [];
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    return { file, line: Number(line), column: Number(column) };
  });
}
