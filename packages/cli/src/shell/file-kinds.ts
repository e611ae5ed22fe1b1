// How each output knows an earlier one of its kind, which it may replace.
import { type FileKind, RECORDING_FILE } from "ringleader/internal";

const KINDS = {
  recording: RECORDING_FILE,
  tree: {
    name: "a tree from Ringleader",
    mark: /^(source,target,"weight"|graph tree \{\n {2}\/\/ A tree from Ringleader)\n/,
  },
  dot: { name: "a DOT export", mark: /^graph .*\n {2}\/\/ A run from Ringleader\n/ },
  svg: { name: "a picture from Ringleader", mark: /^<!-- A picture from Ringleader -->\n/ },
  perfetto: {
    name: "a Perfetto export",
    mark: /^\{"displayTimeUnit":"ms","otherData":\{"algorithm":.*"times are made up/,
  },
  shiviz: { name: "a ShiViz export", mark: /^\(\?<host>\\S\+\) \(\?<clock>\\\{\\S\*\\\}\) \(\?<event>\.\*\)\n\n/ },
  plot: { name: "the plot of a sweep", mark: /^<svg [^>]*>\s*<title>Messages and time by the number of processes</ },
  log: { name: "a Ringleader log", mark: /^\{"level":\d+,"time":\d+,("result":\{)?"algorithm":/ },
  marks: { name: "a table of marks", mark: /^(\xef\xbb\xbf)?file,pass,reason,recording\r?\n/ },
  // A starter is the user's from the moment that it is written.
  starter: { name: "empty", mark: /^$/ },
} satisfies Record<string, FileKind>;

export type OutputKind = keyof typeof KINDS | "page" | "rows";

export async function fileKind(kind: OutputKind): Promise<FileKind> {
  if (kind === "rows") return (await import("ringleader/bench")).ROWS_FILE;
  return kind === "page" ? (await import("ringleader/viewer")).PAGE_FILE : KINDS[kind];
}
