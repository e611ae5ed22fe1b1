import type { Mark } from "ringleader";
import { csvCell } from "./csv.js";

/** A row for each mark. `recordingOf` gives the file in which its recording was saved, if any. */
export function marksToCsv(marks: readonly Mark[], recordingOf?: (mark: Mark) => string | undefined): string {
  const rows = marks.map((mark) => {
    const recording = recordingOf?.(mark);
    return [csvCell(mark.file), mark.pass, csvCell(mark.reason), recording ? csvCell(recording) : ""].join();
  });
  // Without the byte order mark, Excel garbles the accents in students' names.
  return `\uFEFF${["file,pass,reason,recording", ...rows].join("\n")}\n`;
}
