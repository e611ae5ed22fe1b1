import type { Run } from "../engine/conclude.js";
import { callAll } from "../engine/engine.js";
import { Subscriptions } from "../engine/events.js";
import { firstDifference } from "../engine/faithful.js";
import { resolveLimits } from "../engine/limits.js";
import { provenanceOf } from "../load/source.js";
import type { Algorithm } from "../model/algorithm.js";
import { checkFit } from "../model/setup.js";
import { ReplayError } from "../trace/divergence.js";
import type { Recording } from "../trace/recording.js";
import { type EngineOptions, open } from "./open.js";
import { runSetup } from "./run.js";

export interface ReplayOptions extends EngineOptions {
  /** Keeps to the recording as far as a changed algorithm allows, and then runs on. */
  readonly follow?: boolean;
}

export interface Replay extends Run {
  /** With `follow`: the first step that differed, if any did. */
  readonly diverged?: string;
}

/** Makes a recorded execution happen again, on either engine. Throws a `ReplayError` if a step differs. */
export async function replay(algorithm: Algorithm, recording: Recording, options: ReplayOptions = {}): Promise<Replay> {
  const { setup, result, script } = recording;
  const { follow = false } = options;
  checkFit(algorithm, setup);
  if (follow && setup.rounds) return followInRounds(algorithm, recording, options);
  const limits = follow ? limitsBeyond(algorithm, recording, options) : { maxSteps: Infinity, maxInFlight: Infinity };
  const engineOptions = { phases: result.phases !== undefined, ...options, ...limits };
  const execution = await open(algorithm, setup, engineOptions, new Subscriptions(), { replay: { script, follow } });
  const { engine } = execution;
  return execution.complete(async () => {
    const stop = await engine.advance();
    const reports = await engine.reports();
    const diverged = stop === "rest" ? firstDifference(recording, reports, engine.table) : undefined;
    if (!follow) {
      if (diverged) throw new ReplayError(recording, provenanceOf(algorithm).digest, diverged);
      return execution.conclude(stop, result);
    }
    engine.clock.stopAt(Math.max(...reports.map(({ latest }) => latest)));
    await callAll(engine, "runOn");
    return Object.assign(await execution.conclude(await engine.advance()), diverged && { diverged });
  });
}

/** The recorded steps do not use up the default limit. Each takes at least three bytes. */
function limitsBeyond(algorithm: Algorithm, { setup, script }: Recording, options: ReplayOptions): EngineOptions {
  return {
    maxSteps:
      options.maxSteps ?? resolveLimits(algorithm, setup.network, {}).steps + Math.ceil(script.bytes.length / 3),
  };
}

/** The seed fixes a synchronous run, so running it afresh keeps to the recording for as long as it can. */
async function followInRounds(algorithm: Algorithm, recording: Recording, options: ReplayOptions): Promise<Replay> {
  const diverged = await replay(algorithm, recording, { engine: "sim", signal: options.signal }).then(
    () => undefined,
    (error) => (error instanceof ReplayError ? error.difference : Promise.reject(error)),
  );
  return Object.assign(
    await runSetup(algorithm, recording.setup, { ...options, record: true }),
    diverged && { diverged },
  );
}
