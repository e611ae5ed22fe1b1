import type { Command } from "commander";
import { type CheckOptions, type CheckResult, check, ThreadPool } from "ringleader";
import { counted, showCount, showNetwork } from "ringleader/internal";
import { ALGORITHM_HELP, resolveAlgorithm } from "../options/algorithm.js";
import { addHandlerLimitOptions } from "../options/engine.js";
import { JSON_OPTION } from "../options/json.js";
import { QUEUE_OPTION } from "../options/queue.js";
import { addBudgetOptions, addCountOption, addSearchOptions, type SearchFlags, searchOf } from "../options/search.js";
import { addSetupOptions, filesRead } from "../options/setup.js";
import { addViewOptions, pagePath, type ViewFlags } from "../options/view.js";
import { saveCounterexample } from "../print/counterexample.js";
import { showMs } from "../print/duration.js";
import { showPage } from "../print/page.js";
import { withProgress } from "../print/progress.js";
import { QueueProgress } from "../print/queue.js";
import { repeatLine } from "../print/repeat.js";
import { showChannels } from "../print/summary.js";
import { fields } from "../print/table.js";
import { exitWith, statusOf } from "../shell/exit.js";
import { checkOutputs } from "../shell/files.js";
import { print, printJson } from "../shell/output.js";

interface CheckFlags extends SearchFlags, ViewFlags, Pick<CheckOptions, "keepNetwork" | "threads" | "queue"> {
  readonly record?: string;
  readonly json?: boolean;
}

const HELP = `\
Search for an execution in which an algorithm fails, and print it as a short
counterexample. By default the search tries a random sample of executions,
which can find a bug but cannot prove that there is none. With --exhaustive it
tries them all. Unless you give a network, it starts with the smallest ones.

Examples:
  ringleader check lcr
  ringleader check peterson --channels non-fifo --record peterson.rlr
  ringleader check chang-roberts -n 6 --exhaustive --all-orders
  ringleader check raft-election -n 3 --max-drops 2 --max-crashes 1`;

export default function checkCommand(command: Command): void {
  addViewOptions(command, "the counterexample")
    .summary("search for an execution in which an algorithm fails")
    .description(HELP)
    .argument("<algorithm>", ALGORITHM_HELP)
    .option("--record <file>", "save the counterexample, or a run that hit a limit, to replay or view later")
    .option(...JSON_OPTION);
  addSearchOptions(command)
    .option("--keep-network", "show the counterexample on the network that you gave (the default)")
    .option("--no-keep-network", "show it on a smaller network, if one fails in the same way");
  addCountOption(command, "--threads", "how many threads to search on (default: one per core)");
  addHandlerLimitOptions(command.option(...QUEUE_OPTION));
  addBudgetOptions(command);
  addSetupOptions(command, { size: "every size up to --up-to" }).action(actWithSeed);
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
  const { keepNetwork, threads } = flags;
  const options: CheckOptions = { ...(await searchOf(algorithm, flags)), keepNetwork, threads, queue: flags.queue };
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
      : (algorithm.roles ?? options.inputs)
        ? counted(result.n, "process", "processes")
        : "networks of increasing size";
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

function showVerdict({ verdict, complete, counterexample, stopped, safetyAlone, within }: CheckResult): string {
  if (counterexample) return `${verdict}, after ${counted(counterexample.deliveries, "delivery", "deliveries")}`;
  const isCut = stopped !== undefined && stopped !== "runs";
  if (verdict === "limit")
    return `limit: no failure so far, but ${isCut ? "the search was cut short" : "the search did not cover every execution"}`;
  if (verdict !== "ok") return verdict;
  if (!complete) return "ok: no failure was found";
  return `ok: no execution ${within ? "within the bounds " : ""}${safetyAlone ? "violates safety" : "fails"}`;
}

function showWork({ runs = 0, networks = 0, states, ms }: CheckResult): string {
  const work =
    states !== undefined
      ? `${counted(states, "state")} from ${counted(networks, "initial configuration")}`
      : counted(runs, "run");
  return `${work}, in ${showMs(ms)}`;
}
