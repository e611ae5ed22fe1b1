import type { Command } from "commander";
import { type Recording, type Replay, replay, ThreadPool } from "ringleader";
import { counted, demand, replayEngine } from "ringleader/internal";
import { algorithmFile } from "../options/algorithm.js";
import { addEngineOptions, type EngineFlags, engineOf } from "../options/engine.js";
import { JSON_OPTION } from "../options/json.js";
import { ALGORITHM_OPTION, openRecording, RECORDING_HELP } from "../options/recording.js";
import { eventPrinter } from "../print/events.js";
import { scrolls, withProgress } from "../print/progress.js";
import { showEngine, summaryOf } from "../print/summary.js";
import type { Field } from "../print/table.js";
import { exitWith, patientInterruptSignal, statusOf, wasInterrupted } from "../shell/exit.js";
import { checkOutputs, FORCE_OPTION, type ForceFlag, saveRecorded } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

interface ReplayFlags extends EngineFlags, ForceFlag {
  readonly algorithm?: string;
  readonly follow?: boolean;
  readonly events?: boolean;
  readonly record?: string;
  readonly json?: boolean;
}

const HELP = `\
Repeat a recorded execution, step for step. Use this to study a failure, or add
--follow to see whether your corrected algorithm survives the same schedule.

Examples:
  ringleader run lelann --ids 1,2 --channels non-fifo --record lelann.rlr
  ringleader replay lelann.rlr --events
  ringleader replay lelann.rlr --algorithm lelann-robust --follow`;

export default function replayCommand(command: Command): void {
  command
    .summary("repeat a recorded execution, step for step")
    .description(HELP)
    .argument("<recording>", RECORDING_HELP)
    .option(...ALGORITHM_OPTION)
    .option(
      "--follow",
      "replay with a changed algorithm: follow the recorded schedule as far as possible, then let the run finish",
    )
    .option("--events", "print every step")
    .option("--record <file>", "save the replayed execution; Ctrl-C saves the steps so far")
    .option(...FORCE_OPTION)
    .option(...JSON_OPTION);
  addEngineOptions(command).action(act);
}

async function act(path: string, flags: ReplayFlags): Promise<void> {
  const { follow, record } = flags;
  demand(
    follow || (flags.maxSteps ?? flags.maxInFlight) === undefined,
    "A replay ends where its recording does, so --max-steps and --max-in-flight need --follow.",
  );
  await checkOutputs({ recording: record, log: flags.logFile }, [path, algorithmFile(flags.algorithm)], flags);
  const pool = new ThreadPool();
  const { recording, algorithm } = await openRecording(path, { ...flags, pool });
  const { network, rounds } = recording.setup;
  const engine = replayEngine(algorithm, recording, flags);
  const saves = record !== undefined;
  const events = flags.events ? eventPrinter(network, { json: flags.json, inRounds: rounds, saves }) : undefined;
  let json: object | undefined;
  let result: Replay;
  try {
    result = await withProgress((show) =>
      replay(algorithm, recording, {
        ...engineOf({ ...flags, engine }),
        pool,
        follow,
        record: saves,
        ...(record && { signal: undefined, stopSignal: patientInterruptSignal() }),
        onStep: events?.onStep,
        onProgress: scrolls(flags) ? undefined : (steps) => show(counted(steps, "step")),
      }),
    );
    if (record) await saveRecorded(record, result.recording, flags);
    const { verdict, fingerprint } = recording.result;
    json = { ...result, recorded: { verdict, fingerprint, engine: recording.result.engine } };
  } finally {
    events?.end(json);
  }
  if (!flags.json) print(summaryOf(algorithm, network, result, comparison(recording, result, flags)));
  else if (!events) printJson(json);
  exitWith(statusOf(result.verdict));
}

function comparison({ result: recorded }: Recording, result: Replay, flags: ReplayFlags): Field[] {
  const same = `every recorded step happened again${flags.follow && recorded.ending === "cut" ? ", and then the run continued" : ""}`;
  // A replay ends before the call that was stopped, so only the recording can name it.
  const stoppedCall = recorded.limit === "handler" ? recorded.problems.slice(0, 1) : [];
  const cutShort = wasInterrupted() || result.error?.during === "running a handler";
  return [
    ["Recorded", [`${recorded.verdict}, ${showEngine(recorded)}`, ...stoppedCall]],
    [
      "Replay",
      result.diverged
        ? `left the recording: ${result.diverged}`
        : cutShort
          ? "stopped before the end of the recording"
          : same,
    ],
    [
      "Grading",
      recorded.reference !== undefined && result.verdict === "ok"
        ? "this verdict goes by your file's own declarations: the exercise's properties and bound were not checked"
        : undefined,
    ],
    [
      "Events",
      flags.events
        ? "steps of different processes may be listed in another order than they ran; each time is the last one recorded for that process"
        : undefined,
    ],
    ["Saved", flags.record],
  ];
}
