import { existsSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import type { Command } from "commander";
import { type GradeOptions, grade, type Mark } from "ringleader";
import { marksToCsv } from "ringleader/formats";
import { demand, onFile, showList } from "ringleader/internal";
import { ALGORITHM_HELP, resolveAlgorithm } from "../options/algorithm.js";
import { addHandlerLimitOptions } from "../options/engine.js";
import { JSON_OPTION } from "../options/json.js";
import { addBudgetOptions, addCountOption, addSearchOptions, type SearchFlags, searchOf } from "../options/search.js";
import { addSetupOptions, filesRead } from "../options/setup.js";
import { withProgress } from "../print/progress.js";
import { repeatLine } from "../print/repeat.js";
import { fields, table } from "../print/table.js";
import { interruptSignal } from "../shell/exit.js";
import { checkOutputs, FORCE_OPTION, type ForceFlag, saveOutput, saveRecorded } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

interface GradeFlags extends SearchFlags, ForceFlag, Pick<GradeOptions, "gaps" | "maxSeconds" | "jobs"> {
  readonly out?: string;
  readonly record?: string;
  readonly json?: boolean;
}

const HELP = `\
Mark a folder of students' submissions as pass or fail. Your own solution, the
reference, sets the problem, the kind of network and the bound on messages.
Each submission is searched for failures, and then run on larger networks.

Examples:
  ringleader grade solution.ts submissions --out marks.csv
  ringleader grade solution.ts submissions --channels non-fifo --max-crashes 1

There is no sandbox: a submission can do anything that you can do on this
machine. Grade files that you do not trust in a container.`;
const SKIPPED_NAMED = 10;

export default function gradeCommand(command: Command): void {
  command
    .summary("mark a folder of submissions against your own solution")
    .description(HELP)
    .argument("<reference>", `your solution: ${ALGORITHM_HELP}`)
    .argument("<folder>", "the folder of submissions: each .ts or .js file in it or its subfolders is one")
    .option("--out <file>", "save the marks to this CSV file")
    .option(
      "--record <folder>",
      "save a recording of each failure in this folder (default: with --out marks.csv, the folder marks-recordings)",
    )
    .option(...FORCE_OPTION)
    .option(...JSON_OPTION)
    .option("--no-gaps", "use only the ids 1 to n on the larger networks, if your exercise promises that");
  addCountOption(
    command,
    "--max-seconds",
    "fail a submission that takes longer to grade (default: 60, or 20 times as long as the reference if that is more)",
  );
  addCountOption(command, "--jobs", "how many submissions to grade at a time (default: one per core)");
  addBudgetOptions(addHandlerLimitOptions(addSearchOptions(command)));
  addSetupOptions(command, { size: "many sizes", seed: "1" }).action(act);
}

async function act(argument: string, folder: string, flags: GradeFlags, command: Command): Promise<void> {
  const { out, gaps, maxSeconds, jobs, seed = "1" } = flags;
  await checkOutputs({ marks: out }, filesRead(argument, flags), flags);
  const recordings = flags.record ?? (out && join(parse(out).dir, `${parse(out).name}-recordings`));
  if (recordings && existsSync(recordings))
    demand(statSync(recordings).isDirectory(), `Cannot save recordings in ${recordings}: it is a file, not a folder.`);
  const reference = await resolveAlgorithm(argument, flags);
  const search = await searchOf(reference, { ...flags, seed });
  const grades = await withProgress((show) => {
    let done = 0;
    const onMark = (_: Mark, of: number): void => show(`${++done} of ${of} marked`);
    return grade(reference, folder, { ...search, gaps, maxSeconds, jobs, onMark, signal: interruptSignal() });
  });
  const { marks, coverage, skipped } = grades;
  const pathOf = ({ file, recording }: Mark): string | undefined =>
    recordings && recording ? join(recordings, `${file}.rlr`) : undefined;
  const repeat = repeatLine(command, grades.seed);
  // The marks are shown first, so that a file that cannot be written loses none.
  if (flags.json) printJson({ ...grades, marks: marks.map((mark) => ({ ...mark, recording: pathOf(mark) })), repeat });
  else {
    print([...table(marks.map(({ file, pass, reason }) => [file, pass ? "pass" : "FAIL", reason])), ""]);
    print(
      fields([
        ["Passed", `${marks.filter(({ pass }) => pass).length} of ${marks.length}`],
        ["Skipped", skipped.length > 0 ? showList(skipped.slice(0, SKIPPED_NAMED), skipped.length) : undefined],
        ["Search", coverage],
        ["Marks", out],
        ["Recordings", marks.some(pathOf) ? recordings : undefined],
        ["Repeat", repeat],
      ]),
    );
  }
  if (out) await saveOutput("marks", out, marksToCsv(marks, pathOf), flags);
  for (const mark of marks) {
    const path = pathOf(mark);
    if (!path) continue;
    await onFile("write", path, () => mkdir(dirname(path), { recursive: true }));
    await saveRecorded(path, mark.recording, flags);
  }
}
