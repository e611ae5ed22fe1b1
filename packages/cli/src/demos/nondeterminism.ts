import {
  type Algorithm,
  generate,
  historyOf,
  type Network,
  type Observation,
  observe,
  type Recording,
  ThreadPool,
} from "ringleader";
import { hirschbergSinclair, lcr } from "ringleader/algorithms";
import { counted, showMessage } from "ringleader/internal";
import { wholeNumber } from "../options/values.js";
import { observationLines } from "../print/observation.js";
import { withProgress } from "../print/progress.js";
import { table } from "../print/table.js";
import { interruptSignal } from "../shell/exit.js";
import type { Demo } from "./demo.js";

const PROCESSES = 8;
const SEED = 1;

const nondeterminism: Demo = {
  description: "how one program on one ring has many different executions",
  configure(command) {
    command.option("--runs <count>", "how many times to run each algorithm", wholeNumber("--runs", 2), 200);
  },
  async tell(command) {
    const { runs } = command.opts();
    const network = generate({ n: PROCESSES, seed: SEED });
    const options = { network, seed: SEED, runs, keep: 2, pool: new ThreadPool(), signal: interruptSignal() };
    const watch = (algorithm: Algorithm): Promise<Observation> =>
      withProgress((show) =>
        observe(algorithm, {
          ...options,
          onRun: (_, soFar) => show(`${algorithm.name}: ${counted(soFar.runs, "run")}`),
        }),
      );
    const twoWay = await watch(hirschbergSinclair);
    const oneWay = await watch(lcr);
    const recordings = twoWay.kept.map(({ recording }) => recording);
    return {
      lines: [
        `The ring is ${network.ids.join(", ")}, with a worker thread for each process, FIFO channels and no added delay.`,
        "Only the operating system's scheduling differs from one run to the next.",
        "",
        "In Hirschberg-Sinclair a process hears from both sides, so messages race:",
        "",
        ...observationLines(network, twoWay),
        "",
        ...partingLines(network, recordings),
        "",
        "In LCR a process hears from one side:",
        "",
        ...observationLines(network, oneWay),
      ],
      result: { ids: [...network.ids], observations: [twoWay, oneWay] },
      recordings: recordings.map((recording, at) => ({
        title: `Hirschberg-Sinclair, execution ${at + 1}`,
        algorithm: hirschbergSinclair,
        recording,
      })),
    };
  },
};

export default nondeterminism;

/** What each process received, in its order. */
function receiptsOf(network: Network, recording: Recording): string[][] {
  const receipts = Array.from(network.ids, (): string[] => []);
  for (const { event } of historyOf(hirschbergSinclair, recording).steps) {
    const { subject, fate } = event;
    if (subject && fate === "handled") {
      receipts[subject.receiver].push(`${showMessage(subject.message)} from ${subject.from}`);
    }
  }
  return receipts;
}

/** The earliest place at which some process's receipts differ between two executions. */
function partingLines(network: Network, recordings: readonly Recording[]): string[] {
  if (recordings.length < 2) return ["These runs all happened to go the same way: try more with --runs."];
  const [first, second] = recordings.map((recording) => receiptsOf(network, recording));
  const longest = Math.max(...[...first, ...second].map((receipts) => receipts.length));
  for (let at = 0; at < longest; at++) {
    const process = first.findIndex((receipts, each) => receipts[at] !== second[each][at]);
    if (process < 0) continue;
    const rows = [at, at + 1].map((each) => ["", each + 1, first[process][each] ?? "", second[process][each] ?? ""]);
    return [
      `Two of these executions differ in what process ${network.name(process)} received:`,
      "",
      ...table([["", "Message", "In one", "In the other"], ...rows]),
    ];
  }
  return [];
}
