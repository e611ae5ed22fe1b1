import { type Algorithm, loadRecording, type Recording } from "ringleader";
import { catalogue } from "ringleader/algorithms";
import { demand, type Guarding } from "ringleader/internal";
import { resolveAlgorithm } from "./algorithm.js";

export const RECORDING_HELP = "a .rlr file that --record saved";
export const ALGORITHM_OPTION = [
  "--algorithm <file>",
  "the algorithm's .ts or .js file, which a recording does not contain (not needed for a built-in)",
] as const;

export interface Opened {
  readonly recording: Recording;
  readonly algorithm: Algorithm;
}

/** A recording with its algorithm: the one that `--algorithm` gave, or a built-in. Never a file that the recording names. */
export async function openRecording(
  path: string,
  options: Guarding & { readonly algorithm?: string },
): Promise<Opened> {
  const recording = await loadRecording(path);
  if (options.algorithm !== undefined)
    return { recording, algorithm: await resolveAlgorithm(options.algorithm, options) };
  const name = recording.result.algorithm;
  // Only a file has a digest, and a user's file may take a built-in's name.
  const algorithm = recording.digest === undefined ? catalogue.find((each) => each.name === name) : undefined;
  demand(
    algorithm,
    `${path} is a recording of "${name}", which is not a built-in: give its source file with --algorithm FILE.`,
  );
  return { recording, algorithm };
}
