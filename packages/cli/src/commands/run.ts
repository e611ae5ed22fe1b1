import type { Command } from "commander";
import { type Algorithm, type Run, run, type ThreadPool } from "ringleader";
import type { GraphFile } from "ringleader/formats";
import { counted } from "ringleader/internal";
import { ALGORITHM_HELP, resolveAlgorithm } from "../options/algorithm.js";
import { addEngineOptions, type EngineFlags, engineOf } from "../options/engine.js";
import { JSON_OPTION } from "../options/json.js";
import { warmPool } from "../options/pool.js";
import { addSetupOptions, type ChosenSetup, filesRead, type SetupFlags, setupOf } from "../options/setup.js";
import { treeSaver } from "../options/tree.js";
import { addViewOptions, pagePath, type ViewFlags } from "../options/view.js";
import { type EventPrinter, eventPrinter } from "../print/events.js";
import { showPage } from "../print/page.js";
import { scrolls, withProgress } from "../print/progress.js";
import { repeatLine, replayLine } from "../print/repeat.js";
import { showCounts, summaryOf } from "../print/summary.js";
import type { Field } from "../print/table.js";
import { exitWith, patientInterruptSignal, statusOf } from "../shell/exit.js";
import { checkOutputs, saveRecorded } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

interface RunFlags extends SetupFlags, EngineFlags, ViewFlags {
  readonly json?: boolean;
  readonly phases?: boolean;
  readonly events?: boolean;
  readonly record?: string;
  readonly tree?: string;
}

const HELP = `\
Run an algorithm once on real threads. The summary says whether this execution
was correct, and how many messages it took. One run shows one order of events:
to search many orders for a bug, use "ringleader check".

Examples:
  ringleader run lcr --ids 3,1,2 --events
  ringleader run hirschberg-sinclair -n 100000 --phases
  ringleader run lelann --ids 1,2 --channels non-fifo --record lelann.rlr
  ringleader run ghs --edges 1-2:5,2-3:7,1-3:4 --tree tree.dot
  ringleader run raft-election -n 5 --drop 0.1 --crash 3@100..400`;

export default function runCommand(command: Command): void {
  command
    .summary("run an algorithm once, and say whether it was correct")
    .description(HELP)
    .argument("<algorithm>", ALGORITHM_HELP)
    .option(...JSON_OPTION)
    .option("--phases", "print each phase's messages and surviving candidates")
    .option("--events", "print every step as it happens")
    .option("--record <file>", "save the execution, to replay or view later; Ctrl-C saves the steps so far")
    .option("--tree <file>", "save the spanning tree that the algorithm built, as a .dot or .csv file");
  addEngineOptions(addSetupOptions(addViewOptions(command, "the execution"))).action(act);
}

async function act(argument: string, flags: RunFlags, command: Command): Promise<void> {
  const page = pagePath(flags, argument);
  await checkOutputs(
    { page, recording: flags.record, tree: flags.tree, log: flags.logFile },
    filesRead(argument, flags),
    flags,
  );
  const pool = warmPool(flags);
  const algorithm = await resolveAlgorithm(argument, { ...flags, pool });
  const saveTree = flags.tree === undefined ? undefined : treeSaver(algorithm, flags.tree, flags);
  const setup = await setupOf(algorithm, flags);

  const inRounds = setup.rounds ?? algorithm.synchronous ?? false;
  const saves = (flags.record ?? flags.tree ?? page) !== undefined;
  const events = flags.events ? eventPrinter(setup.network, { json: flags.json, inRounds, saves }) : undefined;
  const repeat = repeatLine(command, setup.seed);
  let json: object | undefined;
  let result: Run;
  try {
    result = await runAsTold(algorithm, setup, flags, pool, events);
    if (flags.record) await saveRecorded(flags.record, result.recording, flags);
    if (result.verdict === "ok") await saveTree?.(result.outcome);
    const { file } = setup;
    json = {
      ...result,
      graph: file && { format: file.format, weight: file.weight, noEdge: file.noEdge, ...file.notes },
      repeat,
    };
  } finally {
    events?.end(json);
  }

  const more: Field[] = [["Graph", showReading(setup.file, flags)], ...savedFields(argument, flags, result)];
  if (!flags.json) print(summaryOf(algorithm, setup.network, result, [...more, ["Repeat", repeat]]));
  else if (!events) printJson(json);
  if (page) await showPage(page, [{ algorithm, recording: result.recording }], { ...flags, pool });
  exitWith(statusOf(result.verdict));
}

function runAsTold(
  algorithm: Algorithm,
  setup: ChosenSetup,
  flags: RunFlags,
  pool: ThreadPool,
  events: EventPrinter | undefined,
): Promise<Run> {
  return withProgress((show) =>
    run(algorithm, {
      ...setup,
      ...engineOf(flags),
      pool,
      record: flags.view || (flags.record ?? flags.out) !== undefined,
      ...(flags.record && { signal: undefined, stopSignal: patientInterruptSignal() }),
      phases: flags.phases,
      onStep: events?.onStep,
      onProgress: scrolls(flags) ? undefined : (steps) => show(counted(steps, "step")),
    }),
  );
}

/** What it took to make a simple, undirected, weighted graph of the input. */
function showReading(file: GraphFile | undefined, flags: RunFlags): string[] {
  if (!file) return [];
  const { format, weight, noEdge, notes } = file;
  const changes = showCounts([
    [notes.directedEdges, "direction ignored", "directions ignored"],
    [notes.selfLoops, "self-loop dropped", "self-loops dropped"],
    [notes.parallelEdges, "parallel edge merged into the lightest", "parallel edges merged into the lightest"],
    [notes.missingWeights, "missing weight taken as 1", "missing weights taken as 1"],
  ]);
  const weights = weight ? `with the weights in "${weight}"` : "with no weights";
  const detail = format === "matrix" && weight ? noEdge && `with ${noEdge} for no edge` : weights;
  const source = flags.graph && `read as ${format}${detail ? `, ${detail}` : ""}`;
  return [source, changes].filter((line) => line !== undefined);
}

function savedFields(argument: string, { record, tree }: RunFlags, { verdict }: Run): Field[] {
  return [
    ["Tree file", tree && (verdict === "ok" ? tree : `${tree} was not written, since the verdict is not ok`)],
    ["Replay", record && replayLine(record, argument)],
  ];
}
