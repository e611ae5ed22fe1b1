import type { Ruling } from "../../engine/verdict.js";
import { provenanceOf } from "../../load/source.js";
import type { Algorithm } from "../../model/algorithm.js";
import { demand } from "../../model/errors.js";
import { historyOf } from "../../trace/history.js";
import type { Recording } from "../../trace/recording.js";
import { NO_FAULTS } from "../budget.js";
import { type Counterexample, counterexampleOf } from "../story.js";
import { runInRounds, type Trial } from "../trial.js";
import { measure } from "./measure.js";
import { findLoop, shrinkTrial } from "./shrinker.js";

export interface ShrinkOptions {
  /** Keeps the recording's network, and does not look for a smaller one. */
  readonly keepNetwork?: boolean;
}

/** A failure made as simple as the shrinker could, beside what was recorded. */
export interface Shrunk {
  readonly algorithm: string;
  readonly verdict: Counterexample["verdict"];
  readonly before: Pick<Counterexample, "n" | "deliveries" | "overtakes">;
  readonly counterexample: Counterexample;
}

export function shrinkRecording(algorithm: Algorithm, recording: Recording, options: ShrinkOptions): Shrunk {
  const { setup, result } = recording;
  const provenance = provenanceOf(algorithm);
  const fixed = options.keepNetwork === true;
  demand(result.verdict !== "ok", "The recorded run ends well, so there is no failure to shrink.");
  const { delivered, late, overtakes, dropped, duplicated } = result.messages;
  let shrunk: Trial | undefined;
  let before = { n: setup.network.n, deliveries: delivered + late, overtakes };
  if (result.verdict === "limit") {
    const budget = { ...NO_FAULTS, drops: Math.min(dropped, 1), duplicates: Math.min(duplicated, 1) };
    shrunk = findLoop(algorithm, setup, budget, fixed);
    demand(shrunk, "The recorded run was cut short before it failed, and no endless loop was found to explain it.");
  } else {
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
    shrunk = shrinkTrial(algorithm, trial, {
      fixed,
      anyPartitions: !fixed,
      seed: setup.seed,
      wanted: failsLike(algorithm, result),
    });
  }
  const counterexample = counterexampleOf(algorithm, shrunk, provenance);
  return { algorithm: algorithm.name, verdict: counterexample.verdict, before, counterexample };
}

/** The same verdict, and the same error or a failed property in common. The problem's own properties count as one. */
function failsLike({ problem }: Algorithm, first: Ruling): (ruling: Ruling) => boolean {
  const causes = ({ error, failed }: Ruling): string[] =>
    error
      ? [error.message.replace(/\d+/g, "")]
      : failed.map((name) => (problem.properties.some((property) => property.name === name) ? "" : name));
  const wanted = new Set(causes(first));
  return (ruling) => ruling.verdict === first.verdict && causes(ruling).some((cause) => wanted.has(cause));
}
