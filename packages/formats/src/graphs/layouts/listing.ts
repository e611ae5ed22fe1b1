// What the layouts with a grammar for each line share: comments, and titles and counts above the graph.
import { type Line, Lines } from "../../input/lines.js";
import { quoted, type Source } from "../../input/source.js";
import type { GraphBuilder } from "../builder.js";
import type { Count } from "../counts.js";
import { isNumeric } from "../numbers.js";
import { isComment, SAMPLE_LINES } from "../table/sample.js";

/** Enough characters to tell its layout. */
export const SAMPLE_LENGTH = 2 ** 16;

/** Trimmed, and without comments or lines of punctuation alone. */
export function* contentLines(source: Source): Generator<Line> {
  for (const line = new Lines(source); line.next();) {
    if (isComment(line.text) || !/[^\s,;|"()[\]{}]/.test(line.text)) continue;
    yield { at: line.at, text: line.text.replace(/\s(?:#|\/\/)\s.*/, "").trim() };
  }
}

/** The first lines. A very long one is cut. */
export function firstLines(source: Source): Line[] {
  const lines: Line[] = [];
  let room = SAMPLE_LENGTH;
  for (const { at, text } of contentLines(source)) {
    lines.push({ at, text: text.slice(0, SAMPLE_LENGTH) });
    room -= text.length;
    if (lines.length === SAMPLE_LINES || room <= 0) break;
  }
  return lines;
}

/** The lines above the first that passes the test, and those from there on. Where none passes, none is above. */
export function splitAtFirst<T>(lines: readonly T[], test: (line: T, place: number) => boolean): [T[], T[]] {
  const first = Math.max(0, lines.findIndex(test));
  return [lines.slice(0, first), lines.slice(first)];
}

/** The counts among the lines above a graph that has been read. Refuses a line that is no count and no plain title. */
export function countsAbove(lines: readonly Line[], { nodes, source }: GraphBuilder): Count[] {
  return lines.flatMap(({ at, text }) => {
    const words: string[] = text.match(/[\p{L}\d_.]+/gu) ?? [];
    if (/^\d+(?:[\s,;]+\d+)?[\s,;]*$/.test(text)) return words.map((word) => ({ at, value: Number(word) }));
    const isNode = words.map((word) => nodes.has(word));
    const isOfNodes = 2 * isNode.filter(Boolean).length > words.length || /\{.*,/.test(text);
    const mayBeEdge =
      words.length <= 4 && (isNode[0] || (isNode[1] && words.length > 2)) && isNumeric(words.at(-1) ?? "");
    if (/^"?\p{L}/u.test(text) && !isOfNodes && !mayBeEdge) return [];
    return source.fail(at, `${quoted(text)} is not written as the lines below it are: start a title with #`);
  });
}
