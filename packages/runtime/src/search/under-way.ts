// The execution that a thread of a search is in, for when it has to be stopped there.

import { realTime } from "../kernel/index.js";
import type { Algorithm, RunResult, Setup, StepEvent } from "../model/index.js";
import type { MemoryGauge } from "../workers/machine.js";

/** Works out the steps that have returned. */
export type SoFar = (algorithm: Algorithm) => { readonly setup: Setup; readonly events: readonly StepEvent[] };

/** Why an execution goes no further. */
export type Stoppage = Pick<RunResult, "limit" | "problems" | "error">;

/** Is thrown between two steps, so that no handler is blamed. */
export class MemoryExceeded extends Error {}

/** @internal Only on a worker. On the caller's thread the memory is the caller's, and the last execution would stay in it for nothing. */
export const underWay: { gauge?: MemoryGauge; soFar?: SoFar | undefined } = {};

export function noteUnderWay(soFar: SoFar): void {
  if (underWay.gauge) underWay.soFar = soFar;
}

export function checkMemory(): void {
  if (underWay.gauge?.exceeded(realTime())) throw new MemoryExceeded();
}
