import type { Command } from "commander";
import { type Algorithm, type Observation, observe } from "ringleader";
import { counted, showCount, showNetwork } from "ringleader/internal";
import type { Exhibit } from "ringleader/viewer";
import { ALGORITHM_HELP, resolveAlgorithm } from "../options/algorithm.js";
import { addEngineOptions, type EngineFlags, engineOf } from "../options/engine.js";
import { JSON_OPTION } from "../options/json.js";
import { warmPool } from "../options/pool.js";
import { addSetupOptions, filesRead, type SetupFlags, setupOf } from "../options/setup.js";
import { wholeNumber } from "../options/values.js";
import { addViewOptions, pagePath, type ViewFlags } from "../options/view.js";
import { observationLines } from "../print/observation.js";
import { showPage } from "../print/page.js";
import { withProgress } from "../print/progress.js";
import { repeatLine, replayLine } from "../print/repeat.js";
import { showChannels } from "../print/summary.js";
import type { Field } from "../print/table.js";
import { EXIT, exitWith, leavingNoDraft } from "../shell/exit.js";
import { checkOutputs } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

interface ObserveFlags extends SetupFlags, EngineFlags, ViewFlags {
  readonly runs: number;
  readonly save?: string;
  readonly json?: boolean;
}

const HELP = `\
Run an algorithm many times on the same network, to see nondeterminism at work.
The summary counts the different executions that happened, with their verdicts
and their numbers of messages.

Examples:
  ringleader observe hirschberg-sinclair -n 8 --runs 200
  ringleader observe lelann -n 4 --channels non-fifo --save found`;

export default function observeCommand(command: Command): void {
  command
    .summary("run an algorithm many times, and count the different executions")
    .description(HELP)
    .argument("<algorithm>", ALGORITHM_HELP)
    .option("--runs <count>", "how many times to run the algorithm", wholeNumber("--runs"), 100)
    .option("--save <folder>", "save recordings in this folder: up to 10 failing executions, and the 10 rarest others")
    .option(...JSON_OPTION);
  addEngineOptions(addSetupOptions(addViewOptions(command, "two of the executions"))).action(act);
}

async function act(argument: string, flags: ObserveFlags, command: Command): Promise<void> {
  const page = pagePath(flags, argument);
  await checkOutputs({ page, log: flags.logFile }, filesRead(argument, flags), flags);
  const pool = warmPool(flags);
  const algorithm = await resolveAlgorithm(argument, { ...flags, pool });
  const setup = await setupOf(algorithm, flags);
  const observing = (): Promise<Observation> =>
    withProgress((show) => {
      let done = `0 of ${counted(flags.runs, "run")}`;
      return observe(algorithm, {
        ...setup,
        ...engineOf(flags),
        pool,
        runs: flags.runs,
        save: flags.save,
        keep: page && flags.save === undefined ? 2 : undefined,
        onProgress: (steps) => show(`${done}, ${counted(steps, "step")} into the next`),
        onRun(_, { runs, distinct }) {
          done = `${showCount(runs)} of ${counted(flags.runs, "run")}, ${showCount(distinct)} distinct`;
          show(done);
        },
      });
    });
  const observation = await (flags.save === undefined ? observing() : leavingNoDraft(observing));
  const repeat = repeatLine(command, setup.seed);
  if (flags.json) printJson({ ...observation, repeat });
  else {
    const model = showChannels(observation.channels, setup.rounds ?? algorithm.synchronous);
    const more: Field[] = [...savedFields(argument, observation), ["Repeat", repeat]];
    print([`${algorithm.name} on ${showNetwork(setup.network)}, ${model}`, ""]);
    print(observationLines(setup.network, observation, more));
  }
  if (page) await showPage(page, exhibitsOf(algorithm, observation), flags);
  const { ok = 0, limit = 0 } = observation.verdicts;
  exitWith(ok + limit < observation.runs ? EXIT.failed : limit > 0 ? EXIT.limit : EXIT.ok);
}

/** A failing execution beside a good one, where there are both. */
function exhibitsOf(algorithm: Algorithm, { kept, runs: total }: Observation): Exhibit[] {
  const [first, ...others] = kept;
  const second =
    others.find(({ recording }) => recording.result.verdict !== first.recording.result.verdict) ?? others[0];
  return [first, second]
    .filter((specimen) => specimen !== undefined)
    .map(({ recording, runs }) => ({
      algorithm,
      recording,
      title: `In ${showCount(runs)} of ${counted(total, "run")}`,
    }));
}

function savedFields(argument: string, { kept }: Observation): Field[] {
  return [
    [
      "Saved",
      kept
        .filter(({ path }) => path)
        .map(({ path, runs, messages }) => `${path}: ${counted(runs, "run")}, ${counted(messages, "message")}`),
    ],
    ["Replay", kept[0]?.path && replayLine(kept[0].path, argument)],
  ];
}
