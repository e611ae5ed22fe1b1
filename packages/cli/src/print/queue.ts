import type { QueueStatus } from "ringleader";
import { counted } from "ringleader/internal";
import { printNote } from "../shell/output.js";

/** Tells each change of a queue's status on a line of its own, so that a log has it too. */
export class QueueProgress {
  /** For the end of the line of progress. Empty without a queue. */
  suffix = "";
  private readonly toldMismatches = new Set<string>();
  private told = "";

  constructor(private readonly clearProgress: () => void) {}

  readonly onQueue = ({ connected, workers, threads, mismatches }: QueueStatus): void => {
    this.clearProgress();
    for (const mismatch of mismatches) {
      if (!this.toldMismatches.has(mismatch)) printNote(mismatch);
      this.toldMismatches.add(mismatch);
    }
    const working = `Working on ${counted(workers, "worker")}, with ${counted(threads, "thread")}.`;
    const none = "There are no workers: waiting for one. Start `ringleader worker` with the same --queue.";
    const note = connected ? (workers > 0 ? working : none) : "The queue's server has gone: waiting for it.";
    if (note !== this.told) printNote(note);
    this.told = note;
    this.suffix = `, ${connected ? (workers > 0 ? counted(workers, "worker") : "no workers") : "no server"}`;
  };
}
