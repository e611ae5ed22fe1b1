import { existsSync } from "node:fs";
import { type Algorithm, InputError, loadAlgorithm } from "ringleader";
import { findAlgorithm } from "ringleader/algorithms";
import { type Guarding, provenanceOf, refuseExit } from "ringleader/internal";
import { expectStrayErrors } from "../shell/stray.js";

export const ALGORITHM_HELP = "a .ts or .js file, or the name of a built-in algorithm from `ringleader list`";

/** The path that an ALGORITHM argument stands for, unless it is a name. */
export function algorithmFile(argument: string | undefined): string | undefined {
  return argument !== undefined && /[./\\]/.test(argument) ? argument : undefined;
}

export async function resolveAlgorithm(argument: string, options?: Guarding): Promise<Algorithm> {
  if (!algorithmFile(argument)) return builtIn(argument);
  // From now on the file's timers run on this thread, and so do its handlers for a page or an export.
  process.exit = refuseExit;
  const algorithm = await loadAlgorithm(argument, options);
  expectStrayErrors((stack) => provenanceOf(algorithm).locate?.(stack));
  return algorithm;
}

function builtIn(name: string): Algorithm {
  try {
    return findAlgorithm(name);
  } catch (error) {
    const file = [`${name}.ts`, `${name}.js`].find((path) => existsSync(path));
    throw file ? new InputError(`There is no built-in "${name}": did you mean the file ${file}?`) : error;
  }
}
