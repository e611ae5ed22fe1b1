import type { Intervention } from "../choosers/interventions.js";
import type { Replaying } from "../choosers/replay.js";
import { type Allocate, Clock, createTable, type ProcessTable } from "../kernel/index.js";
import type { Algorithm, LogEvent, Setup, StepEvent } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { type Placement, place } from "../wire/placement.js";
import type { LimitOptions, Limits } from "./limits.js";

/** What every block of a run is told. */
export interface Job {
  readonly setup: Setup;
  readonly limits: Limits;
  readonly record?: boolean;
  readonly phases?: boolean;
  readonly events?: boolean;
  readonly logs?: boolean;
  /** Whether a controller may step in. */
  readonly controlled?: boolean;
  /** The caller takes the steps up to this time, with the planned crashes and restarts. The horizon counts from it. */
  readonly steeredUntil?: number;
  readonly replay?: Replaying;
  /** In rounds: the faults and choices to add to those of the seed. */
  readonly interventions?: readonly Intervention[] | undefined;
  /** Of a replay: whether the recording has times only for the steps that read them. */
  readonly lacksTimes?: boolean;
}

/** What the blocks of a run have in common. */
export interface SharedRunData {
  readonly table: ProcessTable;
  readonly clock: Clock;
  readonly placement: Placement;
}

export function isFingerprinted(job: Job): boolean {
  return job.record === true || job.replay !== undefined;
}

export function createShared(algorithm: Algorithm, job: Job, blocks: number, allocate: Allocate): SharedRunData {
  return {
    table: createTable(algorithm, job.setup, isFingerprinted(job), allocate),
    clock: Clock.create(algorithm, job.setup, allocate),
    placement: place(job.setup.network.n, blocks),
  };
}

/** What a job takes from the recording that it replays. It is judged as closely, so that it meets the same bad cut. */
export function replaying(
  { script, result: { moments, faults } }: Recording,
  how: Pick<Replaying, "follow" | "until">,
): Pick<Job, "replay" | "lacksTimes"> & LimitOptions {
  return {
    replay: { script, crashes: (faults?.crashes ?? 0) > 0, ...how },
    lacksTimes: !moments,
    ...(moments?.firstBad && { maxMoments: Math.max(1, moments.most) }),
  };
}

/** What a block tells while it runs. */
export interface Notices {
  readonly events: readonly StepEvent[];
  readonly logs: readonly LogEvent[];
}
