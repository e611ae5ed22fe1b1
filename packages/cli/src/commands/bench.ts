import type { Command } from "commander";
import { bench, PEER_NAMES, WORKLOADS } from "ringleader/bench";
import { demand, parseDuration } from "ringleader/internal";
import { wholeNumber } from "../options/values.js";
import { conditionLines, workloadLines } from "../print/bench.js";
import { withProgress } from "../print/progress.js";
import { fields } from "../print/table.js";
import { EXIT, exitWith, interruptSignal } from "../shell/exit.js";
import { splitList } from "../shell/lists.js";
import { print, printJson } from "../shell/output.js";

interface BenchFlags {
  readonly full?: boolean;
  readonly peers?: string[];
  readonly repeats?: number;
  readonly timeout?: number;
  readonly scale?: number;
  readonly seed?: number;
  readonly json?: boolean;
}

const HELP = `\
Measure Ringleader's own speed and memory use on this machine, and compare them
with Go, Erlang, SPIN and plain postMessage. To measure an algorithm, use
"ringleader sweep".

Examples:
  ringleader bench
  ringleader bench hs-random --scale 0.01 --repeats 1`;

export default function benchCommand(command: Command): void {
  const workloads = fields(WORKLOADS.map(({ name, summary }) => [name, summary])).join("\n");
  command
    .summary("measure Ringleader's own speed and memory use")
    .description(HELP)
    .argument(
      "[workloads...]",
      "the workloads to run at full size, from the list below (default: a quick suite that takes about a minute)",
    )
    .option("--full", "run every workload at full size, which needs about 5 GB of memory")
    .option(
      "--peers <names>",
      `what to compare with: any of ${PEER_NAMES.join(",")}, or none (default: all that are installed)`,
      parsePeers,
    )
    .option(
      "--repeats <count>",
      "how many times to time each program, after a warm-up (default: 5, or 3 in the quick suite)",
      wholeNumber("--repeats"),
    )
    .option(
      "--timeout <seconds>",
      "stop a run of a peer or of a feature after this many seconds (default: 60, or 3 in the quick suite)",
      parseSeconds,
    )
    .option("--scale <factor>", "multiply every workload's size by this factor, such as 0.1", parseScale)
    .option("--seed <seed>", "the seed of the random rings (default: 1)", wholeNumber("--seed", 0))
    .option("--json", "print the result as one JSON object, with every measurement")
    .addHelpText("after", `\nWorkloads:\n${workloads}`)
    .action(act);
}

function parsePeers(text: string): string[] {
  return text === "none" ? [] : splitList(text);
}

function parseSeconds(text: string): number {
  const ms = parseDuration(text, "s");
  demand(ms > 0, `--timeout takes a number of seconds, such as 30, not "${text}".`);
  return ms / 1000;
}

function parseScale(text: string): number {
  demand(Number(text) > 0, `--scale takes a number, such as 0.1, not "${text}".`);
  return Number(text);
}

async function act(workloads: string[], { json, timeout, ...flags }: BenchFlags): Promise<void> {
  const signal = interruptSignal();
  // The programs under test are in process groups of their own, so only this one can stop them.
  for (const name of ["SIGTERM", "SIGHUP"]) process.once(name, () => process.emit("SIGINT"));
  const report = await withProgress((show, clear) => {
    const tell = (lines: string[]): void => {
      clear();
      if (!json) print(lines);
    };
    return bench({
      ...flags,
      command: process.argv[1],
      workloads,
      timeoutSeconds: timeout,
      signal,
      onStart: (conditions) => tell(conditionLines(conditions)),
      onProgress: show,
      onWorkload: (result) => tell(["", ...workloadLines(result)]),
    });
  });
  if (json) printJson(report);
  exitWith(report.workloads.some(({ problems }) => problems.length > 0) ? EXIT.failed : EXIT.ok);
}
