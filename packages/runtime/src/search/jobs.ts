// The work that runs a user's code outside a run. Each job comes to the same wherever it is done.
import type { Algorithm, Network, Setup } from "../model/index.js";
import type { AlgorithmModule } from "../workers/module.js";
import { outerVariablesOf } from "../workers/outer-variables.js";
import { type Batch, type Findings, runBatch } from "./batch.js";
import { type DryRun, dryRun } from "./dry-run.js";
import { sharingMatters } from "./sharing.js";
import { findLoop, type LoopSearch, type Shrinking, shrinkTrial } from "./shrink/shrinker.js";
import type { Trial } from "./trial.js";

export interface Subject {
  readonly algorithm: Algorithm;
  readonly builtIn: boolean;
  /** Absent on the caller's thread. */
  readonly module?: AlgorithmModule;
}

export const JOBS = {
  search: ({ algorithm, builtIn }: Subject, batch: Batch): Promise<Findings> =>
    runBatch(algorithm, batch, builtIn ? undefined : outerVariablesOf(algorithm)),
  shrink: ({ algorithm }: Subject, shrinking: Shrinking): Trial => shrinkTrial(algorithm, shrinking),
  findLoop: ({ algorithm }: Subject, search: LoopSearch): Trial | undefined => findLoop(algorithm, search),
  dryRun: ({ algorithm }: Subject, run: DryRun): void => dryRun(algorithm, run),
  sharingMatters: async ({ module }: Subject, { setup }: { readonly setup: Setup }): Promise<boolean> =>
    module !== undefined && sharingMatters(module, setup),
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

/** A job's input or output, with the networks in it made fit to be sent, or whole again once they have arrived. */
export function mapNetworks<Value>(value: Value, change: (network: Network) => Network): Value {
  const changed = typeof value === "object" ? { ...value } : value;
  for (const key of ["trial", "scope", "model", "recording", "setup", "network"]) {
    const part = Reflect.get(Object(value), key);
    if (part) Reflect.set(changed as object, key, key === "network" ? change(part) : mapNetworks(part, change));
  }
  return changed;
}
