// What only the sibling packages need. It may change in any release.

export { checkReplaceable, checkWritable, drafts, type FileKind, onFile, RECORDING_FILE } from "./api/files.js";
export { LOG_LEVELS, type LogLevel } from "./api/log.js";
export { replayEngine } from "./api/replay.js";
export { JUDGING, momentsFor } from "./engines/limits.js";
export * from "./internal-core.js";
export type { Guarding } from "./search/options.js";
export { refuseExit } from "./workers/exit.js";
export { type AlgorithmModule, importAlgorithm } from "./workers/module.js";
export type { ThreadCount } from "./workers/pool.js";
export { provenanceOf, sourceOf } from "./workers/source.js";
