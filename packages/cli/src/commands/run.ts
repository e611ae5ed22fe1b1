import type { Command } from "commander";
import { run, ThreadPool } from "ringleader";
import { ALGORITHM_HELP, resolveAlgorithm } from "../options/algorithm.js";
import { addEngineOptions, type EngineFlags, engineOf } from "../options/engine.js";
import { addSetupOptions, inputsOf, type SetupFlags, setupOf } from "../options/setup.js";
import { withProgress } from "../print/progress.js";
import { repeatLine } from "../print/repeat.js";
import { summaryOf } from "../print/summary.js";
import { counted } from "../print/words.js";
import { exitWith, statusOf } from "../shell/exit.js";
import { checkOutputs } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

interface RunFlags extends SetupFlags, EngineFlags {
  readonly json?: boolean;
  readonly phases?: boolean;
}

export default function runCommand(command: Command): void {
  command
    .description("run an algorithm once, and judge the run")
    .argument("<algorithm>", ALGORITHM_HELP)
    .option("--json", "print one JSON object")
    .option("--phases", "count messages and survivors by phase");
  addEngineOptions(addSetupOptions(command))
    .addHelpText("after", "\nExample:\n  ringleader run lcr --ids 3,1,2")
    .action(act);
}

async function act(argument: string, flags: RunFlags, command: Command): Promise<void> {
  checkOutputs([flags.logFile], inputsOf(argument, flags));
  const algorithm = await resolveAlgorithm(argument);
  // Its idle threads end with the program.
  const pool = new ThreadPool();
  const setup = await setupOf(algorithm, flags, (n) => flags.engine !== "sim" && pool.warm(n, flags.threads));
  const result = await withProgress((show) =>
    run(algorithm, {
      ...setup,
      ...engineOf(flags),
      pool,
      phases: flags.phases,
      onProgress: (steps) => show(counted(steps, "step")),
    }),
  );
  const repeat = repeatLine(command, setup.seed);
  if (flags.json) printJson({ ...result, repeat });
  else print(summaryOf(algorithm, setup.network, result, [["Repeat", repeat]]));
  exitWith(statusOf(result.verdict));
}
