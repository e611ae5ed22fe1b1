// Parameters, roles and inputs.
import type { Command } from "commander";
import type { Algorithm, SetupOptions } from "ringleader";
import { demand, inputValues } from "ringleader/internal";
import { parseWhole, repeated } from "./values.js";

/** As typed. */
export interface TermFlags {
  readonly param?: readonly string[];
  readonly roles?: readonly string[];
  readonly inputs?: string;
  readonly inputsFile?: string;
}

export type Terms = Pick<SetupOptions, "params" | "roles" | "inputs">;

export function addTermOptions(command: Command): Command {
  return command
    .optionsGroup("Parameters, roles and inputs (if the algorithm declares them):")
    .option("--param <name=value>", "set a parameter, such as f=2; repeat the option for each one", repeated)
    .option("--roles <role=count>", "how many processes have each role, such as acceptor=5,proposer=2", repeated)
    .option(
      "--inputs <values>",
      "each process's input, in order of id, such as 0,1,1 (default: a run draws them at random, and a search varies them)",
    )
    .option("--inputs-file <file>", "read the inputs from a file, such as a spreadsheet column")
    .optionsGroup("Options:");
}

export async function termsOf(algorithm: Algorithm, flags: TermFlags): Promise<Terms> {
  const defaults: Record<string, unknown> = { ...algorithm.params };
  return {
    params: assignments("--param", "f=2", flags.param, (name, text) => paramOf(text, defaults[name])),
    roles: assignments("--roles", "acceptor=5,proposer=2", flags.roles, (role, text) =>
      parseWhole(`The role ${role}`, text, 0),
    ),
    inputs: await inputsGiven(algorithm, flags),
  };
}

function assignments<Value>(
  option: string,
  example: string,
  texts: readonly string[] | undefined,
  parse: (name: string, text: string) => Value,
): Record<string, Value> | undefined {
  if (!texts) return undefined;
  const given = new Map<string, Value>();
  for (const part of texts.flatMap((text) => text.trim().split(/[\s,]+(?=[^\s,="[\]{}]+\s*=)/))) {
    const [, name, text] = /^([^=]+?)\s*=\s*(.*?),?$/s.exec(part) ?? [];
    demand(name, `${option} takes a name and a value, as in ${example}, not "${part}".`);
    demand(!given.has(name), `${option} gives ${name} twice.`);
    given.set(name, parse(name, text));
  }
  return Object.fromEntries(given);
}

/** Text that does not parse stays text, which the library then refuses by name. */
function paramOf(text: string, like: unknown): unknown {
  if (typeof like === "string") return text;
  if (typeof like === "number" && text !== "" && Number.isFinite(Number(text))) return Number(text);
  try {
    return JSON.parse(typeof like === "boolean" ? text.toLowerCase() : text);
  } catch {
    return text;
  }
}

async function inputsGiven(algorithm: Algorithm, { inputs, inputsFile }: TermFlags): Promise<unknown[] | undefined> {
  if (inputs === undefined && inputsFile === undefined) return undefined;
  demand(
    inputs === undefined || inputsFile === undefined,
    "--inputs and --inputs-file each give the inputs: use only one of them.",
  );
  demand(algorithm.inputs, `${algorithm.name} declares no inputs, so it takes none.`);
  const { parseInputs, readInputs } = await import("ringleader/formats");
  const values = inputValues(algorithm);
  return inputsFile === undefined ? parseInputs(inputs as string, values) : readInputs(inputsFile, values);
}
