import { InputError, NONDETERMINISM_CAUSES } from "../model/index.js";
import type { Recording } from "./recording.js";
import { stepNumber } from "./script.js";

/** A recorded step that went otherwise, or that could not be taken. */
export interface Divergence {
  readonly kind: "differs" | "impossible";
  readonly process: number;
  /** Where the step begins among the script's bytes. */
  readonly position: number;
  readonly during: string;
  readonly depth: number;
  /** The earliest time by which any process of its block had missed a recorded step. */
  readonly missedAt?: number;
}

/** A step that differs is the cause of those that follow it, which are deeper, and of the impossible ones. */
export function compareDivergences(one: Divergence, other: Divergence): number {
  const byKind = Number(other.kind === "differs") - Number(one.kind === "differs");
  return byKind || one.depth - other.depth || one.process - other.process;
}

/** For example `step 3 of process 5 (receiving token(id: 7) from 2) can no longer happen`. */
export function tellDivergence({ setup, script }: Recording, divergence: Divergence): string {
  const { kind, process, position, during } = divergence;
  const what = kind === "differs" ? "sends or decides something different from the recording" : "can no longer happen";
  return `step ${stepNumber(script, process, position)} of process ${setup.network.name(process)} (${during}) ${what}`;
}

/** The algorithm no longer does what a recording says that it did. */
export class ReplayError extends InputError {
  override readonly name: string = "ReplayError";
  /** `unknown` where there are no two files to compare. */
  readonly reason: "changed" | "not deterministic" | "unknown";

  constructor(
    recording: Recording,
    { name, digest }: { readonly name: string; readonly digest?: string },
    readonly difference: string,
  ) {
    const recorded = recording.result.algorithm;
    const sameFile = digest && recording.digest ? digest === recording.digest : undefined;
    const reason = name !== recorded || sameFile === false ? "changed" : sameFile ? "not deterministic" : "unknown";
    const { reference } = recording.result;
    const graded = `was graded with the declarations of ${reference} in place of its own, and with its own ${difference}; declare what the exercise does, such as knowsNeighbours, uniform and params, and replay it again`;
    const change = name === recorded ? "has changed since it was recorded" : `is not ${recorded}, which was recorded`;
    const follow = "add --follow to replay as much of it as possible";
    const sentences = {
      changed: `${change}: ${difference}; ${follow}`,
      "not deterministic": `is not deterministic: its code is the same, yet ${difference}; ${NONDETERMINISM_CAUSES}`,
      unknown: `has changed or is not deterministic: ${difference}; if it has changed, ${follow}; if not, ${NONDETERMINISM_CAUSES}`,
    };
    super(`${name} ${reference !== undefined && sameFile ? graded : sentences[reason]}.`);
    this.reason = reason;
  }
}
