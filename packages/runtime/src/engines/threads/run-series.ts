import type { Algorithm } from "../../model/index.js";
import { allocateShared } from "../../workers/shared-memory.js";
import { createShared, type Job, type SharedRunData } from "../job.js";
import type { BlockReport } from "../report.js";
import type { RunMemory } from "./protocol.js";
import { SharedCounters } from "./shared-counters.js";

export interface SharedRun extends SharedRunData {
  readonly counters: SharedCounters;
  /** Those that came with its rest. */
  reports: BlockReport[] | undefined;
}

/** The runs of one job that threads do back to back in one call, and that are then reported on in turn. */
export class RunSeries {
  /** The position of the current run. */
  at = 0;
  /** The threads that have been given the runs' memory. */
  private readonly begun = new Set<number>();
  private readonly runs: SharedRun[];

  constructor(algorithm: Algorithm, job: Job, threads: number, length: number) {
    this.runs = Array.from({ length }, () => {
      const common = createShared(algorithm, job, threads, allocateShared);
      return { ...common, counters: SharedCounters.create(threads), reports: undefined };
    });
  }

  get current(): SharedRun {
    return this.runs[this.at];
  }

  get atLast(): boolean {
    return this.at === this.runs.length - 1;
  }

  /** The one that the threads have got to. */
  get underWay(): SharedRun | undefined {
    return this.runs.find(({ counters }) => counters.stop !== "rest");
  }

  reset(): void {
    for (const { counters } of this.runs) counters.reset();
  }

  /** Takes each thread's reports. The threads go no further than a run that does not come to rest. */
  settle(replies: readonly (readonly BlockReport[] | undefined)[]): void {
    const { underWay } = this;
    if (underWay) this.runs.length = this.runs.indexOf(underWay) + 1;
    for (const [at, run] of this.runs.entries()) {
      run.clock.stopAt(0);
      const reports = replies.flatMap((reply) => reply?.[at] ?? []);
      if (reports.length === replies.length) run.reports = reports;
    }
  }

  /** Undefined once the thread has been given it. */
  memoryFor(thread: number): RunMemory[] | undefined {
    if (this.begun.has(thread)) return undefined;
    this.begun.add(thread);
    return this.runs.map(({ table, clock, counters }) => [table.status.buffer, clock.words.buffer, counters.memory]);
  }
}
