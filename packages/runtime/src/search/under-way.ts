// The execution that a thread of a search is in, for when it has to be stopped there.
import type { Algorithm } from "../model/algorithm.js";
import type { Trial } from "./trial.js";

/** Works out the steps that have returned. */
export type SoFar = (algorithm: Algorithm) => Pick<Trial, "setup" | "events">;

let keeping = false;
let underWay: SoFar | undefined;

/** For a workers's thread. On the caller's own, the last execution would stay in memory for nothing. */
export function keepUnderWay(): void {
  keeping = true;
}

export function noteUnderWay(soFar: SoFar): void {
  if (keeping) underWay = soFar;
}

export function takeUnderWay(): SoFar | undefined {
  const soFar = underWay;
  underWay = undefined;
  return soFar;
}
