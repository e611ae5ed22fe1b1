import { historyOf } from "../../engines/sim/history.js";
import { type Algorithm, demand } from "../../model/index.js";
import type { Recording } from "../../recording/recording.js";
import { mostSteps } from "../../recording/script.js";
import { provenanceOf } from "../../workers/source.js";
import { NO_FAULTS } from "../budget.js";
import type { Guarding } from "../options.js";
import { tellUnshrunk } from "../result.js";
import { runJob } from "../search-workers.js";
import { type Counterexample, counterexampleOf } from "../story.js";
import { fails, repeat, type Trial, upToBadCut } from "../trial.js";
import { tryReplay } from "../try-replay.js";

export interface ShrinkOptions extends Guarding {
  /** False looks for a smaller network too. */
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

const MOST_STEPS = 1_000_000;

export async function shrink(algorithm: Algorithm, recorded: Recording, given: ShrinkOptions): Promise<Shrunk> {
  const { setup, result } = recorded;
  const options = { ...given, network: setup.network };
  const fixed = given.keepNetwork !== false;
  const { delivered, late, overtakes, dropped, duplicated } = result.messages;
  const isCutShort = result.verdict === "limit";
  const stopped = `The recorded run ends where process ${result.error?.process} had to be stopped`;
  demand(!isCutShort || !result.error, `${stopped}, so it cannot be shrunk.`);
  // Of a long run that was cut short, only a loop is looked for.
  const isReplayed = !isCutShort || mostSteps(recorded.script) <= MOST_STEPS / 10;
  if (isReplayed) await tryReplay(algorithm, recorded, given);
  const history = isReplayed
    ? historyOf(algorithm, recorded, { ...provenanceOf(algorithm), maxSteps: MOST_STEPS })
    : undefined;
  const trial = history && failureIn(algorithm, recorded, history);
  const lost = history?.steps.filter(({ event }) => event.fate === "lost").length ?? 0;
  demand(trial || isCutShort, "The recorded run is correct, so there is no failure to shrink.");
  const budget = { ...NO_FAULTS, drops: Math.min(dropped, 1), duplicates: Math.min(duplicated, 1) };
  const { result: shrunk = trial, runaway } = trial
    ? await runJob(algorithm, options, "shrink", { trial, fixed, anyPartitions: !fixed, seed: setup.seed })
    : await runJob(algorithm, options, "findLoop", { setup, budget, fixed });
  demand(shrunk, runaway ?? "The recorded run was cut short before it failed, and no endless loop explains it.");
  const counterexample = counterexampleOf(algorithm, shrunk, provenanceOf(algorithm));
  return {
    algorithm: algorithm.name,
    verdict: counterexample.verdict,
    before: { n: setup.network.n, deliveries: delivered + late + lost, overtakes },
    counterexample,
    ...(runaway && { stopped: tellUnshrunk(runaway) }),
  };
}

/** By the replay's verdict, which is the right one even where the recorded one is not. */
function failureIn(
  algorithm: Algorithm,
  recording: Recording,
  { steps, result }: ReturnType<typeof historyOf>,
): Trial | undefined {
  const { setup } = recording;
  demand(
    recording.result.verdict !== "error" || result.verdict === "error",
    `The recorded error does not come from any single step, so it cannot be shrunk. ${recording.result.problems[0]}`,
  );
  if (!fails({ result })) return undefined;
  const replayed = { setup, events: steps.map(({ event }) => event), result };
  return upToBadCut(algorithm, replayed) ?? repeat(algorithm, replayed, replayed.events);
}
