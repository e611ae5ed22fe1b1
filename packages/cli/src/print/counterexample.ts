import type { CheckResult } from "ringleader";
import { type ForceFlag, saveRecorded } from "../shell/files.js";
import { replayLine } from "./repeat.js";
import type { Field } from "./table.js";

const ONCE_ROUND = "The recording holds one pass through the loop, so its replay ends with the verdict limit.";

/** Saves the failure, or the run that was stopped, where `--record` asks for that, and returns what to say of it. */
export async function saveCounterexample(
  { counterexample, recording }: Pick<CheckResult, "counterexample" | "recording">,
  flags: ForceFlag & { readonly record?: string },
  algorithmArgument: string | undefined,
): Promise<Field[]> {
  const path = flags.record;
  if (path === undefined) return counterexample ? [["Replay", "add --record FILE.rlr to save this execution"]] : [];
  if (!recording) return [["Replay", `${path} was not written, since there is no execution to save`]];
  await saveRecorded(path, recording, flags);
  const line = replayLine(path, algorithmArgument);
  return [["Replay", counterexample?.loopFrom === undefined ? line : [line, ONCE_ROUND]]];
}
