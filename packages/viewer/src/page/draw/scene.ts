import type { Partition } from "ringleader/core";
import type { Moment, Timeline } from "../../story/timeline.js";
import type { Palette } from "./palette.js";

/** What both drawings show. */
export interface Scene {
  readonly timeline: Timeline;
  readonly palette: Palette;
  /** With a fraction while a step is under way. */
  readonly position: number;
  /** The indices of the moments to shade, ascending. */
  readonly past?: readonly number[];
  /** The first that differs from the other recording's. */
  readonly difference?: Moment;
}

export function lasts({ at = 0, healAt = Infinity }: Partition<number>, time: number): boolean {
  return at <= time && time < healAt;
}
