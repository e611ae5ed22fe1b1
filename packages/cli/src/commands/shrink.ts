import type { Command } from "commander";
import { type ShrinkOptions, type Shrunk, shrink, ThreadPool } from "ringleader";
import { counted } from "ringleader/internal";
import { algorithmFile } from "../options/algorithm.js";
import { addHandlerLimitOptions } from "../options/engine.js";
import { JSON_OPTION } from "../options/json.js";
import { ALGORITHM_OPTION, openRecording, RECORDING_HELP } from "../options/recording.js";
import { addViewOptions, pagePath, type ViewFlags } from "../options/view.js";
import { saveCounterexample } from "../print/counterexample.js";
import { showPage } from "../print/page.js";
import { fields } from "../print/table.js";
import { exitWith, statusOf } from "../shell/exit.js";
import { checkOutputs } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

interface ShrinkFlags extends ViewFlags, ShrinkOptions {
  readonly algorithm?: string;
  readonly record?: string;
  readonly json?: boolean;
}

const HELP = `\
Turn a recorded failure into a short counterexample, and print it step by step.
Use this on a failure that "run" or "observe" recorded. Those that "check"
finds are shrunk already.

Example:
  ringleader run chang-roberts -n 8 --drop 0.5 --seed 1 --record lost.rlr
  ringleader shrink lost.rlr --record short.rlr`;

export default function shrinkCommand(command: Command): void {
  command
    .summary("turn a recorded failure into a short counterexample")
    .description(HELP)
    .argument("<recording>", RECORDING_HELP)
    .option(...ALGORITHM_OPTION)
    .option("--keep-network", "show the counterexample on the recorded network (the default)")
    .option("--no-keep-network", "show it on a smaller network, if one fails in the same way")
    .option("--record <file>", "save the counterexample, to replay or view later")
    .option(...JSON_OPTION);
  addHandlerLimitOptions(command);
  addViewOptions(command, "the counterexample").action(act);
}

async function act(path: string, flags: ShrinkFlags): Promise<void> {
  const page = pagePath(flags, path);
  await checkOutputs({ page, recording: flags.record }, [path, algorithmFile(flags.algorithm)], flags);
  const options = { ...flags, pool: new ThreadPool() };
  const { recording, algorithm } = await openRecording(path, options);
  const result = await shrink(algorithm, recording, options);
  const { verdict, before, counterexample } = result;
  const saved = await saveCounterexample(
    { counterexample, recording: counterexample.recording },
    flags,
    flags.algorithm,
  );
  if (flags.json) printJson(result);
  else {
    print([`${algorithm.name}, shrunk from ${path}`, "", ...counterexample.story, ""]);
    print(
      fields([
        ["Verdict", verdict],
        ["Before", showSize(before)],
        ["After", showSize(counterexample)],
        ["Stopped", result.stopped],
        ...saved,
      ]),
    );
  }
  if (page) await showPage(page, [{ algorithm, recording: counterexample.recording }], flags);
  exitWith(statusOf(verdict));
}

function showSize({ n, deliveries, overtakes }: Shrunk["before"]): string {
  return [
    counted(n, "process", "processes"),
    counted(deliveries, "delivery", "deliveries"),
    counted(overtakes, "overtake"),
  ].join(", ");
}
