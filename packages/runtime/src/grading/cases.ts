// The single runs that follow the search: large networks, and the orders of ids that are worst for the classic algorithms.

import type { RunOptions } from "../api/run.js";
import { JUDGING, momentsFor } from "../engines/limits.js";
import type { Algorithm, SetupOptions } from "../model/index.js";
import { counted, countProcesses, Purpose, Random } from "../model/index.js";
import { defaultTopology, generate, ORDERS, type Topology } from "../model/topology.js";
import type { GradeOptions } from "./marks.js";
import { runsToCompareWork } from "./workload.js";

export interface Case {
  /** Such as `a ring of 64 processes, with descending ids`. */
  readonly description: string;
  readonly setup: SetupOptions;
  /** Finding out whether shared variables matter takes several runs, so it is done once for each size. */
  readonly testsSharing?: boolean;
}

/** The largest tell n² from n log n. One is odd, since halving hides mistakes. */
const SIZES = { ring: [8, 33, 512], graph: [8, 33, 256], complete: [4, 9, 32] };
const GRAPHS: Readonly<Partial<Record<Topology, string>>> = {
  ...{ random: "a random graph", line: "a line", star: "a star", grid: "a grid", complete: "a complete graph" },
};
const LARGEST_COMPLETE = 33;
/** Beyond what is commonly taken for infinity. */
const LARGE_ID = 1_000_000_000;

/** Smaller networks come first, so that a failure is shown on the smallest. None has faults, of which a bound says nothing. */
export function casesFor(algorithm: Algorithm, options: GradeOptions & { readonly seed: number }): Case[] {
  const { network, initiators, channels, repair, delay, links, rounds, inputs, params, roles, seed } = options;
  const model = { initiators, channels, repair, delay, links, rounds, inputs, params, roles };
  const fixedSize = countProcesses(algorithm, options);
  const bySize = network
    ? [[{ description: "the network that was given", setup: { network } }]]
    : (fixedSize ? [fixedSize] : SIZES[algorithm.network]).map((n) => casesOfSize(algorithm, n, options));
  const repeated = (cases: Case[]): Case[] => {
    const length = Math.max(cases.length, algorithm.problem.workload ? runsToCompareWork(cases[0].setup.network.n) : 0);
    return Array.from({ length }, (_, at) => ({ ...cases[at % cases.length], testsSharing: at === 0 }));
  };
  return bySize
    .flatMap(repeated)
    .map((each, at) => ({ ...each, setup: { ...model, ...each.setup, seed: (seed % 2 ** 32) + at } }));
}

function casesOfSize(
  algorithm: Algorithm,
  n: number,
  { seed, gaps = true, rounds }: GradeOptions & { readonly seed: number },
): Case[] {
  const random = new Random(seed, Purpose.network);
  const usual = defaultTopology(algorithm);
  const least = Math.max(1, algorithm.smallestId ?? 1);
  const make = (
    topology: Topology,
    order: (typeof ORDERS)[number],
    ids = `${order} ids`,
    idOf = (rank: number): number => least + rank,
  ): Case => {
    const ranks = generate({ n, order, seed }).ids;
    const network = generate({ n, topology, seed, ids: Array.from(ranks, (rank) => idOf(rank - 1)) });
    const description = `${GRAPHS[topology] ?? "a ring"} of ${counted(n, "process", "processes")}, with ${ids}`;
    return { description, setup: { network } };
  };
  const shapes = algorithm.network === "graph" ? (Object.keys(GRAPHS) as Topology[]) : [usual];
  const orders = ORDERS.filter((order) => order !== "bit-reversal" || (usual === "ring" && (n & (n - 1)) === 0));
  const cases = shapes
    .filter((topology) => topology !== "complete" || topology === usual || n <= LARGEST_COMPLETE)
    .flatMap((topology) => orders.map((order) => make(topology, order)));
  if (gaps && !algorithm.anonymous) {
    cases.push(make(usual, "random", "gaps in the ids", (rank) => least + 2 + 3 * rank + random.below(2)));
    // In rounds, the time may go by the ids.
    if (!(rounds ?? algorithm.synchronous))
      cases.push(make(usual, "random", "very large ids", (rank) => LARGE_ID + 1000 * rank + random.below(999)));
  }
  const counts = { all: [], one: [1], any: [1, Math.ceil(n / 3)] }[algorithm.initiators];
  for (const count of counts) {
    const { description, setup } = make(usual, "random");
    const initiators = [...random.shuffle(Int32Array.from(setup.network.ids)).slice(0, count)];
    cases.push({ description: `${description} and ${counted(count, "initiator")}`, setup: { ...setup, initiators } });
  }
  return cases;
}

/** How a case is run, for the reference and the submissions alike. */
export function runOptionsOf(
  { setup, testsSharing }: Case,
  { maxHandlerSeconds, maxMemory }: GradeOptions,
): RunOptions {
  const maxMoments = momentsFor(setup.network, JUDGING.sweptRun);
  return { ...setup, engine: "sim", maxMoments, maxHandlerSeconds, maxMemory, sharingIsHarmless: !testsSharing };
}
