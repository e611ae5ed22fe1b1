import type { Pending } from "../choosers/chooser.js";
import type { BlockTrace } from "../judge/tracer.js";
import type { Arrival, Counts, Failure, Host, Kernel, OutputData, ProcessTable } from "../kernel/index.js";
import { fingerprintOf, SAMPLES } from "../kernel/index.js";
import type { MessageCounts, PhaseCount, Problem, ProcessView, RunResult, Setup, Undelivered } from "../model/index.js";
import { compareDivergences, type Divergence, tellDivergence } from "../recording/divergence.js";
import type { Recording } from "../recording/recording.js";

type Leftover = Arrival & Pick<Undelivered, "why">;

/** A block's share of a result, as plain data. */
export interface BlockReport {
  readonly sentByType: readonly (readonly [string, number])[];
  readonly counts: Counts;
  /** Counted in the queues, not derived. */
  readonly inFlight: number;
  readonly alarms: number;
  readonly steps: number;
  readonly latest: number;
  readonly readTime: boolean;
  readonly outputs: OutputData;
  readonly failure: Failure | undefined;
  readonly leftovers: readonly Leftover[];
  readonly pending: Pending;
  /** The furthest that it fell behind real time. */
  readonly behindMs: number;
  readonly pages: readonly Int32Array[];
  readonly phases: readonly PhaseCount[];
  /** Absent from the first block, which does the judging, and where only the last moment is judged. */
  readonly trace: BlockTrace | undefined;
  /** The variables outside its handlers that the algorithm has changed, and those that a state refers to. */
  readonly outer?: { readonly changed: readonly string[]; readonly held: readonly string[] };
  readonly divergence: Divergence | undefined;
  /** The first few that wait in a blocking `receive`. */
  readonly blocked: readonly ({ readonly process: number } & NonNullable<ProcessView["blocked"]>)[];
}

/** `withChooser` counts the messages in flight that the chooser keeps. */
export function reportOn(
  kernel: Kernel,
  withChooser: number,
  rest: Pick<BlockReport, "pending" | "behindMs" | "pages" | "phases" | "trace" | "divergence">,
): BlockReport {
  const { host } = kernel;
  const { router, outputs } = host;
  const { droppedSamples, ...counts } = host.counts;
  const leftovers: Leftover[] = droppedSamples.map((sample) => ({ ...sample, why: "dropped" }));
  for (const [process, waiting] of host.postponed.lists.entries()) {
    for (const each of waiting.oldest(SAMPLES)) leftovers.push({ process, ...each, why: "postponed" });
    if (leftovers.length >= droppedSamples.length + SAMPLES) break;
  }
  for (const { receiver, port, message, held } of kernel.inFlight(SAMPLES))
    if (held) leftovers.push({ process: receiver, port, message, why: "held" });
  return Object.assign(rest, {
    sentByType: router.sentByType(),
    counts,
    inFlight: router.codec.count(router.inbox) + kernel.links.count + withChooser,
    alarms: host.alarms.count + host.enabled.count,
    blocked: blockedIn(host),
    steps: host.steps,
    latest: host.latest,
    readTime: host.timeReads > 0,
    outputs: { decisions: outputs.decisions, claims: outputs.claims, retraction: outputs.retraction },
    failure: host.failure,
    leftovers,
  });
}

function blockedIn({ blocking, progress }: Host): BlockReport["blocked"] {
  const all: BlockReport["blocked"][number][] = [];
  for (const [process] of blocking ? progress.entries() : []) {
    const blocked = blocking?.blocked(process);
    if (blocked && all.push({ process, ...blocked }) === SAMPLES) break;
  }
  return all;
}

/** Where a replay that has come to rest first left its recording; undefined if it kept to it throughout. */
export function firstDifference(recording: Recording, reports: BlockReport[], table: ProcessTable): string | undefined {
  const [first] = reports.flatMap(({ divergence }) => divergence ?? []).sort(compareDivergences);
  if (first) return tellDivergence(recording, first);
  // A step's checksum is short, so once in 65,536 times a difference shows only here.
  if (fingerprintOf(table) !== recording.result.fingerprint)
    return "the processes receive different messages from those recorded";
}

function total(reports: readonly BlockReport[], name: keyof Counts): number {
  return reports.reduce((sum, { counts }) => sum + counts[name], 0);
}

export function countMessages(problem: Problem, reports: readonly BlockReport[]): MessageCounts {
  const announcing = problem.announcement ?? [];
  const byType = new Map<string, number>();
  let [election, announcement] = [0, 0];
  for (const [type, count] of reports.flatMap(({ sentByType }) => sentByType)) {
    byType.set(type, (byType.get(type) ?? 0) + count);
    if (announcing.includes(type)) announcement += count;
    else election += count;
  }
  // The order in which types are first sent varies from run to run.
  const order = (type: string): string => `${Number(announcing.includes(type))}${type}`;
  const toSelf = total(reports, "toSelf");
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
    ...(toSelf > 0 && { toSelf }),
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
