// The places at which a `*process` can wait, so that a page can turn a stack trace into a line of the user's file.
import { SourceMap, type SourceMapping } from "node:module";
import { posix } from "node:path";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import type { Wait } from "./content.js";
import { clipped } from "./draw/text.js";

const LONGEST_LINE = 300;

/** Each `yield*` of a bundle, inner ones first. Of the source map, only their lines and their files' names are kept. */
export function waitsIn(code: string, sourceMap: string): Wait[] {
  const payload = JSON.parse(sourceMap);
  const map = new SourceMap(payload);
  const waits: Wait[] = [];
  simple(parse(code, { ecmaVersion: "latest", sourceType: "module", locations: true }), {
    YieldExpression({ delegate, end, loc }) {
      if (!delegate || !loc) return;
      const entry: Partial<SourceMapping> = map.findEntry(loc.start.line - 1, loc.start.column);
      const { originalSource, originalLine = 0 } = entry;
      const source: string | undefined = payload.sourcesContent[payload.sources.indexOf(originalSource)];
      const text = source?.split(/\r\n|[\n\r\u2028\u2029]/)[originalLine];
      if (originalSource === undefined || text === undefined) return;
      const file = posix.basename(decodeURI(originalSource));
      waits.push({ end, file, line: originalLine + 1, text: clipped(text.trim(), LONGEST_LINE) });
    },
  });
  return waits;
}
