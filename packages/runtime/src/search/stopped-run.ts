import type { Algorithm } from "../model/algorithm.js";
import type { RunResult } from "../model/result.js";
import type { Recording } from "../recording/recording.js";
import { repeat, unjudged } from "./trial.js";
import type { SoFar } from "./under-way.js";

/** Why an execution goes no further. */
export type Stoppage = Pick<RunResult, "limit" | "problems" | "error">;

/** An execution that a search gave up on, as `run` would have recorded it. */
export function recordStopped(algorithm: Algorithm, soFar: SoFar, stoppage: Stoppage): Recording {
  // A property may be what had to be stopped.
  const bare = unjudged(algorithm);
  const { setup, events } = soFar(bare);
  const ended = { verdict: "limit", ending: "cut", failed: [], ...stoppage } as const;
  const { result } = repeat(bare, { setup, result: ended }, events, { record: true });
  const recording = result.recording as Recording;
  return { ...recording, result: { ...recording.result, ...ended } };
}
