import type { Moment, Timeline } from "../story/timeline.js";
import type { Paints } from "./palette.js";

/** What both drawings show. */
export interface Scene extends Paints {
  readonly timeline: Timeline;
  /** In the timeline, with a fraction while a step is under way. */
  readonly position: number;
  /** The indices of the moments to shade, ascending. */
  readonly past?: readonly number[];
  /** The first that differs from the other history's. */
  readonly difference?: Moment;
  /** The first that is a branch's own. */
  readonly fork?: Moment;
}

/** The step that is under way, or else the one last taken. */
export function currentMoment({ timeline, position }: Scene): Moment | undefined {
  return timeline.moments[Math.ceil(position) - 1];
}
