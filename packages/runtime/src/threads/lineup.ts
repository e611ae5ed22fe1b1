import { type Common, createCommon, type Job } from "../engine/job.js";
import type { BlockReport } from "../engine/report.js";
import type { Algorithm } from "../model/algorithm.js";
import { Board } from "./board.js";
import type { RunMemory } from "./protocol.js";
import { allocateShared, realTime } from "./sharing.js";

export interface SharedRun extends Common {
  readonly board: Board;
  /** Those that came with its rest. */
  reports: BlockReport[] | undefined;
}

export function sharedRun(algorithm: Algorithm, job: Job, threads: number, simulated: boolean): SharedRun {
  const common = createCommon(algorithm, job, threads, allocateShared, simulated ? undefined : realTime);
  return { ...common, board: Board.create(threads), reports: undefined };
}

/** The runs of one job that threads do back to back in one call, and that are then reported on in turn. */
export class Lineup {
  /** The position of the current run. */
  at = 0;
  /** The threads that have been given the runs' memory. */
  private readonly begun = new Set<number>();

  constructor(private readonly runs: SharedRun[]) {}

  get current(): SharedRun {
    return this.runs[this.at];
  }

  get atLast(): boolean {
    return this.at === this.runs.length - 1;
  }

  /** The one that the threads have got to. */
  get underWay(): SharedRun | undefined {
    return this.runs.find(({ board }) => board.stop !== "rest");
  }

  reset(): void {
    for (const { board } of this.runs) board.reset();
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
    return this.runs.map(({ table, clock, board }) => [table.status.buffer, clock.cells.buffer, board.memory]);
  }
}
