// The network and the model together: what `run`, `observe` and `check` share.
import type { Command } from "commander";
import type { Algorithm, SetupOptions } from "ringleader";
import { countProcesses } from "ringleader/internal";
import { algorithmFile } from "./algorithm.js";
import { addModelOptions, type Model, type ModelFlags, modelOf } from "./model.js";
import { addNetworkOptions, type ChosenNetwork, type NetworkFlags, networkOf } from "./network.js";
import { addTermOptions, type TermFlags, termsOf } from "./terms.js";
import { parseProcesses } from "./values.js";

export interface SetupFlags extends NetworkFlags, ModelFlags, TermFlags {}

/** Ready for the library, with the seed settled. */
export interface ChosenSetup extends Model, ChosenNetwork, Pick<SetupOptions, "initiators"> {}

/** `usual` has the defaults that the help names, where they are not those of `run`. */
export function addSetupOptions(command: Command, usual: { size?: string; seed?: string } = {}): Command {
  return addModelOptions(addTermOptions(addNetworkOptions(command, usual.size)), usual.seed);
}

export async function setupOf(algorithm: Algorithm, flags: SetupFlags): Promise<ChosenSetup> {
  const model = modelOf(flags);
  const initiators = flags.initiators === undefined ? undefined : parseProcesses(flags.initiators);
  const terms = await termsOf(algorithm, flags);
  const chosen = await networkOf(algorithm, flags, model.seed, countProcesses(algorithm, terms));
  return { ...model, ...terms, ...chosen, initiators };
}

/** The files that a command reads, for `checkOutputs`. */
export function filesRead(algorithmArgument: string, flags: NetworkFlags & TermFlags): (string | undefined)[] {
  return [algorithmFile(algorithmArgument), flags.idsFile, flags.graph, flags.inputsFile];
}
