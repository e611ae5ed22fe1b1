import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, machine, release, tmpdir, totalmem, type } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "ringleader";
import { demand, messageOf, showList } from "ringleader/internal";
import { recording, startup, threads } from "./costs.js";
import { ELECTIONS } from "./elections.js";
import { features, singleFeatures } from "./features.js";
import { GRAPHS } from "./graphs.js";
import type { Lab, Workload } from "./lab.js";
import { PEER_NAMES, PEERS, type Peer, type PeerName } from "./peers.js";
import { queue } from "./queue.js";
import type { BenchReport, Conditions, Tool, WorkloadResult } from "./report.js";
import { search } from "./search.js";
import { Stopwatch } from "./stopwatch.js";
import { latency, observe } from "./warm.js";

export interface BenchOptions {
  /** The path of the `ringleader` command's script, which is what gets timed. */
  readonly command: string;
  /** Run at their full sizes. Without them or `full`, a quick suite runs on smaller ones. */
  readonly workloads?: readonly string[];
  /** Every workload at its full size. */
  readonly full?: boolean;
  /** Multiplies every size. */
  readonly scale?: number;
  /** All that are installed, by default. */
  readonly peers?: readonly string[];
  /** After the warm-up: 5 by default, and 3 in the quick suite. */
  readonly repeats?: number;
  /** For each run of a peer or a feature: 60 by default, and 3 in the quick suite. */
  readonly timeoutSeconds?: number;
  /** Of the random rings. 1 by default. */
  readonly seed?: number;
  readonly signal?: AbortSignal;
  onStart?(conditions: Conditions): void;
  /** Called before each run. */
  onProgress?(text: string): void;
  onWorkload?(result: WorkloadResult): void;
}

const ALL: readonly Workload[] = [
  ...ELECTIONS,
  ...GRAPHS,
  search,
  startup,
  latency,
  threads,
  observe,
  recording,
  features,
];

/** `queue` needs a server and some minutes, so it runs only when it is named. */
const NAMED: readonly Workload[] = [...ALL, queue];

export const WORKLOADS: readonly Pick<Workload, "name" | "summary">[] = NAMED;

const LONGEST_TIMEOUT_SECONDS = 86_400;

/** Measures workloads one after another. A run that fails or disagrees is one of its workload's `problems`. */
export async function bench(options: BenchOptions): Promise<BenchReport> {
  const { workloads: names = [], full = false, scale = 1, seed = 1, signal } = options;
  const quick = names.length === 0 && !full;
  const { repeats = quick ? 3 : 5, timeoutSeconds = quick ? 3 : 60 } = options;
  demand(!(full && names.length > 0), "The full suite has every workload: name some or ask for it, but not both.");
  demand(
    Number.isInteger(repeats) && repeats >= 1,
    `The repeats must be a whole number of at least 1, not ${repeats}.`,
  );
  demand(scale > 0 && scale <= 3, `The scale must be above 0 and at most 3, not ${scale}.`);
  demand(
    timeoutSeconds > 0 && timeoutSeconds <= LONGEST_TIMEOUT_SECONDS,
    `The timeout must be above 0 seconds and at most a day, not ${timeoutSeconds}.`,
  );
  const chosen = names.length > 0 ? names.map(workloadNamed) : ALL.filter((workload) => full || workload.quick);
  const wanted = (options.peers?.map(peerNamed) ?? PEER_NAMES).filter((name) =>
    chosen.some(({ peers }) => peers?.includes(name)),
  );
  const found = new Map(wanted.map((name) => [name, PEERS[name].find?.()]));
  const folder = mkdtempSync(join(tmpdir(), "ringleader-bench-"));
  try {
    const stopwatch = new Stopwatch(folder, signal);
    const tools = [...ownTools(), ...found.values(), stopwatch.tool].filter((tool) => tool !== undefined);
    const conditions = { machine: thisMachine(), tools, load: loadavg()[0], repeats, timeoutSeconds, seed };
    options.onStart?.(conditions);
    const peer = compilingOnce(found, folder, signal);
    const common = { command: resolve(options.command), folder, stopwatch, repeats, seed, signal, peer };
    const workloads: WorkloadResult[] = [];
    for (const { name, measure, quick: quickScale = 1 } of chosen) {
      const lab: Lab = {
        ...common,
        scale: quick ? scale * quickScale : scale,
        timeoutMs: 1000 * timeoutSeconds,
        onProgress: (text) => options.onProgress?.(`${name}: ${text}`),
      };
      const result = { name, scale: lab.scale, ...(await measure(lab)) };
      workloads.push(result);
      options.onWorkload?.(result);
    }
    return { ...conditions, workloads };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function workloadNamed(name: string): Workload {
  const workload = [...NAMED, ...singleFeatures].find((candidate) => candidate.name === name);
  const choices = (name.startsWith("features:") ? singleFeatures : NAMED).map((choice) => choice.name);
  demand(workload, `There is no workload ${name}: there are ${showList(choices)}.`);
  return workload;
}

function peerNamed(name: string): PeerName {
  const peer = PEER_NAMES.find((candidate) => candidate === name.toLowerCase());
  demand(peer, `There is no peer ${name}: there are ${showList(PEER_NAMES)}.`);
  return peer;
}

function compilingOnce(found: Map<PeerName, Tool | undefined>, folder: string, signal?: AbortSignal): Lab["peer"] {
  const compiled = new Set<Peer>();
  return async (name) => {
    const tool = found.get(name);
    if (!found.has(name) || (tool && "install" in tool)) return undefined;
    const peer = PEERS[name];
    if (compiled.has(peer)) return peer;
    await peer.compile?.(folder, signal).catch((error) => {
      signal?.throwIfAborted();
      throw new InputError(`The ${peer.label} peer does not compile: ${messageOf(error).replace(/\s+/g, " ").trim()}.`);
    });
    compiled.add(peer);
    return peer;
  };
}

function ownTools(): Tool[] {
  const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  return [
    { name: "Ringleader", version },
    { name: "Node", version: process.versions.node },
  ];
}

function thisMachine(): Conditions["machine"] {
  return {
    cpu: cpus()[0]?.model.trim() ?? "unknown",
    cores: availableParallelism(),
    memoryGb: Math.round(totalmem() / 2 ** 30),
    os: `${type()} ${release()} ${machine()}`,
  };
}
