import type { Message } from "../model/algorithm.js";

/** A message as its receiver knows it. */
export interface Arrival {
  readonly process: number;
  readonly port: number;
  readonly message: Message;
}

/** How many undelivered messages of each kind a result names. */
export const SAMPLES = 10;

export type Counts = Record<
  "delivered" | "late" | "dropped" | "duplicated" | "overtakes" | "crashes" | "restarts",
  number
>;

/** What became of the messages that reached a block. */
export class Tally implements Counts {
  delivered = 0;
  late = 0;
  dropped = 0;
  duplicated = 0;
  overtakes = 0;
  crashes = 0;
  restarts = 0;
  /** Those of the lowest processes, so that the choice does not depend on placement. */
  readonly droppedSamples: Arrival[] = [];

  drop(process: number, port: number, message: Message): void {
    this.dropped++;
    const samples = this.droppedSamples;
    const at = samples.findLastIndex((sample) => sample.process <= process) + 1;
    if (at === SAMPLES) return;
    samples.splice(at, 0, { process, port, message });
    samples.length = Math.min(samples.length, SAMPLES);
  }
}
