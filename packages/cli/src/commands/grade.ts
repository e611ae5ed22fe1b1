import { existsSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import type { Command } from "commander";
import { type GradeOptions, grade, type Mark } from "ringleader";
import { marksToCsv } from "ringleader/formats";
import { demand, onFile, showList } from "ringleader/internal";
import { ALGORITHM_HELP, resolveAlgorithm } from "../options/algorithm.js";
import { addHandlerLimitOptions } from "../options/engine.js";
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

const EXAMPLES = `
This is no sandbox: a submission runs with your rights, so grade strangers' files in a container.

Examples:
  ringleader grade solution.ts submissions --out marks.csv
  ringleader grade solution.ts submissions --channels non-fifo --max-crashes 1`;
const SKIPPED_NAMED = 10;

export default function gradeCommand(command: Command): void {
  command
    .description("mark a folder of submissions under the terms of your own solution")
    .argument("<reference>", `your solution: ${ALGORITHM_HELP}`)
    .argument("<folder>", "each .ts or .js file in it, or in a folder within it, is a submission")
    .option("--out <file>", "write the marks as CSV")
    .option("--record <folder>", "save each failure there (default: marks-recordings beside --out marks.csv)")
    .option(...FORCE_OPTION)
    .option("--json", "print one JSON object")
    .option("--no-gaps", "promise the ids 1 to n in the large runs");
  addCountOption(command, "--max-seconds", "for each submission (default: 60, or 20 times what the reference takes)");
  addCountOption(command, "--jobs", "submissions at a time (default: one a core)");
  addBudgetOptions(addHandlerLimitOptions(addSearchOptions(command)));
  addSetupOptions(command, "1").addHelpText("after", EXAMPLES).action(act);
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
