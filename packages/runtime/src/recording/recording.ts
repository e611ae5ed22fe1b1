import type { RunResult, Setup } from "../model/index.js";
import type { Script } from "./script.js";

/** One execution. It holds no code: replaying it takes the algorithm too. */
export interface Recording {
  readonly setup: Setup;
  /** Without its times, so that equal executions give equal recordings. */
  readonly result: Omit<RunResult, "ms">;
  /** A hash of the algorithm's file, where it was loaded from one: it tells a change from nondeterminism. */
  readonly digest?: string;
  readonly script: Script;
}
