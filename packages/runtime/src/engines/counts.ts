import type { Counts } from "../kernel/counts.js";
import type { Problem } from "../model/problem.js";
import type { MessageCounts, RunResult } from "../model/result.js";
import type { Setup } from "../model/setup.js";
import type { BlockReport } from "./report.js";

function total(reports: readonly BlockReport[], name: keyof Counts): number {
  return reports.reduce((sum, { counts }) => sum + counts[name], 0);
}

export function countMessages(
  { announcement: announcing = [] }: Problem,
  reports: readonly BlockReport[],
): MessageCounts {
  const byType = new Map<string, number>();
  let [election, announcement] = [0, 0];
  for (const [type, count] of reports.flatMap(({ sentByType }) => sentByType)) {
    byType.set(type, (byType.get(type) ?? 0) + count);
    if (announcing.includes(type)) announcement += count;
    else election += count;
  }
  // The order in which types are first sent varies from run to run.
  const order = (type: string): string => `${Number(announcing.includes(type))}${type}`;
  return {
    total: election + announcement,
    election,
    announcement,
    delivered: total(reports, "delivered"),
    late: total(reports, "late"),
    dropped: total(reports, "dropped"),
    duplicated: total(reports, "duplicated"),
    inFlight: reports.reduce((sum, { inFlight }) => sum + inFlight, 0),
    overtakes: total(reports, "overtakes"),
    byType: Object.fromEntries([...byType].sort(([one], [other]) => (order(one) < order(other) ? -1 : 1))),
  };
}

export function countFaults({ faults }: Setup, reports: readonly BlockReport[]): RunResult["faults"] {
  const counts = {
    crashes: total(reports, "crashes"),
    restarts: total(reports, "restarts"),
    partitions: faults.partitions.length,
    slow: new Set(faults.slow.map(({ process }) => process)).size,
  };
  return Object.values(counts).some((count) => count > 0) ? counts : undefined;
}
