export { assertCorrect, CheckFailure, check, shrink } from "./api/check.js";
export { checkRecordingPath, checkWritable, loadRecording, onFile, saveRecording, writeWhole } from "./api/files.js";
export { loadAlgorithm } from "./api/load.js";
export { LOG_LEVELS, type LogLevel, type LogOptions } from "./api/log.js";
export { type Observation, type ObserveOptions, observe } from "./api/observe.js";
export type { EngineOptions } from "./api/open.js";
export { type Replay, type ReplayOptions, replay, replayEngine } from "./api/replay.js";
export { type RunOptions, run, type Stoppable, start } from "./api/run.js";
export type { Specimen } from "./api/specimens.js";
export type { Budget } from "./check/budget.js";
export type { CheckOptions, CheckProgress, Guarding } from "./check/options.js";
export type { CheckResult } from "./check/result.js";
export type { ShrinkOptions, Shrunk } from "./check/shrink/recorded.js";
export type { Counterexample } from "./check/story.js";
export { tryReplay } from "./check/try-replay.js";
export * from "./core.js";
export type { Controller } from "./engine/controller.js";
export type { ControllerEvents } from "./engine/events.js";
export {
  type Adversary,
  type AdversaryOptions,
  type ForcedMessages,
  forceMessages,
} from "./impossibility/lower-bound.js";
export {
  type Likeness,
  type RoundComparison,
  type Symmetry,
  type SymmetryOptions,
  watchSymmetry,
} from "./impossibility/symmetry.js";
export { refuseExit } from "./load/exit.js";
export { type AlgorithmModule, importAlgorithm } from "./load/module.js";
export { provenanceOf, sourceOf } from "./load/source.js";
export { type ThreadCount, ThreadPool } from "./threads/pool.js";
