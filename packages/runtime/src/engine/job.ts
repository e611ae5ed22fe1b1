import { Clock } from "../channels/clock.js";
import { type Placement, place } from "../host/placement.js";
import { type Allocate, createTable, type ProcessTable } from "../host/table.js";
import type { Algorithm } from "../model/algorithm.js";
import { lastFaultTime } from "../model/faults.js";
import type { Setup } from "../model/setup.js";
import type { LogEvent, StepEvent } from "../model/step.js";
import type { Replaying } from "../trace/replay-scheduler.js";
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
export interface Common {
  readonly table: ProcessTable;
  readonly clock: Clock;
  readonly placement: Placement;
}

export function isTraced(job: Job): boolean {
  return job.record === true || job.replay !== undefined;
}

export function createCommon(
  algorithm: Algorithm,
  job: Job,
  blocks: number,
  allocate: Allocate,
  realTime?: () => number,
): Common {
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
