import { type Algorithm, loadAlgorithm } from "ringleader";
import { findAlgorithm } from "ringleader/algorithms";

export const ALGORITHM_HELP = "a name from `ringleader list`, or the path of a .ts or .js file";

/** The path that an ALGORITHM argument stands for, unless it is a name. */
export function algorithmFile(argument: string | undefined): string | undefined {
  return argument !== undefined && /[./\\]/.test(argument) ? argument : undefined;
}

export async function resolveAlgorithm(argument: string): Promise<Algorithm> {
  return algorithmFile(argument) ? loadAlgorithm(argument) : findAlgorithm(argument);
}
