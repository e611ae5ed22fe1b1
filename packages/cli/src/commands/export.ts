import { type Command, Option } from "commander";
import { historyOf, replay, ThreadPool, tryReplay } from "ringleader";
import { toDot, toPerfetto, toShiViz } from "ringleader/formats";
import { demand, provenanceOf } from "ringleader/internal";
import type { PictureOptions } from "ringleader/viewer";
import { algorithmFile } from "../options/algorithm.js";
import { addHandlerLimitOptions } from "../options/engine.js";
import { ALGORITHM_OPTION, type Opened, openRecording, RECORDING_HELP } from "../options/recording.js";
import { wholeNumber } from "../options/values.js";
import { checkOutputs, FORCE_OPTION, type ForceFlag, saveOutput } from "../shell/files.js";
import { printPieces, reserveStdout } from "../shell/output.js";

const FORMATS = ["perfetto", "shiviz", "dot", "svg"] as const;

interface ExportFlags extends PictureOptions, ForceFlag {
  readonly to: (typeof FORMATS)[number];
  readonly out?: string;
  readonly algorithm?: string;
}

const HELP = `\
Convert a recording to an SVG picture for slides, or to a file for another
tool: a timeline for Perfetto, a log with vector clocks for ShiViz, or a
drawing of the network for Graphviz.

Examples:
  ringleader run hirschberg-sinclair -n 8 --record hs.rlr
  ringleader export hs.rlr --to svg --out hs.svg
  ringleader export hs.rlr --to svg --picture diagram --step 20 --out part.svg
  ringleader export hs.rlr --to perfetto --out hs.json`;

export default function exportCommand(command: Command): void {
  command
    .summary("convert a recording to a picture, or for another tool")
    .description(HELP)
    .argument("<recording>", RECORDING_HELP)
    .addOption(new Option("--to <format>", "the format to write").choices(FORMATS).makeOptionMandatory())
    .option("--out <file>", "write to this file (default: standard output)")
    .addOption(
      new Option(
        "--picture <which>",
        "for svg, draw the space-time diagram, the network or both (default: both)",
      ).choices(["diagram", "network", "both"]),
    )
    .option(
      "--step <n>",
      "for svg, draw the execution after this many steps (default: at its end)",
      wholeNumber("--step", 0),
    )
    .addOption(new Option("--theme <theme>", "for svg, the colours to use (default: light)").choices(["light", "dark"]))
    .option(...FORCE_OPTION)
    .option(...ALGORITHM_OPTION);
  addHandlerLimitOptions(command).action(act);
}

async function act(path: string, flags: ExportFlags): Promise<void> {
  reserveStdout();
  for (const flag of ["picture", "step", "theme"] as const)
    demand(flags.to === "svg" || flags[flag] === undefined, `--${flag} is only for --to svg.`);
  await checkOutputs({ [flags.to]: flags.out }, [path, algorithmFile(flags.algorithm)], flags);
  const options = { ...flags, pool: new ThreadPool() };
  const pieces = await convert(await openRecording(path, options), options);
  await (flags.out === undefined ? printPieces(pieces) : saveOutput(flags.to, flags.out, pieces, flags));
}

async function convert({ algorithm, recording }: Opened, flags: ExportFlags): Promise<Iterable<string>> {
  const { to: format, maxHandlerSeconds, maxMemory } = flags;
  if (format === "svg") return [await (await import("ringleader/viewer")).makePicture({ algorithm, recording }, flags)];
  await tryReplay(algorithm, recording, flags);
  if (format === "dot")
    return toDot(await replay(algorithm, recording, { engine: "sim", maxHandlerSeconds, maxMemory }));
  const history = historyOf(algorithm, recording, provenanceOf(algorithm));
  return format === "perfetto" ? toPerfetto(history) : toShiViz(history);
}
