// Each feature through the command, at a size and at ten times that size, so that the worst gap shows.
import { join } from "node:path";
import { catalogue } from "ringleader/algorithms";
import { showCount } from "ringleader/internal";
import { type Contender, compare, judged } from "./compare.js";
import { GRAPH_WRITERS, writeGraph } from "./graph-files.js";
import { type Lab, ringleader, scaled, type Workload } from "./lab.js";
import type { Findings, Ratio, Row } from "./report.js";

interface Feature {
  readonly name: string;
  /** The smaller size. */
  readonly n: number;
  /** Makes any files that the command reads, and gives its arguments. */
  prepare(lab: Lab, n: number): Promise<string[]>;
}

function running(name: string, n: number, words: string): Feature {
  return { name, n, prepare: async (lab, size) => ["run", ...`${words} -n ${size} --seed ${lab.seed}`.split(" ")] };
}

/** Ten times a size should take a few seconds at most. A complete network has n² links, whatever is sent on them. */
const SIZES = { ring: 10_000, graph: 5000, complete: 80 } as const;
/** Those whose messages grow as n² on a ring, or whose rounds far outnumber the processes. */
const SMALLER: Readonly<Record<string, number>> = {
  lelann: 500,
  "lelann-robust": 500,
  "itai-rodeh": 300,
  "dijkstra-ring": 200,
  "variable-speeds": 2000,
};

const HS = "hirschberg-sinclair";
const recorded = running("recording", 20_000, `${HS} --record features.rlr`);

function replaying(name: string, ...options: string[]): Feature {
  async function prepare(lab: Lab, n: number): Promise<string[]> {
    const file = join(lab.folder, `${name}-${n}.rlr`);
    await ringleader(lab, ["run", HS, "-n", `${n}`, "--seed", `${lab.seed}`, "--record", file], lab.timeoutMs);
    return ["replay", file, ...options];
  }
  return { name, n: recorded.n, prepare };
}

/** One wave over the graph is little work beside reading it. */
function reading(extension: string): Feature {
  return {
    name: `read-${extension}`,
    n: 20_000,
    prepare: async (lab, n) => [
      "run",
      "echo-extinction",
      "--graph",
      writeGraph(lab, n, extension),
      "--initiators",
      "1",
    ],
  };
}

const FEATURES: readonly Feature[] = [
  // On threads, an algorithm that is judged at a horizon takes that long, however little work it is.
  // One with roles has the size that they give it.
  ...catalogue
    .filter(({ roles }) => !roles)
    .map(({ name, network, problem }) =>
      running(name, SMALLER[name] ?? SIZES[network], problem.horizon === undefined ? name : `${name} --engine sim`),
    ),
  running("sim", 20_000, `${HS} --engine sim`),
  // On threads, the wait for a message to go round the ring is real: the delay is kept short.
  running("delays", 2000, `${HS} --delay 0..2us`),
  running("sim-delays", 5000, `${HS} --delay 0..5 --engine sim`),
  running("non-fifo", 10_000, `${HS} --channels non-fifo`),
  running("rounds", 10_000, `${HS} --rounds`),
  running("phases", 20_000, `${HS} --phases`),
  // Copies of the winning token are copied in turn, so a larger chance would make the work itself exponential.
  running("faults", 20_000, "lcr --duplicate 0.000005 --slow 1:1"),
  running("crashes", SIZES.complete, "raft-election --crash 1@100..400 --drop 0.01 --engine sim"),
  recorded,
  replaying("replay", "--engine", "threads"),
  replaying("sim-replay", "--engine", "sim"),
  ...Object.keys(GRAPH_WRITERS).map(reading),
];

function contenderOf(lab: Lab, { name, prepare }: Feature, n: number): Contender {
  let args: string[] | undefined;
  async function take(): ReturnType<Contender["take"]> {
    args ??= await prepare(lab, n);
    return (await ringleader(lab, args, lab.timeoutMs)).sample;
  }
  return { label: `${name}, n=${showCount(n)}`, take };
}

/** So small that its time is the command's start-up, yet past the sizes that get a thread for each process. */
const BASE_N = 40;
/** A smaller difference between two commands' times is noise. */
const RESOLUTION_MS = 10;

/** How much dearer a message has become, start-up aside: or a process, if a run was stopped or the messages hardly grew. */
function growth(name: string, rows: readonly Row[]): Ratio[] {
  if (rows.length < 3 || rows[0].over || rows[1].over) return [];
  const [baseMs, smallMs, largeMs] = rows.map(({ figures }) => figures.ms?.median ?? 0);
  const [, small = 0, large = 0] = rows.map(({ figures }) => figures.messages?.median);
  const [smallNet, largeNet] = [smallMs, largeMs].map((ms) => Math.max(RESOLUTION_MS, ms - baseMs));
  const [unit, more] = large > 5 * small ? ["message", large / small] : ["process", 10];
  const label = `${name}: time a ${unit}, larger ÷ smaller`;
  return [judged(label, largeNet / smallNet / more, undefined, rows[2].over)];
}

async function measureFeatures(lab: Lab, chosen: readonly Feature[]): Promise<Findings> {
  const [rows, ratios, problems]: [Row[], Ratio[], string[]] = [[], [], []];
  for (const feature of chosen) {
    const n = Math.max(2 * BASE_N, scaled(lab, feature.n));
    const contenders = [BASE_N, n, 10 * n].map((size) => contenderOf(lab, feature, size));
    const comparison = await compare(contenders, lab);
    rows.push(...comparison.rows);
    ratios.push(...growth(feature.name, comparison.rows));
    problems.push(...comparison.problems);
  }
  ratios.sort((one, other) => other.value - one.value);
  return { title: "a size and ten times that size, the worst growth first", rows, ratios, problems };
}

export const features: Workload = {
  name: "features",
  summary: "each algorithm, model and graph reader at a size and ten times that size; features:NAME for one",
  measure: (lab) => measureFeatures(lab, FEATURES),
};

export const singleFeatures: readonly Workload[] = FEATURES.map((feature) => ({
  ...features,
  name: `features:${feature.name}`,
  measure: (lab) => measureFeatures(lab, [feature]),
}));
