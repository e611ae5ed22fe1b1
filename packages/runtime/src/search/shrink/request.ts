import type { Algorithm } from "../../model/algorithm.js";
import type { Setup } from "../../model/setup.js";
import type { Budget } from "../budget.js";
import type { Trial } from "../trial.js";
import { findLoop, type Shrinking, shrinkTrial } from "./shrinker.js";

/** The shrinker's work as plain data, so that any thread can do it: to shrink a trial, or to find a loop. */
export type ShrinkRequest =
  (Trial & Shrinking) | { readonly setup: Setup; readonly budget: Budget; readonly fixed: boolean };

export function runShrinker(algorithm: Algorithm, request: ShrinkRequest): Trial | undefined {
  if ("budget" in request) return findLoop(algorithm, request.setup, request.budget, request.fixed);
  const { setup, events, result } = request;
  return shrinkTrial(algorithm, { setup, events, result }, request);
}
