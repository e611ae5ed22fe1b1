import {
  type Algorithm,
  type CheckOptions,
  type CheckResult,
  type Counterexample,
  check,
  generate,
  type Network,
  replay,
  run,
  ThreadPool,
} from "ringleader";
import { catalogue } from "ringleader/algorithms";
import { counted, showCount } from "ringleader/internal";
import { withProgress } from "../print/progress.js";
import { table } from "../print/table.js";
import { EXIT, interruptSignal } from "../shell/exit.js";
import type { Demo } from "./demo.js";

const UP_TO = 3;
const SEED = 1;
const REAL_RUNS = 20;
/** Those for which the textbooks have an algorithm that needs FIFO. */
const PROBLEMS = ["election", "minimum spanning tree", "snapshot", "mutual exclusion"];
/** A page has three panes. */
const ON_THE_PAGE = ["lelann", "chandy-lamport", "lamport-mutex"];

/** What became of one algorithm on one kind of channel. */
interface Cell {
  readonly search: CheckResult;
  /** The verdicts of runs on real threads, left to themselves. */
  readonly real: Readonly<Record<string, number>>;
}

interface Row {
  readonly algorithm: Algorithm;
  readonly fifo: Cell;
  readonly nonFifo: Cell;
  /** Where it fails: the failure's verdict when replayed on threads, and how it does once repaired. */
  readonly mended?: Cell & { readonly replayed: string; readonly failure: Counterexample };
}

const fifo: Demo = {
  description: "which algorithms need FIFO channels, with a proof or a shortest counterexample for each",
  async tell() {
    const algorithms = catalogue.filter(({ synchronous, problem }) => !synchronous && PROBLEMS.includes(problem.name));
    const pool = new ThreadPool();
    const rows: Row[] = [];
    await withProgress(async (show) => {
      for (const algorithm of algorithms) {
        show(algorithm.name);
        rows.push(await rowOf(algorithm, pool));
      }
    });
    const broken = rows.flatMap(({ algorithm, mended }) => (mended ? { algorithm, ...mended } : []));
    const holds = [...rows.map((row) => row.fifo), ...broken].every(({ search }) => search.complete);
    return {
      lines: [
        `Each cell covers every execution on every network of up to ${UP_TO} processes, or stops at the shortest failure.`,
        `In brackets: how many of ${REAL_RUNS} ordinary runs on real threads were correct.`,
        "",
        ...table([
          ["Algorithm", "FIFO", "Non-FIFO", "Non-FIFO, with sequence numbers"],
          ...rows.map((row) => [row.algorithm.name, ...[row.fifo, row.nonFifo, row.mended].map(showCell)]),
        ]),
        ...broken.flatMap(({ algorithm, failure, replayed }) => [
          "",
          `How ${algorithm.name} fails`,
          "",
          ...failure.story,
          `Replayed on ${counted(failure.n, "worker thread")}: ${replayed}.`,
        ]),
        "",
        "To repair any algorithm, add --repair sequence-numbers to run, observe or check.",
      ],
      result: { upTo: UP_TO, rows: rows.map((row) => ({ ...row, algorithm: row.algorithm.name })) },
      recordings: broken
        .filter(({ algorithm }) => ON_THE_PAGE.includes(algorithm.name))
        .map(({ algorithm, failure: { recording } }) => ({
          title: `${algorithm.name} on non-FIFO channels`,
          algorithm,
          recording,
        })),
      status: holds && broken.every(({ failure, replayed }) => replayed === failure.verdict) ? EXIT.ok : EXIT.failed,
    };
  },
};

export default fifo;

async function rowOf(algorithm: Algorithm, pool: ThreadPool): Promise<Row> {
  const signal = interruptSignal();
  const cellOf = async (model: Pick<CheckOptions, "channels" | "repair">, network?: Network): Promise<Cell> => {
    const search = await check(algorithm, { ...model, exhaustive: true, upTo: UP_TO, seed: SEED, threads: 0, signal });
    const real: Record<string, number> = {};
    const topology = algorithm.network === "ring" ? "ring" : "complete";
    const setting =
      network ?? search.counterexample?.recording.setup.network ?? generate({ n: UP_TO, topology, seed: SEED });
    // The seed decides which messages a non-FIFO link holds back, so each run gets its own.
    for (let seed = 1; seed <= REAL_RUNS; seed++) {
      const { verdict } = await run(algorithm, { ...model, network: setting, seed, pool, signal });
      real[verdict] = (real[verdict] ?? 0) + 1;
    }
    return { search, real };
  };
  const row = { algorithm, fifo: await cellOf({ channels: "fifo" }), nonFifo: await cellOf({ channels: "non-fifo" }) };
  const failure = row.nonFifo.search.counterexample;
  if (!failure) return row;
  const { verdict } = await replay(algorithm, failure.recording, { engine: "threads", pool, signal });
  const mended = await cellOf({ channels: "non-fifo", repair: "sequence-numbers" }, failure.recording.setup.network);
  return { ...row, mended: { ...mended, replayed: verdict, failure } };
}

function showCell(cell: Cell | undefined): string {
  if (!cell) return "";
  const { counterexample, complete, states = 0 } = cell.search;
  const found = counterexample
    ? `FAILS on ${counterexample.n}, in ${counterexample.deliveries} deliveries`
    : `${complete ? "proved" : "not settled"}, ${showCount(states)} states`;
  return `${found} (${cell.real.ok ?? 0})`;
}
