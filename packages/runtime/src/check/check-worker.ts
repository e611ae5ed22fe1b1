// The entry of each thread of a search's pool.
import { refuseExit } from "../load/exit.js";
import { type AlgorithmModule, importAlgorithm } from "../load/module.js";
import { InputError } from "../model/errors.js";
import { reviveNetwork } from "../threads/sharing.js";
import { type Batch, type Findings, runBatch } from "./batch.js";

export interface Errand {
  readonly module: AlgorithmModule;
  readonly batch: Batch;
  /** All threads add the states that they find to its one cell. */
  readonly states: Int32Array;
}

/** An error loses its class between threads, so bad input comes back as its message. */
export type Reply = Findings | { readonly refusal: string };

process.exit = refuseExit;

export default async function runErrand({ module, batch, states }: Errand): Promise<Reply> {
  const { model } = batch.scope;
  const scope = { ...batch.scope, model: { ...model, network: reviveNetwork(model.network) } };
  try {
    return runBatch(await importAlgorithm(module), { ...batch, scope }, (count) => Atomics.add(states, 0, count));
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
