// What starting up, more threads and recording do to the whole command.
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Contender, compare, ratio } from "./compare.js";
import { acrossRaces, HS_MILLION, LCR_DESCENDING } from "./elections.js";
import { ringleader, scaled, type Workload } from "./lab.js";

const NODE = "node, an empty script";

export const startup: Workload = {
  name: "startup",
  summary: "small runs as whole commands, against an empty Node script",
  quick: 1,
  async measure(lab) {
    const node = { label: NODE, take: async () => (await lab.stopwatch.time([process.execPath, "-e", ""])).sample };
    const sizes = new Set([3, scaled(lab, 32), scaled(lab, 1000)]);
    const runs = ["-n 3 --engine sim", ...Array.from(sizes, (n) => `-n ${n}`)].map((options): Contender => {
      const args = ["run", "lcr", ...options.split(" "), "--seed", String(lab.seed)];
      return { label: `lcr ${options}`, take: async () => (await ringleader(lab, args)).sample };
    });
    return { title: "small runs", ...(await compare([node, ...runs], lab)), ratios: [] };
  },
};

export const threads: Workload = {
  name: "threads",
  summary: "the same elections on 1, 2, 4 … threads, up to the number of cores",
  quick: 0.1,
  measure: (lab) =>
    acrossRaces(lab, [LCR_DESCENDING, HS_MILLION], async (election, algorithm) => {
      const most = Math.min(availableParallelism(), scaled(lab, LCR_DESCENDING.n));
      const counts = Array.from({ length: Math.ceil(Math.log2(most)) + 1 }, (_, power) => Math.min(2 ** power, most));
      const [one, ...more] = counts.map((count) =>
        election.ours(`${algorithm} on ${count}`, ["--threads", `${count}`]),
      );
      const comparison = await compare([one, ...more], lab);
      return { ...comparison, ratios: more.flatMap(({ label }) => ratio(comparison, "runMs", [one.label, label])) };
    }),
};

/** Each sends about ten million messages. */
const RECORDED = [
  { ...LCR_DESCENDING, n: 4_470 },
  { ...HS_MILLION, n: 180_000 },
];

export const recording: Workload = {
  name: "recording",
  summary: "the time and the bytes a message that recording ten million messages costs",
  quick: 0.1,
  measure: (lab) =>
    acrossRaces(lab, RECORDED, async (election, algorithm) => {
      const file = join(lab.folder, "recorded.rlr");
      const { label, take } = election.ours(`${algorithm} recorded`, ["--record", file]);
      const weigh: Contender["take"] = async () => {
        const sample = await take();
        return { ...sample, bytesPerMessage: sample.messages && statSync(file).size / sample.messages };
      };
      const comparison = await compare([election.ours(algorithm), { label, take: weigh }], lab);
      const ratios = (["ms", "peakMb"] as const).flatMap((metric) => ratio(comparison, metric, [label, algorithm]));
      return { ...comparison, ratios };
    }),
};
