import { Simulation } from "../engines/sim/simulation.js";
import { supervise } from "../kernel/index.js";
import type { Algorithm, StepEvent } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { checkMemory, MemoryExceeded } from "./under-way.js";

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
    const { status, state } = simulation.inspectWithoutClaims(step.process);
    if (status !== "asleep") supervise(algorithm.show as object, () => algorithm.show?.(state));
  };
  const simulation = new Simulation(algorithm, recording, { onStep: looks && algorithm.show ? show : undefined });
  try {
    if (looks) for (const process of recording.setup.network.ids.keys()) simulation.inspect(process);
    let taken = 0;
    for (; taken <= steps && simulation.step(); taken++) checkMemory();
    if (taken <= steps) simulation.result();
  } catch (error) {
    if (error instanceof MemoryExceeded) throw error;
    // The caller will meet the same error at the same place, and knows better what to say of it.
  }
}
