import { parse } from "node:path";
import type { Command } from "commander";
import { demand } from "ringleader/internal";
import { commandLine } from "../print/repeat.js";
import { starter } from "../print/starter.js";
import { fields } from "../print/table.js";
import { FORCE_OPTION, type ForceFlag, saveOutput } from "../shell/files.js";
import { print } from "../shell/output.js";

const HELP = `\
Start an algorithm of your own. This writes a working leader election, with
comments that explain each part, for you to edit.

Example:
  ringleader new mine.ts
  ringleader run mine.ts --ids 3,1,2 --events
  ringleader check mine.ts`;

export default function newCommand(command: Command): void {
  command
    .summary("write a small, commented algorithm for you to edit")
    .description(HELP)
    .argument("<file>", "the .ts or .js file to create")
    .option(...FORCE_OPTION)
    .action(act);
}

async function act(file: string, flags: ForceFlag): Promise<void> {
  const { name, ext } = parse(file);
  demand(/^\.m?[jt]s$/.test(ext), `The new file's name must end in .ts or .js, which ${file} does not.`);
  await saveOutput("starter", file, starter(name, ext.endsWith("ts")), flags);
  print(
    fields([
      ["Written", file],
      ["Run", commandLine("run", file, "--ids", "3,1,2", "--events")],
      ["Check", commandLine("check", file)],
    ]),
  );
}
