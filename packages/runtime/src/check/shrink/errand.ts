import type { Algorithm } from "../../model/algorithm.js";
import type { Setup } from "../../model/setup.js";
import type { Budget } from "../budget.js";
import type { Trial } from "../trial.js";
import { findLoop, type Shrinking, shrinkTrial } from "./shrinker.js";

/** The shrinker's work as plain data, so that any thread can do it: to shrink a trial, or to find a loop. */
export type ShrinkErrand =
  (Trial & Shrinking) | { readonly setup: Setup; readonly budget: Budget; readonly fixed: boolean };

export function runShrinker(algorithm: Algorithm, errand: ShrinkErrand): Trial | undefined {
  if ("budget" in errand) return findLoop(algorithm, errand.setup, errand.budget, errand.fixed);
  const { setup, events, result } = errand;
  return shrinkTrial(algorithm, { setup, events, result }, errand);
}
