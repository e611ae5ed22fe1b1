import { type Message, sameValue } from "../model/index.js";

/** A message as its receiver knows it. */
export interface Arrival {
  readonly process: number;
  readonly port: number;
  readonly message: Message;
}

/** How many undelivered messages of each kind a result names. */
export const SAMPLES = 10;

export type Counts = Omit<DeliveryCounts, "droppedSamples" | "drop">;

/** What became of the messages that reached a block. */
export class DeliveryCounts {
  delivered = 0;
  late = 0;
  dropped = 0;
  duplicated = 0;
  overtakes = 0;
  toSelf = 0;
  crashes = 0;
  restarts = 0;
  /** Those of the lowest processes, so that the choice does not depend on placement. Repeats are left out. */
  readonly droppedSamples: Arrival[] = [];

  drop(process: number, port: number, message: Message): void {
    this.dropped++;
    const samples = this.droppedSamples;
    const at = samples.findLastIndex((known) => known.process <= process) + 1;
    const sample = { process, port, message };
    if (at === SAMPLES || samples.some((known) => sameValue(known, sample))) return;
    samples.splice(at, 0, sample);
    samples.length = Math.min(samples.length, SAMPLES);
  }
}
