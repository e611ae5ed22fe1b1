import type { Provenance } from "../../judge/verdict.js";
import { type Algorithm, demand, type Network, type StepEvent } from "../../model/index.js";
import { CausalHistory, type HistoryMessage, type HistoryStep } from "../../recording/history.js";
import type { Recording } from "../../recording/recording.js";
import { countSteps } from "../../recording/script.js";
import type { Run } from "../conclude.js";
import { Simulation } from "./simulation.js";

export interface History {
  /** Each process's own order is recorded. The order between processes is only one of those that causality allows. */
  readonly order: "recomputed";
  readonly network: Network;
  /** Causes come before their effects. */
  readonly steps: readonly HistoryStep[];
  readonly messages: readonly HistoryMessage[];
  /** Of the replay. */
  readonly result: Run;
}

export interface HistoryOptions extends Provenance {
  /** Longer recordings are refused before any work. 500,000 by default. */
  readonly maxSteps?: number;
}

/** A history takes about a kilobyte for each step. */
const HISTORY_STEPS = 500_000;

/** Replays a recording, and ties each message to its steps. Throws a `ReplayError` if a step differs. */
export function historyOf(algorithm: Algorithm, recording: Recording, options: HistoryOptions = {}): History {
  const { maxSteps = HISTORY_STEPS, digest, locate } = options;
  const { network } = recording.setup;
  const count = countSteps(recording.script, network);
  demand(count <= maxSteps, `The recording has ${count} steps, over the limit of ${maxSteps}: record a smaller run.`);
  const history = new CausalHistory(network);
  const phases = recording.result.phases !== undefined;
  const onStep = (event: StepEvent): unknown => history.add(event);
  const simulation = new Simulation(algorithm, recording, { digest, locate, phases, onStep });
  return { order: "recomputed", network, steps: history.steps, messages: history.messages, result: simulation.run() };
}
