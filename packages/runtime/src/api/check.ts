// The search is loaded on first use, so that a plain run does not pay for it.

import type { Algorithm } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import type { CheckOptions } from "../search/options.js";
import type { CheckResult } from "../search/result.js";
import type { ShrinkOptions, Shrunk } from "../search/shrink/recorded.js";
import { withoutExit } from "../workers/exit.js";

/** Searches for an execution that breaks the algorithm, and shrinks the first that it finds. */
export async function check(algorithm: Algorithm, options: CheckOptions = {}): Promise<CheckResult> {
  const { search } = await import("../search/search.js");
  return withoutExit(() => search(algorithm, options));
}

/** Finds a simpler execution that fails as the recorded one does. */
export async function shrink(algorithm: Algorithm, recording: Recording, options: ShrinkOptions = {}): Promise<Shrunk> {
  const recorded = await import("../search/shrink/recorded.js");
  return withoutExit(() => recorded.shrink(algorithm, recording, options));
}

/** A search that did not end well. Its message tells the story. */
export class CheckFailure extends Error {
  override readonly name: string = "CheckFailure";
  /** Not enumerable, or test runners would print the story twice. */
  declare readonly result: CheckResult;

  constructor(result: CheckResult) {
    const { algorithm, verdict, seed, counterexample, coverage, problems } = result;
    super(
      [
        `${algorithm}: ${verdict}, with seed ${seed}`,
        "",
        ...(counterexample?.story ?? [...new Set([...problems, ...coverage])]),
      ].join("\n"),
    );
    Object.defineProperty(this, "result", { value: result });
  }
}

/** `check` for a test: it rejects with a `CheckFailure` unless the verdict is `ok`. The seed is 1 by default. */
export async function assertCorrect(algorithm: Algorithm, options: CheckOptions = {}): Promise<CheckResult> {
  const result = await check(algorithm, { ...options, seed: options.seed ?? 1 });
  if (result.verdict !== "ok") throw new CheckFailure(result);
  return result;
}
