import type { Clock } from "../kernel/clock.js";
import type { Host } from "../kernel/host.js";
import type { Pending } from "../kernel/pending.js";
import type { Setup } from "../model/setup.js";
import type { ProcessCursor } from "./process-cursor.js";

/** Chooses a block's steps. */
export interface Chooser {
  /** Takes steps until the host has taken `untilSteps` in all, a step fails, or none is possible now. */
  advance(untilSteps: number): void;
  pending(): Pending;
}

export interface ChooserOptions {
  readonly host: Host;
  readonly setup: Setup;
  readonly clock: Clock;
  /** Makes a fresh walk through the block's processes. */
  roster(): ProcessCursor;
}
