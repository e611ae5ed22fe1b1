import type { RunResult, Setup } from "../model/index.js";
import type { Script } from "./script.js";

/** One execution. It holds no code: replaying it takes the algorithm too. */
export interface Recording {
  readonly setup: Setup;
  /** Without its times, so that equal executions give equal recordings. */
  readonly result: Omit<RunResult, "ms">;
  /** A hash of the algorithm's file, where it was loaded from one: it tells a change from nondeterminism. */
  readonly digest?: string;
  /** Whether every step has its time, where time counts. Release 0.1.0 kept it only for steps that depended on it. */
  readonly allTimes?: boolean;
  readonly script: Script;
}
