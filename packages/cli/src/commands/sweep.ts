import { type Command, Option } from "commander";
import type { EngineName, LimitOptions, Order } from "ringleader";
import { plotSweep, ROW_FORMATS, type SweepOptions, type SweepRow, sweep } from "ringleader/bench";
import { counted, demand, ORDERS, showCount, type ThreadCount, TOPOLOGIES } from "ringleader/internal";
import { ALGORITHM_HELP, algorithmFile, resolveAlgorithm } from "../options/algorithm.js";
import { addLimitOptions, parseThreads } from "../options/engine.js";
import { JSON_OPTION } from "../options/json.js";
import { addModelOptions, type ModelFlags, modelOf } from "../options/model.js";
import { parseDegree } from "../options/network.js";
import { QUEUE_OPTION } from "../options/queue.js";
import { parseSeeds, parseShard, parseSizes } from "../options/ranges.js";
import { addTermOptions, type TermFlags, type Terms, termsOf } from "../options/terms.js";
import { parseProcesses, wholeNumber } from "../options/values.js";
import { withProgress } from "../print/progress.js";
import { QueueProgress } from "../print/queue.js";
import { showPartlyJudged } from "../print/summary.js";
import { EXIT, exitWith, interruptSignal, statusOf } from "../shell/exit.js";
import { checkOutputs, FORCE_OPTION, saveOutput } from "../shell/files.js";
import { splitList } from "../shell/lists.js";
import { print, printNote, readerGone, reserveStdout } from "../shell/output.js";

type Passed = Pick<SweepOptions, "seeds" | "topology" | "degree" | "jobs" | "shard" | "queue" | "out" | "force">;

interface SweepFlags extends ModelFlags, TermFlags, LimitOptions, Passed {
  readonly n: number[];
  readonly order?: Order[];
  readonly initiators?: string[];
  readonly engine?: EngineName;
  readonly threads?: ThreadCount;
  readonly plot?: string;
  readonly json?: boolean;
}

const HELP = `\
Measure how an algorithm's messages and time grow with the size of the network.
A sweep does one run for each algorithm, size, order of ids and seed, and
writes a row of a table for each run.

Examples:
  ringleader sweep lcr hirschberg-sinclair -n 16..256 --plot growth.svg
  ringleader sweep lcr -n 10,100 --order random,descending --out rows.csv`;

export default function sweepCommand(command: Command): void {
  command
    .summary("measure how messages and time grow with the network")
    .description(HELP)
    .argument("<algorithms...>", `each is ${ALGORITHM_HELP}`)
    .addOption(
      new Option(
        "-n <sizes>",
        "the numbers of processes: a list such as 10,100, or a range such as 16..256, which doubles at each step",
      )
        .argParser(parseSizes)
        .default(parseSizes("16..1024"), "16..1024"),
    )
    .option("--order <orders>", `the orders of ids to try: any of ${ORDERS.join(",")} (default: random)`, parseOrders)
    .addOption(
      new Option("--seeds <seeds>", "how many seeds to try, or which ones, such as 4..6 or 1,7 (default: 3 seeds)")
        .argParser(parseSeeds)
        .conflicts("seed"),
    )
    .addOption(
      new Option("--topology <topology>", "the shape of the networks (default: one that suits each algorithm)").choices(
        TOPOLOGIES,
      ),
    )
    .option("--degree <degree>", "the mean number of neighbours, for --topology random", parseDegree)
    .option(
      "--initiators <processes>",
      "the processes that start on their own, such as 3,2 (default: all)",
      parseProcesses,
    )
    .option("--out <file>", "save the table as a .csv or .json file (default: CSV on standard output)")
    .option("--plot <file>", "plot messages and time against the textbook's curves, in this .svg file")
    .option(...FORCE_OPTION)
    .option(...JSON_OPTION)
    .option("--shard <k/n>", "split the sweep into n parts, and do only part k, such as 2/8", parseShard)
    .option(...QUEUE_OPTION);
  addModelOptions(addTermOptions(command), "those of --seeds")
    .optionsGroup("Engine and limits:")
    .addOption(
      new Option("--engine <engine>", "run in the simulator or on real threads (default: sim)").choices([
        "sim",
        "threads",
      ]),
    )
    .option("--jobs <count>", "how many simulated runs to do at a time (default: one per core)", wholeNumber("--jobs"))
    .option("--threads <count|each>", "how many threads each run uses, with --engine threads", parseThreads);
  addLimitOptions(command).optionsGroup("Options:").action(act);
}

/** The library refuses an order that there is not. */
function parseOrders(text: string, earlier: readonly Order[] = []): Order[] {
  return [...earlier, ...(splitList(text) as Order[])];
}

function optionsOf(flags: SweepFlags, terms: Terms): SweepOptions {
  const { topology, degree, engine, threads, jobs, shard, queue, out, force, initiators } = flags;
  const { maxSteps, maxInFlight, maxMemory, maxHandlerSeconds, maxMoments } = flags;
  const { seed, ...model } = modelOf(flags);
  return {
    ...{ sizes: flags.n, orders: flags.order, seeds: flags.seed === undefined ? flags.seeds : [seed] },
    ...{ topology, degree, engine, threads, jobs, shard, queue, out, force },
    model: { ...model, ...terms, initiators, maxSteps, maxInFlight, maxMemory, maxHandlerSeconds, maxMoments },
  };
}

async function act(names: string[], flags: SweepFlags): Promise<void> {
  const { out, plot, json } = flags;
  reserveStdout();
  await checkOutputs({ rows: out, plot }, [...names.map(algorithmFile), flags.inputsFile], flags);
  demand(plot === undefined || /\.svg$/i.test(plot), `The plot is an SVG file, so ${plot} needs to end in .svg.`);
  const algorithms = await Promise.all(names.map((name) => resolveAlgorithm(name, flags)));
  const terms = await termsOf(algorithms[0], flags);
  const printed = json ? ROW_FORMATS.json : out === undefined ? ROW_FORMATS.csv : undefined;
  const onlyPrinted = out === undefined && plot === undefined;
  const signal = AbortSignal.any([interruptSignal(), ...(onlyPrinted ? [readerGone] : [])]);
  const rows: SweepRow[] = [];
  let total: number | undefined;
  try {
    await withProgress((show, clear) => {
      const queue = new QueueProgress(clear);
      return sweep(algorithms, {
        ...optionsOf(flags, terms),
        signal,
        onQueue: queue.onQueue,
        onStart(runs) {
          total = runs;
          print(printed?.head ?? []);
        },
        onRow(row) {
          if (printed && process.stdout.isTTY) clear();
          print(printed?.line(row, rows.length) ?? []);
          rows.push(row);
          const done = `${showCount(rows.length)} of ${counted(total ?? 0, "run")}`;
          show(`${done}, ${row.algorithm} at n=${showCount(row.n)}${queue.suffix}`);
        },
      });
    });
  } catch (error) {
    if (error !== readerGone.reason) throw error;
  } finally {
    if (total !== undefined) await conclude(rows, total, printed?.tail, flags);
  }
  // The runs that were not done may fail, so 0 would say too much.
  if (rows.length !== total && readerGone.aborted) exitWith(EXIT.unread);
}

/** Also after an interruption: the rows so far are closed off, plotted and counted. */
async function conclude(rows: SweepRow[], total: number, tail: string | undefined, flags: SweepFlags): Promise<void> {
  const { out, plot, engine = "sim" } = flags;
  print(tail ?? []);
  if (plot !== undefined && (rows.length > 0 || total === 0)) await saveOutput("plot", plot, plotSweep(rows), flags);
  const failures = rows.filter(({ verdict }) => verdict !== "ok");
  const worst = failures.find(({ verdict }) => statusOf(verdict) === EXIT.failed) ?? failures[0];
  const done = `${showCount(rows.length)} of ${counted(total, "run")} on the ${engine} engine`;
  const kept = out === undefined ? "" : ` The rows are in ${out}.`;
  printNote(`${done}, ${showCount(rows.length - failures.length)} ok.${kept}`);
  const partly = rows.filter((row) => row.partlyJudged).length;
  if (partly > 0) printNote(`${showPartlyJudged(` of ${counted(partly, "run")}`)}.`);
  if (!worst) return;
  const { algorithm, n, order, seed, verdict, problem = "" } = worst;
  printNote(`${algorithm} -n ${n} --order ${order} --seed ${seed} ended as ${verdict}. ${problem}`);
  exitWith(statusOf(verdict));
}
