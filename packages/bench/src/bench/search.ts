// The exhaustive search against SPIN's compiled verifier, and the time that a default sample takes to find planted bugs.
import type { CheckResult } from "ringleader";
import { showCount } from "ringleader/internal";
import { type Contender, compare, judged, ratio, rowOf, type Sample } from "./compare.js";
import { atFullSize, joined, type Lab, type Workload } from "./lab.js";
import { peerFile } from "./peers.js";
import type { Findings } from "./report.js";
import { compileVerifier } from "./spin.js";

interface Model {
  readonly name: string;
  /** At full size, and at any smaller scale: SPIN's constants, and the options of `check`. */
  readonly sizes: readonly [full: Size, small: Size];
}

type Size = readonly [constants: readonly string[], options: string];

const STAR = "--topology star --order ascending --initiators 1 --channels non-fifo";
const MODELS: readonly Model[] = [
  {
    name: "paxos",
    sizes: [
      [["P=2", "A=4"], "-n 6 --order ascending --channels non-fifo"],
      [["P=1", "A=4"], "-n 5 --order ascending --channels non-fifo"],
    ],
  },
  {
    name: "mutex",
    sizes: [
      [["N=4"], "-n 4 --order ascending"],
      [["N=3"], "-n 3 --order ascending"],
    ],
  },
  {
    name: "commit",
    sizes: [
      [["N=6"], `-n 7 ${STAR}`],
      [["N=3"], `-n 4 ${STAR}`],
    ],
  },
];

async function timeCheck(lab: Lab, words: readonly string[], status: number): Promise<[Sample, CheckResult]> {
  const command = [process.execPath, lab.command, "check", ...words, "--json"];
  const { sample, stdout } = await lab.stopwatch.time(command, undefined, [0, status]);
  return [sample, JSON.parse(stdout)];
}

async function prove(lab: Lab, { name, sizes }: Model): Promise<Findings> {
  const [constants, options] = sizes[lab.scale < 1 ? 1 : 0];
  const [ours, theirs] = [`${name}, ringleader`, `${name}, SPIN`];
  const search: Contender["take"] = async () => {
    const [sample, { complete, states }] = await timeCheck(
      lab,
      [peerFile(`models/${name}.ts`), "--exhaustive", ...options.split(" ")],
      0,
    );
    if (!complete) throw new Error("the search was not complete.");
    return { ...sample, states };
  };
  const verifier = (await lab.peer("spin")) && (await compileVerifier(lab, peerFile(`models/${name}.pml`), constants));
  const verify: Contender["take"] = async () => {
    const { sample, stdout } = await lab.stopwatch.time(verifier ?? [], lab.timeoutMs);
    if (sample.over) return sample;
    if (!/errors: 0\b/.test(stdout) || /too small/.test(stdout))
      throw new Error("the verifier did not prove the model.");
    return { ...sample, states: Number(/(\S+) states, stored/.exec(stdout)?.[1]) };
  };
  const comparison = await compare(
    [{ label: ours, take: search }, ...(verifier ? [{ label: theirs, take: verify }] : [])],
    lab,
  );
  return {
    title: `${name}, ${constants.join(" ")}`,
    ...comparison,
    ratios: ratio(comparison, "ms", [theirs, ours], atFullSize(lab, { atLeast: 2 })),
  };
}

const BUGS: Readonly<Record<string, string>> = {
  "raft, figure 8": "raft.ts -n 3",
  "paxos, no raise": "paxos.ts --param bug=no-raise --channels non-fifo",
  "paxos, first value": "paxos.ts --param bug=first-value",
  "abd, no write-back": "abd.ts",
};
const SEEDS = 10;

/** A seed a run, so that the figures are over the seeds. The time includes shrinking. */
async function find(lab: Lab, label: string): Promise<Findings> {
  const [file, ...options] = BUGS[label].split(" ");
  const seeds = Math.max(1, Math.round(SEEDS * Math.min(1, lab.scale)));
  const samples: Sample[] = [];
  let found = 0;
  for (let seed = lab.seed; seed < lab.seed + seeds; seed++) {
    lab.onProgress?.(`${label}, seed ${seed}`);
    const [sample, { verdict, steps }] = await timeCheck(
      lab,
      [peerFile(`bugs/${file}`), ...options, "--seed", String(seed)],
      1,
    );
    samples.push({ ...sample, steps });
    if (verdict === "violated") found++;
  }
  const ratios = [
    judged(
      `share of ${showCount(seeds)} seeds that find it, ${label}`,
      found / seeds,
      atFullSize(lab, { atLeast: 0.9 }),
    ),
  ];
  return { title: label, rows: [rowOf(label, samples)], ratios, problems: [] };
}

export const search: Workload = {
  name: "search",
  summary: "three proofs against SPIN, and how soon a default sample finds four planted bugs",
  peers: ["spin"],
  async measure(lab) {
    const parts: Findings[] = [];
    for (const model of MODELS) parts.push(await prove(lab, model));
    for (const label of Object.keys(BUGS)) parts.push(await find(lab, label));
    return joined(parts);
  },
};
