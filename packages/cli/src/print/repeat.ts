import type { Command } from "commander";
import { algorithmFile } from "../options/algorithm.js";
import { withoutPassword } from "../shell/output.js";
import { quote } from "../shell/quote.js";

/** A command line that can be pasted into a shell: `ringleader` and `words`, each quoted if it has to be. */
export function commandLine(...words: readonly (string | number)[]): string {
  return ["ringleader", ...words].map((word) => quote(withoutPassword(String(word)))).join(" ");
}

/** The options that say where the answer goes, and not what is run. */
const OUTPUTS = [
  "json",
  "record",
  "save",
  "tree",
  "events",
  "phases",
  "view",
  "out",
  "open",
  "logLevel",
  "logFile",
  "force",
];

/** The line that runs `command` again as it was typed, with its seed and without its outputs. */
export function repeatLine(command: Command, seed: number): string {
  const typed = command.options.flatMap((option) => {
    const key = option.attributeName();
    if (key === "seed" || OUTPUTS.includes(key) || command.getOptionValueSource(key) !== "cli") return [];
    // Of `--x` and `--no-x`, only one was typed.
    if (option.negate !== (command.getOptionValue(key) === false)) return [];
    const name = option.long ?? option.short ?? "";
    return [command.getOptionValue(key)]
      .flat()
      .flatMap((value) => (typeof value === "boolean" ? [name] : [name, value]));
  });
  return commandLine(command.name(), ...command.args, ...typed, "--seed", seed);
}

/** The line that replays a recording, which names the algorithm unless it is a built-in. */
export function replayLine(path: string, algorithmArgument: string | undefined): string {
  const file = algorithmFile(algorithmArgument);
  return commandLine("replay", path, ...(file ? ["--algorithm", file] : []));
}
