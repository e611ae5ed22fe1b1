import type { Command } from "commander";
import { type CheckOptions, type CheckResult, check, ThreadPool } from "ringleader";
import { counted, demand, showCount } from "ringleader/internal";
import { ALGORITHM_HELP, resolveAlgorithm } from "../options/algorithm.js";
import { addHandlerLimitOptions } from "../options/engine.js";
import { modelOf } from "../options/model.js";
import { QUEUE_OPTION, QueueProgress } from "../options/queue.js";
import { addSetupOptions, filesRead, type SetupFlags, setupOf } from "../options/setup.js";
import { termsOf } from "../options/terms.js";
import { wholeNumber } from "../options/values.js";
import { addViewOptions, pagePath, type ViewFlags } from "../options/view.js";
import { saveCounterexample } from "../print/counterexample.js";
import { showMs } from "../print/duration.js";
import { showPage } from "../print/page.js";
import { withProgress } from "../print/progress.js";
import { repeatLine } from "../print/repeat.js";
import { showChannels, showNetwork } from "../print/summary.js";
import { fields } from "../print/table.js";
import { exitWith, statusOf } from "../shell/exit.js";
import { checkOutputs } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

type SearchFlags = Pick<
  CheckOptions,
  | "runs"
  | "exhaustive"
  | "allOrders"
  | "upTo"
  | "maxSteps"
  | "maxStates"
  | "threads"
  | "queue"
  | "maxMemory"
  | "maxHandlerSeconds"
>;
type BudgetFlags = Partial<
  Record<`max${"Drops" | "Duplicates" | "Crashes" | "Restarts" | "Partitions" | "Overdue"}`, number>
>;

interface CheckFlags extends SetupFlags, SearchFlags, BudgetFlags, ViewFlags {
  readonly keepNetwork?: boolean;
  readonly record?: string;
  readonly json?: boolean;
}

const EXAMPLES = `
With no network, the search grows from a single process.

Examples:
  ringleader check peterson --channels non-fifo --record peterson.rlr
  ringleader check chang-roberts -n 6 --exhaustive --all-orders --channels non-fifo
  ringleader check raft-election -n 3 --max-drops 2 --max-crashes 1 --max-restarts 1`;

export default function checkCommand(command: Command): void {
  const count = (name: string, help: string, least = 1): Command =>
    command.option(`${name} <count>`, help, wholeNumber(name, least));
  addViewOptions(command, "the failure")
    .description("search for an execution that breaks an algorithm, and shrink it")
    .argument("<algorithm>", ALGORITHM_HELP)
    .option("--record <file>", "save the failure, or a run that had to be stopped, to replay or view it")
    .option("--json", "print one JSON object")
    .optionsGroup("Search:")
    .option("--exhaustive", "cover every schedule, in place of a sample")
    .option("--all-orders", "try every arrangement of the ids, up to rotation")
    .option("--keep-network", "show a failure on the network that was given (the default)")
    .option("--no-keep-network", "look for a smaller network that fails in the same way");
  count("--runs", "the size of the sample (default: 2,000 for an election, and otherwise 1.5 million steps)");
  count("--up-to", "processes, where no network is given (default: 6; exhaustive, 4 on rings and 3 on graphs)");
  count("--max-steps", "where a sampled run is taken to have no end");
  count("--max-states", "where an exhaustive search of one network stops (default: at 40% of the memory)");
  count("--threads", "that search (default: one a core)");
  addHandlerLimitOptions(command.option(...QUEUE_OPTION));
  command.optionsGroup("Faults that the search places, in each execution:");
  count("--max-drops", "lost messages", 0);
  count("--max-duplicates", "messages that arrive twice", 0);
  count("--max-crashes", "crashes", 0);
  count("--max-restarts", "restarts after a crash", 0);
  count("--max-partitions", "partitions, each of which heals", 0);
  count("--max-overdue", "messages that take longer than the algorithm's delayBound", 0);
  addSetupOptions(command).addHelpText("after", EXAMPLES).action(actWithSeed);
}

/** The seed makes the network too, so a command that is given again needs it before the library is called. */
async function actWithSeed(argument: string, flags: CheckFlags, command: Command): Promise<void> {
  if (flags.queue === undefined || flags.seed !== undefined) return act(argument, flags, command);
  const { withQueue } = await import("ringleader/internal/queue");
  await withQueue(flags, async (queue) => {
    const seed = await queue.seed(repeatLine(command, 0));
    await act(argument, { ...flags, seed: String(seed) }, command);
  });
}

async function act(argument: string, flags: CheckFlags, command: Command): Promise<void> {
  const page = pagePath(flags, argument);
  await checkOutputs({ page, recording: flags.record }, filesRead(argument, flags), flags);
  const pool = new ThreadPool();
  const algorithm = await resolveAlgorithm(argument, { ...flags, pool });
  const { ids, idsFile, n, edges, graph, order, topology, degree, format, weight, noEdge, initiators } = flags;
  const isShaped = (order ?? topology ?? degree ?? initiators) !== undefined;
  const isSized = (algorithm.roles ?? flags.inputs ?? flags.inputsFile) !== undefined;
  const grows = (ids ?? idsFile ?? n ?? edges ?? graph) === undefined && !(isSized && isShaped);
  demand(
    !grows || (!isShaped && (format ?? weight ?? noEdge) === undefined),
    "With no network, the search tries all shapes, orders and initiators: to choose one, give a network, as with -n 4.",
  );
  const setup = grows ? { ...modelOf(flags), ...(await termsOf(algorithm, flags)) } : await setupOf(algorithm, flags);
  const options: CheckOptions = { ...setup, ...searchOf(flags) };
  const begun = performance.now();
  const result = await withProgress((show, clear) => {
    const queue = new QueueProgress(clear);
    return check(algorithm, {
      ...options,
      pool,
      onQueue: queue.onQueue,
      record: (flags.record ?? page) !== undefined,
      onProgress({ n, done, states, depth, megabytes, shrinking }) {
        const rate = showCount(Math.round((1000 * states) / (performance.now() - begun)));
        const work =
          states > 0
            ? `${counted(states, "state")}, ${rate} a second, depth ${depth}, ${showCount(megabytes)} MB`
            : counted(done, "run");
        show(shrinking ? "shrinking a failure" : `${counted(n, "process", "processes")}: ${work}${queue.suffix}`);
      },
    });
  });
  const { counterexample, recording } = result;
  const saved = await saveCounterexample(result, flags, argument);
  const repeat = repeatLine(command, result.seed);
  if (flags.json) printJson({ ...result, repeat });
  else {
    const where = options.network
      ? showNetwork(options.network)
      : isSized
        ? counted(result.n, "process", "processes")
        : "growing networks";
    const model = showChannels(result.channels, options.rounds ?? algorithm.synchronous);
    print([`${algorithm.name} on ${where}, ${model}`, "", ...(counterexample ? [...counterexample.story, ""] : [])]);
    print(
      fields([
        ["Verdict", showVerdict(result)],
        ["Why", counterexample || result.stopped === "handler" ? undefined : result.problems],
        ["Search", [showWork(result), ...result.coverage]],
        ...saved,
        ["Repeat", repeat],
      ]),
    );
  }
  if (page) await showPage(page, recording ? [{ algorithm, recording }] : [], flags);
  exitWith(statusOf(result.verdict));
}

function searchOf(flags: CheckFlags): CheckOptions {
  const { runs, exhaustive, allOrders, upTo, maxSteps, maxStates, threads, maxMemory, maxHandlerSeconds } = flags;
  return {
    ...{ runs, exhaustive, allOrders, upTo, maxSteps, maxStates, threads, maxMemory, maxHandlerSeconds },
    keepNetwork: flags.keepNetwork,
    queue: flags.queue,
    budget: {
      drops: flags.maxDrops,
      duplicates: flags.maxDuplicates,
      crashes: flags.maxCrashes,
      restarts: flags.maxRestarts,
      partitions: flags.maxPartitions,
      overdue: flags.maxOverdue,
    },
  };
}

function showVerdict({ verdict, complete, counterexample, stopped, safetyAlone, within }: CheckResult): string {
  if (counterexample) return `${verdict}, after ${counted(counterexample.deliveries, "delivery", "deliveries")}`;
  const isCut = stopped !== undefined && stopped !== "runs";
  if (verdict === "limit")
    return `limit: no failure so far, but ${isCut ? "the search was cut short" : "the search left something out"}`;
  if (verdict !== "ok") return verdict;
  if (!complete) return "ok: no failure was found";
  return `ok: no execution ${within ? "within the bounds " : ""}${safetyAlone ? "is unsafe" : "fails"}`;
}

function showWork({ runs = 0, networks = 0, states, ms }: CheckResult): string {
  const work =
    states !== undefined ? `${counted(states, "state")} on ${counted(networks, "network")}` : counted(runs, "run");
  return `${work}, in ${showMs(ms)}`;
}
