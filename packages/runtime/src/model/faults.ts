import { type Delay, type DelayInput, toDelay } from "./delay.js";
import { demand } from "./errors.js";
import type { Network, ProcessRef } from "./network.js";

/** Times are milliseconds or, in a synchronous run, rounds. */
export interface Crash<Process = ProcessRef> {
  readonly process: Process;
  readonly at: number;
  readonly restartAt?: number;
}

/** Drops the messages between `side` and `other`, which is everyone else by default. */
export interface Partition<Process = ProcessRef> {
  readonly side: readonly Process[];
  readonly other?: readonly Process[];
  /** Drops only what `side` sends. */
  readonly oneWay?: boolean;
  readonly at?: number;
  readonly healAt?: number;
}

export interface FaultOptions {
  /** The chance that a message is lost. */
  readonly drop?: number;
  /** The chance that a message arrives twice. */
  readonly duplicate?: number;
  /** When losing and duplicating stop. By default never, or after one horizon where the problem has one. */
  readonly until?: number;
  readonly crashes?: readonly Crash[];
  readonly partitions?: readonly Partition[];
  /** Processes that start, receive and hear their alarms late. */
  readonly slow?: readonly { readonly process: ProcessRef; readonly delay: DelayInput }[];
}

/** Checked faults, with processes as indices. */
export interface Faults {
  readonly drop: number;
  readonly duplicate: number;
  readonly until?: number;
  /** In order of time. */
  readonly crashes: readonly Crash<number>[];
  readonly partitions: readonly Partition<number>[];
  readonly slow: readonly { readonly process: number; readonly delay: Delay }[];
}

export function resolveFaults(options: FaultOptions, network: Network, horizon: number | undefined): Faults {
  const { drop = 0, duplicate = 0, until = horizon, crashes = [], partitions = [], slow = [] } = options;
  for (const chance of [drop, duplicate]) {
    demand(
      typeof chance === "number" && chance >= 0 && chance <= 1,
      `A probability must be from 0 to 1, not ${chance}.`,
    );
  }
  checkPeriod("faults", 0, until);
  return {
    drop,
    duplicate,
    until: drop + duplicate > 0 ? until : undefined,
    crashes: resolveCrashes(crashes, network),
    partitions: partitions.map((partition) => resolvePartition(partition, network)),
    slow: slow.map(({ process, delay }) => ({ process: network.indexOf(process), delay: toDelay(delay) })),
  };
}

function checkPeriod(what: string, from: number, to: number | undefined): void {
  demand(Number.isFinite(from) && from >= 0, `The time of ${what} must be a number of at least 0, not ${from}.`);
  demand(to === undefined || (Number.isFinite(to) && to >= from), `The end of ${what}, ${to}, is not after ${from}.`);
}

function resolveCrashes(crashes: readonly Crash[], network: Network): Crash<number>[] {
  const downUntil = new Map<number, number>();
  return crashes
    .toSorted((left, right) => left.at - right.at)
    .map(({ process: named, at, restartAt }) => {
      const process = network.indexOf(named);
      checkPeriod(`the crash of ${named}`, at, restartAt);
      demand(at >= (downUntil.get(process) ?? 0), `Process ${named} cannot crash at ${at}: it is still down.`);
      downUntil.set(process, restartAt ?? Infinity);
      return { process, at, restartAt };
    });
}

export function resolvePartition(partition: Partition, network: Network): Partition<number> {
  const { oneWay = false, at = 0, healAt } = partition;
  const side = new Set(network.indicesOf(partition.side));
  const other = partition.other && network.indicesOf(partition.other);
  checkPeriod("a partition", at, healAt);
  demand(side.size > 0 && (other?.length ?? network.n - side.size) > 0, "A partition needs a process on each side.");
  demand(!other?.some((process) => side.has(process)), "A process cannot be on both sides of a partition.");
  return { side: [...side], other, oneWay, at, healAt };
}

/** Tells whether the partition, while it lasts, drops what one process sends to another. */
export function separatorOf({ side, other, oneWay }: Partition<number>): (from: number, to: number) => boolean {
  const [these, those] = [new Set(side), other && new Set(other)];
  const crosses = (from: number, to: number): boolean => these.has(from) && (those?.has(to) ?? !these.has(to));
  return (from, to) => crosses(from, to) || (!oneWay && crosses(to, from));
}

export function healed(partition: Partition<number>, now: number): Partition<number> {
  const { at = 0, healAt = Infinity } = partition;
  return at <= now ? { ...partition, healAt: Math.min(healAt, now) } : partition;
}

export function hasFaults({ drop, duplicate, crashes, partitions, slow }: Faults): boolean {
  return drop + duplicate + crashes.length + partitions.length + slow.length > 0;
}

/** The time of the last change that the faults make. */
export function lastFaultTime({ until = 0, crashes, partitions }: Faults): number {
  const changes = crashes.map(({ at, restartAt }) => restartAt ?? at);
  for (const { at = 0, healAt = at } of partitions) changes.push(healAt);
  return changes.reduce((latest, time) => Math.max(latest, time), until);
}
