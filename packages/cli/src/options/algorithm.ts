import { type Algorithm, type Guarding, loadAlgorithm, messageOf, provenanceOf, refuseExit } from "ringleader";
import { findAlgorithm } from "ringleader/algorithms";
import { leaveOnStrayError } from "../shell/exit.js";

export const ALGORITHM_HELP = "a name from `ringleader list`, or the path of a .ts or .js file";

/** The path that an ALGORITHM argument stands for, unless it is a name. */
export function algorithmFile(argument: string | undefined): string | undefined {
  return argument !== undefined && /[./\\]/.test(argument) ? argument : undefined;
}

export async function resolveAlgorithm(argument: string, options?: Guarding): Promise<Algorithm> {
  if (!algorithmFile(argument)) return findAlgorithm(argument);
  const algorithm = await loadAlgorithm(argument, options);
  // From now on the file's timers run on this thread, and so do its handlers for a page or an export.
  process.exit = refuseExit;
  leaveOnStrayError((error) => {
    const where = provenanceOf(algorithm).locate?.(error?.stack ?? "") ?? argument;
    return `${where} failed outside its handlers: ${messageOf(error)}.`;
  });
  return algorithm;
}
