import { basename } from "node:path";
import type { Command } from "commander";
import { ThreadPool } from "ringleader";
import { demand } from "ringleader/internal";
import { algorithmFile } from "../options/algorithm.js";
import { addHandlerLimitOptions } from "../options/engine.js";
import { JSON_OPTION } from "../options/json.js";
import { ALGORITHM_OPTION, openRecording, RECORDING_HELP } from "../options/recording.js";
import { repeated, wholeNumber } from "../options/values.js";
import { addPageOptions, pagePath, type ViewFlags } from "../options/view.js";
import { showPage } from "../print/page.js";
import { checkOutputs } from "../shell/files.js";
import { printJson } from "../shell/output.js";

interface Flags extends ViewFlags {
  readonly algorithm?: readonly string[];
  readonly window?: number;
  readonly json?: boolean;
}

const HELP = `\
Step through a recorded execution in your browser, or compare up to three side
by side. This writes one HTML page, which works offline.

Examples:
  ringleader run lelann --ids 1,2 --channels non-fifo --record lelann.rlr
  ringleader view lelann.rlr
  ringleader run lelann --ids 1,2 --record fifo.rlr
  ringleader view fifo.rlr lelann.rlr --out both.html`;

export default function viewCommand(command: Command): void {
  const [algorithmFlag, algorithmHelp] = ALGORITHM_OPTION;
  command
    .summary("step through a recorded execution in your browser")
    .description(HELP)
    .argument("<recordings...>", `${RECORDING_HELP}, or up to three to compare`)
    .option(algorithmFlag, `${algorithmHelp}; give it once, or once for each recording`, repeated)
    .option("--window <steps>", "how many steps of a long execution the page shows at a time", wholeNumber("--window"))
    .option(...JSON_OPTION);
  addPageOptions(addHandlerLimitOptions(command)).action(act);
}

async function act(paths: string[], flags: Flags): Promise<void> {
  const { algorithm: files = [] } = flags;
  demand(files.length <= 1 || files.length === paths.length, "Give --algorithm once, or once for each recording.");
  const page = pagePath({ ...flags, view: true }, paths[0]) as string;
  await checkOutputs({ page }, [...paths, ...files.map(algorithmFile)], flags);
  const pool = new ThreadPool();
  const exhibits = [];
  for (const [at, path] of paths.entries()) {
    exhibits.push({
      ...(await openRecording(path, { ...flags, pool, algorithm: files[at] ?? files[0] })),
      title: basename(path),
    });
  }
  await showPage(page, exhibits, { ...flags, pool }, { windowSteps: flags.window });
  if (flags.json) printJson({ page });
}
