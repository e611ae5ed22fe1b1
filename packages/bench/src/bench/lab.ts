import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate, type RunResult } from "ringleader";
import { showCount } from "ringleader/internal";
import type { Sample, Schedule } from "./compare.js";
import type { IdsFile, Peer, PeerName } from "./peers.js";
import type { Findings, Target } from "./report.js";
import type { Stopwatch } from "./stopwatch.js";

/** What a workload has to work with. */
export interface Lab extends Schedule {
  /** The path of the `ringleader` command's script. */
  readonly command: string;
  /** Temporary, and every command's working directory. */
  readonly folder: string;
  readonly stopwatch: Stopwatch;
  readonly scale: number;
  readonly seed: number;
  readonly timeoutMs: number;
  /** Compiled and ready, or undefined if it is missing or was not asked for. */
  peer(name: PeerName): Promise<Peer | undefined>;
}

export interface Workload {
  readonly name: string;
  readonly summary: string;
  readonly peers?: readonly PeerName[];
  /** Its scale in the quick suite, which leaves it out if there is none. */
  readonly quick?: number;
  measure(lab: Lab): Promise<Findings>;
}

/** As one table. */
export function joined(parts: readonly Findings[]): Findings {
  return {
    title: parts.map(({ title }) => title).join("; "),
    rows: parts.flatMap(({ rows }) => rows),
    ratios: parts.flatMap(({ ratios }) => ratios),
    problems: parts.flatMap(({ problems }) => problems),
  };
}

export type RingOrder = "random" | "descending";

export function scaled({ scale }: Lab, full: number): number {
  return Math.max(4, Math.round(full * scale));
}

/** Targets are set for the full sizes, and say nothing of others. */
export function atFullSize({ scale }: Lab, target: Target | undefined): Target | undefined {
  return scale === 1 ? target : undefined;
}

/** A ring of the ids 1 to n, one to a line. */
export function writeIds({ folder, seed }: Lab, n: number, order: RingOrder): IdsFile {
  const path = join(folder, `${order}-${n}.txt`);
  writeFileSync(path, `${generate({ n, order, seed }).ids.join("\n")}\n`);
  return { path, n };
}

export interface CommandRun {
  readonly sample: Sample;
  /** Absent if it was stopped at the timeout. */
  readonly result?: RunResult;
}

/** Times the real command, with `--json`. Throws unless every property held. */
export async function ringleader(lab: Lab, args: readonly string[], timeoutMs?: number): Promise<CommandRun> {
  const { sample, stdout } = await lab.stopwatch.time([process.execPath, lab.command, ...args, "--json"], timeoutMs);
  if (sample.over) return { sample };
  const result: RunResult = JSON.parse(stdout);
  const parts = { startupMs: result.ms.startup, runMs: result.ms.run };
  return { sample: withMessages({ ...sample, ...parts }, result.messages.total), result };
}

/** Adds a count of messages, and their rate over the whole command. */
export function withMessages(sample: Sample, messages: number): Sample {
  return { ...sample, messages, messagesPerSecond: sample.ms && (1000 * messages) / sample.ms };
}

/** Gives a check that throws unless a run sent as many messages as the first did, give or take the `slack`. */
export function agreeingOnMessages(slack: (first: number) => number = () => 0): (messages: number) => void {
  let first: number | undefined;
  return (messages) => {
    first ??= messages;
    if (Math.abs(messages - first) <= slack(first)) return;
    throw new Error(`sent ${showCount(messages)} messages, where the first run sent ${showCount(first)}.`);
  };
}
