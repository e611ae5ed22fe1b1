export { LOG_LEVELS, type LogLevel, type LogOptions } from "./api/log.js";
export type { EngineOptions } from "./api/open.js";
export { type Replay, type ReplayOptions, replay } from "./api/replay.js";
export { type RunOptions, run, start } from "./api/run.js";
export * from "./core.js";
export type { Controller } from "./engine/controller.js";
export type { ControllerEvents } from "./engine/events.js";
export { loadAlgorithm, provenanceOf, sourceOf } from "./load/source.js";
export { type ThreadCount, ThreadPool } from "./threads/pool.js";
