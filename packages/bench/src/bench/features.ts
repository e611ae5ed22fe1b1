// Each feature through the command, at a size and at ten times that size, so that the worst gap shows.
import { join } from "node:path";
import { catalogue } from "ringleader/algorithms";
import { type Contender, compare, judged } from "./compare.js";
import { GRAPH_WRITERS, writeGraph } from "./graph-files.js";
import { type Lab, ringleader, scaled, showCount, type Workload } from "./lab.js";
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

/** Smaller for the algorithms whose work grows as n², and for those on graphs. */
const SIZES: Readonly<Record<string, number>> = {
  lelann: 1000,
  "lelann-robust": 1000,
  "itai-rodeh": 500,
  "sync-kruskal": 10_000,
  ghs: 10_000,
  "echo-extinction": 10_000,
  bully: 10,
  "raft-election": 10,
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
  ...catalogue.map(({ name }) => running(name, SIZES[name] ?? 50_000, name)),
  running("sim", 20_000, `${HS} --engine sim`),
  // On threads, the wait for a message to go round the ring is real: the delay is kept short.
  running("delays", 5000, `${HS} --delay 0..2us`),
  running("sim-delays", 5000, `${HS} --delay 0..5 --engine sim`),
  running("non-fifo", 10_000, `${HS} --channels non-fifo`),
  running("rounds", 10_000, `${HS} --rounds`),
  running("phases", 20_000, `${HS} --phases`),
  running("faults", 20_000, "lcr --duplicate 0.001 --slow 1:1"),
  running("crashes", 10, "raft-election --crash 1@100..400 --drop 0.01 --engine sim"),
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

/** How much dearer a message has become. A run that was stopped counts as ten times the messages. */
function growth(name: string, [small, large]: readonly Row[]): Ratio[] {
  const { ms, messages } = small?.figures ?? {};
  if (!ms || !messages || !large?.figures.ms) return [];
  const work = large.figures.messages ? large.figures.messages.median / messages.median : 10;
  const label = `${name}: time ${large.figures.messages ? "a message" : "a process"}, larger ÷ smaller`;
  return [judged(label, large.figures.ms.median / ms.median / work, undefined, large.over)];
}

async function measureFeatures(lab: Lab, chosen: readonly Feature[]): Promise<Findings> {
  const [rows, ratios, problems]: [Row[], Ratio[], string[]] = [[], [], []];
  for (const feature of chosen) {
    const n = Math.max(8, scaled(lab, feature.n));
    const comparison = await compare([contenderOf(lab, feature, n), contenderOf(lab, feature, 10 * n)], lab);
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
