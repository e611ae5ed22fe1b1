import { type Command, Option } from "commander";
import type { EngineName, LimitOptions, Order } from "ringleader";
import { plotSweep, ROW_FORMATS, type SweepOptions, type SweepRow, sweep } from "ringleader/bench";
import { counted, demand, ORDERS, showCount, type ThreadCount, TOPOLOGIES } from "ringleader/internal";
import { ALGORITHM_HELP, algorithmFile, resolveAlgorithm } from "../options/algorithm.js";
import { addLimitOptions, parseThreads } from "../options/engine.js";
import { addModelOptions, type ModelFlags, modelOf } from "../options/model.js";
import { parseDegree } from "../options/network.js";
import { QUEUE_OPTION, QueueProgress } from "../options/queue.js";
import { parseSeeds, parseShard, parseSizes } from "../options/ranges.js";
import { addTermOptions, type TermFlags, type Terms, termsOf } from "../options/terms.js";
import { parseProcesses, wholeNumber } from "../options/values.js";
import { withProgress } from "../print/progress.js";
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

export default function sweepCommand(command: Command): void {
  command
    .description("run algorithms over sizes, id orders and seeds, into a table and a plot")
    .argument("<algorithms...>", `each ${ALGORITHM_HELP}`)
    .addOption(
      new Option("-n <sizes>", "a list, 10,100, or a range that doubles")
        .argParser(parseSizes)
        .default(parseSizes("16..1024"), "16..1024"),
    )
    .option("--order <orders>", `some of ${ORDERS.join(",")} (default: random)`, parseOrders)
    .addOption(
      new Option("--seeds <seeds>", "how many, or which: 4..6 or 1,7 (default: 3)")
        .argParser(parseSeeds)
        .conflicts("seed"),
    )
    .addOption(new Option("--topology <topology>", "default: one that suits each algorithm").choices(TOPOLOGIES))
    .option("--degree <degree>", "the mean degree of a random topology", parseDegree)
    .option("--initiators <processes>", "who starts: 3,2 (default: everyone)", parseProcesses)
    .option("--out <file>", "a .csv or .json file (default: CSV on standard output)")
    .option("--plot <file>", "an .svg file, with messages and time against the textbook's curves")
    .option(...FORCE_OPTION)
    .option("--json", "print one JSON object")
    .option("--shard <k/n>", "do only the kth of n parts, from 1", parseShard)
    .option(...QUEUE_OPTION);
  addModelOptions(addTermOptions(command))
    .optionsGroup("Engine:")
    .addOption(new Option("--engine <engine>", "that gives the times (default: sim)").choices(["sim", "threads"]))
    .option("--jobs <count>", "sim runs at a time (default: one a core)", wholeNumber("--jobs"))
    .option("--threads <count|each>", "of each run on threads", parseThreads);
  addLimitOptions(command)
    .optionsGroup("Options:")
    .addHelpText("after", "\nExample:\n  ringleader sweep lcr hirschberg-sinclair -n 16..256 --order random,descending")
    .action(act);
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
