// Workloads beyond ring elections, as a user's files, against their twins in Go.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate, type Topology } from "ringleader";
import { showCount } from "ringleader/internal";
import { type Contender, compare, ratio } from "./compare.js";
import { OURS } from "./elections.js";
import { linksOf } from "./graph-files.js";
import { agreeingOnMessages, atFullSize, type Lab, ringleader, scaled, type Workload, withMessages } from "./lab.js";
import { goProgram, peerFile } from "./peers.js";
import type { Findings } from "./report.js";

interface GraphRace {
  readonly algorithm: "floodmax" | "echo" | "clocks";
  readonly topology: Topology;
  readonly n: number;
  readonly degree?: number;
  /** How many times faster than Go it should be. */
  readonly goal: number;
}

function againstGo(name: string, race: GraphRace): Workload {
  const { algorithm, topology, goal } = race;
  async function measure(lab: Lab): Promise<Findings> {
    const n = scaled(lab, race.n);
    const edges = writeEdges(lab, race, n);
    const network = topology === "ring" ? ["-n", String(n), "--order", "ascending"] : ["--graph", edges];
    const options = algorithm === "echo" ? [...network, "--initiators", "1"] : network;
    const check = agreeingOnMessages();
    const ours: Contender["take"] = async () => {
      const { sample } = await ringleader(lab, ["run", peerFile(`${algorithm}.ts`), ...options]);
      check(sample.messages ?? 0);
      return sample;
    };
    const go: Contender["take"] = async () => {
      const command = [goProgram(lab.folder, "graph"), algorithm, edges];
      const { sample, stdout } = await lab.stopwatch.time(command, lab.timeoutMs);
      if (sample.over) return sample;
      const { messages }: { messages: number } = JSON.parse(stdout);
      check(messages);
      return withMessages(sample, messages);
    };
    const peers = (await lab.peer("go")) ? [{ label: "Go", take: go }] : [];
    const comparison = await compare([{ label: OURS, take: ours }, ...peers], lab);
    const ratios = ratio(comparison, "ms", ["Go", OURS], atFullSize(lab, { atLeast: goal }));
    return { title: `${algorithm}, ${topology}, n=${showCount(n)}`, ...comparison, ratios };
  }
  const summary = `${algorithm} from a user's file, ${topology}, n=${showCount(race.n)}, against Go`;
  return { name, summary, peers: ["go"], measure };
}

/** A graph of the ids 1 to n, an edge to a line. */
function writeEdges({ folder, seed }: Lab, { topology, degree }: GraphRace, n: number): string {
  const network = generate({ n, topology, order: "ascending", degree: degree && Math.min(degree, n - 1), seed });
  const lines = linksOf(network).map(([from, to]) => `${from} ${to}\n`);
  const path = join(folder, `${topology}-${n}-edges.txt`);
  writeFileSync(path, lines.join(""));
  return path;
}

export const GRAPHS: readonly Workload[] = [
  againstGo("floodmax-grid", { algorithm: "floodmax", topology: "grid", n: 40_000, goal: 2 }),
  againstGo("floodmax-random", { algorithm: "floodmax", topology: "random", n: 40_000, degree: 4, goal: 2 }),
  againstGo("echo", { algorithm: "echo", topology: "random", n: 500_000, degree: 6, goal: 1.5 }),
  againstGo("clocks", { algorithm: "clocks", topology: "ring", n: 5000, goal: 1 }),
];
