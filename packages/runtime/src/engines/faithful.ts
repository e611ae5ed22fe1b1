import { fingerprintOf, type ProcessTable } from "../kernel/table.js";
import { compareDivergences, tellDivergence } from "../recording/divergence.js";
import type { Recording } from "../recording/recording.js";
import type { BlockReport } from "./report.js";

/** Where a replay that has come to rest first left its recording; undefined if it kept to it throughout. */
export function firstDifference(
  recording: Recording,
  reports: readonly BlockReport[],
  table: ProcessTable,
): string | undefined {
  const [first] = reports.flatMap(({ divergence }) => divergence ?? []).sort(compareDivergences);
  if (first) return tellDivergence(recording, first);
  // A step's checksum is short, so once in 65,536 times a difference shows only here.
  return fingerprintOf(table) === recording.result.fingerprint
    ? undefined
    : "the processes receive other messages than they did";
}
