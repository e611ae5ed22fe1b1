import type { Run } from "../engines/conclude.js";
import { Controller } from "../engines/controller.js";
import type { Engine, Stop } from "../engines/engine.js";
import { type Algorithm, resolveSetup, type Setup, type SetupOptions } from "../model/index.js";
import { type EngineOptions, open } from "./open.js";

export interface RunOptions extends SetupOptions, EngineOptions {}

export interface Stoppable {
  /** Ends the run early. Unlike `signal`, it gives the result and the recording as they stand. */
  readonly stopSignal?: AbortSignal;
}

/** Runs an algorithm to its end, and judges it. A failing algorithm gives a verdict; bad input throws an `InputError`. */
export async function run(algorithm: Algorithm, options: RunOptions & Stoppable): Promise<Run> {
  return runSetup(algorithm, resolveSetup(algorithm, options), options);
}

async function runSetup(algorithm: Algorithm, setup: Setup, options: EngineOptions & Stoppable): Promise<Run> {
  const execution = await open(algorithm, setup, options);
  return execution.complete(async () => execution.conclude(await advance(execution.engine, options)));
}

/** @internal Until the engine stops by itself, or is told to. */
export async function advance(engine: Engine, { stopSignal }: Stoppable): Promise<Stop> {
  if (stopSignal?.aborted) return "paused";
  const pause = (): void => engine.pause();
  stopSignal?.addEventListener("abort", pause);
  return engine.advance().finally(() => stopSignal?.removeEventListener("abort", pause));
}

/** Sets up a run, and returns its controller before any process has started. */
export async function start(algorithm: Algorithm, options: RunOptions): Promise<Controller> {
  return new Controller(await open(algorithm, resolveSetup(algorithm, options), options, { controlled: true }));
}
