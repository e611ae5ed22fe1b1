// Puts the traces of a run's processes together.
import { Rules, type Snapshot } from "../kernel/index.js";
import { entryOf, type Setup, toMicrosecond } from "../model/index.js";
import { type BlockTrace, type ProcessTrace, Traced } from "./tracer.js";

export interface TracedStep {
  readonly process: number;
  /** Its place, from 1, among its process's steps. */
  readonly ordinal: number;
  readonly snapshot: Snapshot | undefined;
  /** Whether it is known to come after all timed steps of an earlier time. */
  readonly timed: boolean;
  /** Its own time or, if that is later, the time of its causes. */
  readonly time: number;
  /** Of its message, on the link; -1 for the port of a step with none. */
  readonly port: number;
  readonly sequence: number;
  readonly duplicates: boolean;
  /** The step that sent its message. */
  readonly cause: TracedStep | undefined;
  /** Greater than that of its causes. */
  readonly level: number;
  position: number;
}

export interface TracedRun {
  readonly setup: Setup;
  readonly traces: readonly BlockTrace[];
  /** Whether it replays a recording that has no times for steps that did not read them. */
  readonly lacksTimes: boolean | undefined;
  /** About as many moments as may be judged. */
  readonly most: number;
}

/**
 * One order in which the steps could have happened. It ends early where the traces do, and is then not `whole`.
 * `withStates` keeps to the steps whose states were copied.
 */
export function causalOrder(run: TracedRun, withStates: boolean): { steps: TracedStep[]; whole: boolean } {
  const { setup, traces: blocks } = run;
  const { network } = setup;
  const rules = run.lacksTimes && !setup.rounds ? new Rules(setup) : undefined;
  const traces = new Map(blocks.flatMap(({ processes }) => processes.map((trace) => [trace.process, trace] as const)));
  const placed = Array.from(network.ids, (): TracedStep[] => []);
  /** By sender, the processes whose next step waits for one of its steps. */
  const waiting = new Map<number, ProcessTrace[]>();
  const toDo = [...traces.values()];
  for (let trace = toDo.pop(); trace; trace = toDo.pop()) {
    const { process, steps: numbers, snapshots } = trace;
    const own = placed[process];
    const before = own.length;
    for (let at = before; at < (withStates ? trace.withStates : snapshots.length); at++) {
      const ownTime = numbers[Traced.numbers * at + Traced.time];
      const port = numbers[Traced.numbers * at + Traced.port];
      const sequence = numbers[Traced.numbers * at + Traced.sequence];
      const sender = port < 0 ? -1 : network.otherEnd(process, port);
      const sentAt = port < 0 ? undefined : traces.get(sender)?.sends[network.otherPort(process, port)][sequence];
      const cause = sentAt === undefined ? undefined : placed[sender][sentAt];
      if (port >= 0 && !cause) {
        entryOf(waiting, sender, () => []).push(trace);
        break;
      }
      const previous = own.at(-1);
      const arrival = cause && toMicrosecond(cause.time + (rules?.delayOf(process, port, sequence) ?? 0));
      const time = Math.max(ownTime, previous?.time ?? 0, arrival ?? 0);
      const level = 1 + Math.max(previous?.level ?? 0, cause?.level ?? 0);
      const timed = ownTime >= 0;
      const duplicates = numbers[Traced.numbers * at + Traced.duplicates] === 1;
      own.push({
        process,
        ordinal: at + 1,
        snapshot: snapshots[at],
        port,
        sequence,
        duplicates,
        timed,
        time,
        cause,
        level,
        position: 0,
      });
    }
    if (own.length > before) for (const next of waiting.get(process)?.splice(0) ?? []) toDo.push(next);
  }
  const isUnfinished = ({ process, truncated, snapshots }: ProcessTrace): boolean =>
    truncated || placed[process].length < snapshots.length;
  const unfinished = blocks.flatMap(({ processes, stopped }) => (stopped ? processes : processes.filter(isUnfinished)));
  // From this time on, a step may be missing.
  let knownUntil = Infinity;
  for (const { process } of unfinished) knownUntil = Math.min(knownUntil, placed[process].at(-1)?.time ?? 0);
  const steps = placed.flat().filter(({ time }) => time <= knownUntil);
  steps.sort((one, other) => one.time - other.time || one.level - other.level);
  for (const [position, step] of steps.entries()) step.position = position;
  return { steps, whole: unfinished.length === 0 };
}

/** Each moment allows so many entries of vector clocks, for each process. */
export const CLOCKS_PER_MOMENT = 64;

/** At n × a step's position: how many steps of each process come before it or are it, by causes and by time. */
export function clocksOf(steps: readonly TracedStep[], n: number): Int32Array {
  const clocks = new Int32Array(n * steps.length);
  const latest = new Int32Array(n).fill(-1);
  // Of the timed steps before the present time, and of those up to it.
  const [before, upTo] = [new Int32Array(n), new Int32Array(n)];
  let now = 0;
  for (const { process, ordinal, timed, time, cause, position } of steps) {
    if (time > now) before.set(upTo);
    now = time;
    const at = n * position;
    if (latest[process] >= 0) join(clocks, at, clocks, n * latest[process], n);
    if (cause) join(clocks, at, clocks, n * cause.position, n);
    if (timed) join(clocks, at, before, 0, n);
    clocks[at + process] = ordinal;
    if (timed) join(upTo, 0, clocks, at, n);
    latest[process] = position;
  }
  return clocks;
}

export function join(clock: Int32Array | number[], at: number, other: Int32Array, otherAt: number, n: number): void {
  for (let process = 0; process < n; process++)
    clock[at + process] = Math.max(clock[at + process], other[otherAt + process]);
}
