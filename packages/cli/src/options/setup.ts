// The network and the model together: what `run`, `observe` and `check` share.
import type { Command } from "commander";
import type { Algorithm, SetupOptions } from "ringleader";
import { algorithmFile } from "./algorithm.js";
import { addModelOptions, type Model, type ModelFlags, modelOf } from "./model.js";
import { addNetworkOptions, type ChosenNetwork, type NetworkFlags, networkOf } from "./network.js";
import { parseProcesses } from "./values.js";

export interface SetupFlags extends NetworkFlags, ModelFlags {}

/** Ready for the library, with the seed settled. */
export interface ChosenSetup extends Model, ChosenNetwork, Pick<SetupOptions, "initiators"> {}

export function addSetupOptions(command: Command): Command {
  return addModelOptions(addNetworkOptions(command));
}

export async function setupOf(algorithm: Algorithm, flags: SetupFlags): Promise<ChosenSetup> {
  const model = modelOf(flags);
  const initiators = flags.initiators === undefined ? undefined : parseProcesses(flags.initiators);
  return { ...model, ...(await networkOf(algorithm, flags, model.seed)), initiators };
}

/** The files that a command reads, for `checkOutputs`. */
export function inputsOf(algorithmArgument: string, flags: NetworkFlags): (string | undefined)[] {
  return [algorithmFile(algorithmArgument), flags.idsFile, flags.graph];
}
