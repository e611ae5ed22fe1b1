import type { Algorithm } from "../model/algorithm.js";
import type { RunResult } from "../model/result.js";
import type { Recording } from "../recording/recording.js";
import { repeat, runInRounds } from "./trial.js";
import type { SoFar } from "./under-way.js";

/** Why an execution goes no further. */
export type Cut = Pick<RunResult, "limit" | "problems" | "error">;

/** An execution that a search gave up on, as `run` would have recorded it. */
export function recordCut(algorithm: Algorithm, soFar: SoFar, cut: Cut): Recording {
  // A property may be what had to be stopped.
  const unjudged = {
    ...algorithm,
    properties: [],
    problem: { ...algorithm.problem, properties: [], summarise: undefined },
  };
  const { setup, events } = soFar(unjudged);
  const ended = { verdict: "limit", ending: "cut", failed: [], ...cut } as const;
  const { result } = setup.rounds
    ? runInRounds(unjudged, setup, events.length, { record: true })
    : repeat(unjudged, { setup, events, result: ended }, events, { record: true });
  const recording = result.recording as Recording;
  return { ...recording, result: { ...recording.result, ...ended } };
}
