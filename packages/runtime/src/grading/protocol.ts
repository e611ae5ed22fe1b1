// What passes between `grade` and the process that it starts for a submission.
import type { Network } from "../model/index.js";
import { mapNetworks } from "../search/jobs.js";
import type { Exercise } from "./exercise.js";

export interface Assignment {
  /** The answer repeats it, so that nothing else that the process sends is taken for one. */
  readonly token: string;
  readonly path: string;
  readonly exercise: Exercise;
}

export interface Answer {
  readonly token: string;
  readonly pass: boolean;
  readonly reason: string;
  /** As a file. */
  readonly recording?: Uint8Array | undefined;
}

export function withNetworks(exercise: Exercise, change: (network: Network) => Network): Exercise {
  const { searches, runs } = exercise;
  return {
    ...exercise,
    searches: searches.map((search) => mapNetworks(search, change)),
    runs: runs.map((run) => mapNetworks(run, change)),
  };
}
