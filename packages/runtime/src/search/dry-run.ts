import { Simulation } from "../engines/sim/simulation.js";
import type { Algorithm } from "../model/algorithm.js";
import type { StepEvent } from "../model/step.js";
import type { Recording } from "../recording/recording.js";

/** How much of a user's code a caller is about to run on a recording. */
export interface Extent {
  /** The first so many steps. All by default. */
  readonly steps?: number | undefined;
  /** Whether it will also read each process's state, and call `show`. */
  readonly looks?: boolean;
}

export interface DryRun extends Extent {
  readonly recording: Recording;
}

/** Calls all of the algorithm that the caller will, only to see that each call returns. */
export function dryRun(algorithm: Algorithm, { recording, steps = Infinity, looks }: DryRun): void {
  const show = ({ step }: StepEvent): void => {
    const { status, state } = simulation.inspect(step.process);
    if (status !== "asleep") algorithm.show?.(state);
  };
  const simulation = new Simulation(algorithm, recording, { onStep: looks && algorithm.show ? show : undefined });
  try {
    if (looks) for (const process of recording.setup.network.ids.keys()) simulation.inspect(process);
    let taken = 0;
    while (taken <= steps && simulation.step()) taken++;
    if (taken <= steps) simulation.result();
  } catch {
    // The caller will meet the same error at the same place, and knows better what to say of it.
  }
}
