// What only the sibling packages need. It may change in any release.

export { checkReplaceable, checkWritable, drafts, type FileKind, onFile, RECORDING_FILE } from "./api/files.js";
export { LOG_LEVELS, type LogLevel } from "./api/log.js";
export { replayEngine } from "./api/replay.js";
export { JUDGING, momentsFor } from "./engines/limits.js";
export * from "./internal-core.js";
export { QueueError } from "./model/errors.js";
export type { Guarding } from "./search/options.js";
export { sampleJobs } from "./search/sample-jobs.js";
export type { Executor, JobKind } from "./workers/executor.js";
export { refuseExit } from "./workers/exit.js";
export { type AlgorithmModule, importAlgorithm } from "./workers/module.js";
export type { ThreadCount } from "./workers/pool.js";
export type { QueueClient, QueueOptions, QueueWorker, ServeOptions, WorkerOptions } from "./workers/queue.js";
export { importSource, provenanceOf, sourceAt, sourceOf } from "./workers/source.js";
