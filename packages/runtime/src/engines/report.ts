import type { Pending } from "../choosers/chooser.js";
import type { BlockTrace } from "../judge/tracer.js";
import { type Arrival, type Counts, SAMPLES } from "../kernel/counts.js";
import type { Failure } from "../kernel/host.js";
import type { Kernel } from "../kernel/kernel.js";
import type { OutputData } from "../kernel/outputs.js";
import type { PhaseCount, Undelivered } from "../model/result.js";
import type { Divergence } from "../recording/divergence.js";

export interface Leftover extends Arrival {
  readonly why: Undelivered["why"];
}

export interface HostReport {
  readonly sentByType: readonly (readonly [string, number])[];
  readonly counts: Counts;
  /** Counted in the queues, not derived. */
  readonly inFlight: number;
  readonly alarms: number;
  readonly latest: number;
  readonly outputs: OutputData;
  readonly failure: Failure | undefined;
  readonly leftovers: readonly Leftover[];
}

/** A block's share of a result, as plain data. */
export interface BlockReport extends HostReport {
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
}

export function reportOn(kernel: Kernel): HostReport {
  const { host } = kernel;
  const { router, outputs } = host;
  const { droppedSamples, ...counts } = host.counts;
  const leftovers: Leftover[] = droppedSamples.map((sample) => ({ ...sample, why: "dropped" }));
  for (const [process, { port, message }] of host.postponed.all()) {
    if (leftovers.push({ process, port, message, why: "postponed" }) >= droppedSamples.length + SAMPLES) break;
  }
  for (const { receiver, port, message, held } of kernel.inFlight(SAMPLES)) {
    if (held) leftovers.push({ process: receiver, port, message, why: "held" });
  }
  return {
    sentByType: router.sentByType(),
    counts,
    inFlight: router.codec.count(router.inbox) + kernel.links.count,
    alarms: host.alarms.count,
    latest: host.latest,
    outputs: { decisions: outputs.decisions, claims: outputs.claims, retraction: outputs.retraction },
    failure: host.failure,
    leftovers,
  };
}
