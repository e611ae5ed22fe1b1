import type { Host } from "../host/host.js";
import type { Setup } from "../model/setup.js";
import type { Clock } from "./clock.js";
import type { Pending } from "./pending.js";
import type { Roster } from "./roster.js";

/** Chooses a block's steps. */
export interface Scheduler {
  /** Takes steps until the host has taken `untilSteps` in all, a step fails, or none is possible now. */
  advance(untilSteps: number): void;
  pending(): Pending;
}

export interface SchedulerOptions {
  readonly host: Host;
  readonly setup: Setup;
  readonly clock: Clock;
  /** Makes a fresh walk through the block's processes. */
  roster(): Roster;
}
