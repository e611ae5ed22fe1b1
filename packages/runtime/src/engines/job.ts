import type { Replaying } from "../choosers/replay.js";
import { Clock } from "../kernel/clock.js";
import { type Allocate, createTable, type ProcessTable } from "../kernel/table.js";
import type { Algorithm } from "../model/algorithm.js";
import { lastFaultTime } from "../model/faults.js";
import type { Setup } from "../model/setup.js";
import type { LogEvent, StepEvent } from "../model/step.js";
import { type Placement, place } from "../wire/placement.js";
import type { Limits } from "./limits.js";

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
  readonly replay?: Replaying;
}

/** What the blocks of a run have in common. */
export interface SharedRunData {
  readonly table: ProcessTable;
  readonly clock: Clock;
  readonly placement: Placement;
}

export function isTraced(job: Job): boolean {
  return job.record === true || job.replay !== undefined;
}

export function createSharedRunData(
  algorithm: Algorithm,
  job: Job,
  blocks: number,
  allocate: Allocate,
  realTime?: () => number,
): SharedRunData {
  const { setup } = job;
  const horizon = lastFaultTime(setup.faults) + (algorithm.problem.horizon ?? Infinity);
  return {
    table: createTable(setup, isTraced(job), allocate),
    clock: Clock.create(horizon, allocate, realTime),
    placement: place(setup.network.n, blocks),
  };
}

/** What a block tells while it runs. */
export interface Notices {
  readonly events: readonly StepEvent[];
  readonly logs: readonly LogEvent[];
}
