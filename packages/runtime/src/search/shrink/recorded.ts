import type { Algorithm } from "../../model/algorithm.js";
import { demand } from "../../model/errors.js";
import { historyOf } from "../../recording/history.js";
import type { Recording } from "../../recording/recording.js";
import { provenanceOf } from "../../workers/source.js";
import { NO_FAULTS } from "../budget.js";
import type { Guarding } from "../options.js";
import { requestShrink } from "../pool.js";
import { tellUnshrunk } from "../result.js";
import { type Counterexample, counterexampleOf } from "../story.js";
import { runInRounds, type Trial } from "../trial.js";
import { tryReplay } from "../try-replay.js";
import { measure } from "./measure.js";

export interface ShrinkOptions extends Guarding {
  /** Keeps the recording's network, and does not look for a smaller one. */
  readonly keepNetwork?: boolean;
}

/** A failure made as simple as the shrinker could, beside what was recorded. */
export interface Shrunk {
  readonly algorithm: string;
  readonly verdict: Counterexample["verdict"];
  readonly before: Pick<Counterexample, "n" | "deliveries" | "overtakes">;
  readonly counterexample: Counterexample;
  /** Why it is left as it was, if a handler had to be stopped on the way. */
  readonly stopped?: string;
}

export async function shrinkRecording(
  algorithm: Algorithm,
  recording: Recording,
  options: ShrinkOptions,
): Promise<Shrunk> {
  const { setup, result } = recording;
  const provenance = provenanceOf(algorithm);
  const fixed = options.keepNetwork === true;
  demand(result.verdict !== "ok", "The recorded run ends well, so there is no failure to shrink.");
  const { delivered, late, overtakes, dropped, duplicated } = result.messages;
  const { maxHandlerSeconds, maxMemory, pool } = options;
  const placing = { maxHandlerSeconds, maxMemory, pool, network: setup.network };
  let shrunk: Trial | undefined;
  let runaway: string | undefined;
  let before = { n: setup.network.n, deliveries: delivered + late, overtakes };
  if (result.verdict === "limit") {
    demand(
      !result.error,
      `The recorded run ends where process ${result.error?.process} had to be stopped, so it cannot be shrunk.`,
    );
    const budget = { ...NO_FAULTS, drops: Math.min(dropped, 1), duplicates: Math.min(duplicated, 1) };
    ({ trial: shrunk, runaway } = await requestShrink(algorithm, { setup, budget, fixed }, placing));
    demand(
      shrunk,
      runaway ?? "The recorded run was cut short before it failed, and no endless loop was found to explain it.",
    );
  } else {
    await tryReplay(algorithm, recording, placing);
    const history = historyOf(algorithm, recording, provenance);
    const events = history.steps.map(({ event }) => event);
    const trial = setup.rounds
      ? runInRounds(algorithm, setup, events.length + 1)
      : { setup, events, result: history.result };
    demand(
      trial.result.verdict === result.verdict,
      "The recorded run was steered by hand in lock step, so it cannot be shrunk.",
    );
    before = { ...before, deliveries: measure(algorithm, trial).deliveries };
    const request = { ...trial, fixed, anyPartitions: !fixed, seed: setup.seed, alike: true };
    ({ trial: shrunk = trial, runaway } = await requestShrink(algorithm, request, placing));
  }
  const counterexample = counterexampleOf(algorithm, shrunk, provenance);
  return {
    algorithm: algorithm.name,
    verdict: counterexample.verdict,
    before,
    counterexample,
    ...(runaway && { stopped: tellUnshrunk(runaway) }),
  };
}
