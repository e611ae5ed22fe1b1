import { type Limits, resolveLimits } from "../engines/limits.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Network } from "../model/network.js";
import { decodeRecording } from "../recording/format/file.js";
import type { Recording } from "../recording/recording.js";
import { ThreadPool } from "../workers/pool.js";
import { revived, sendable } from "../workers/shared-memory.js";
import type { Source } from "../workers/source.js";
import type { Thread } from "../workers/thread.js";
import { Watchdog } from "../workers/watchdog.js";
import { type Batch, type Findings, NOTHING_FOUND } from "./batch.js";
import type { DryRun } from "./dry-run.js";
import type { Guarding } from "./options.js";
import type { Terms, Work } from "./search-worker.js";
import { Seat } from "./seat.js";
import type { ShrinkRequest } from "./shrink/request.js";
import type { Cut } from "./stopped-run.js";
import type { Trial } from "./trial.js";

export interface SearchWorkersOptions extends Guarding {
  readonly network: Network;
  readonly threads: number;
  readonly signal?: AbortSignal | undefined;
  /** Whether to record the execution in which a search has to be stopped. */
  readonly record?: boolean | undefined;
}

const WORKER = new URL("./search-worker.js", import.meta.url).href;
/** A search keeps the steps of a run, so by default it may take more than a run alone. */
const KEPT_STEPS_BYTES = 2 ** 29;
/** Steps that returned once may not do so again, if they depend on chance. */
const RETRACE_MS = 10_000;
const FULL: Cut = {
  limit: "memory",
  problems: ["A run reached the limit on memory, which may grow without end; --max-memory raises the limit."],
};

/** Threads that search, shrink or dryRun under a watchdog. They start as they are needed. A runaway ends all their work. */
export class SearchWorkers {
  /** What had to be stopped and why, in a sentence. */
  runaway: string | undefined;
  private cutShort: Recording | undefined;
  private readonly limits: Limits;
  private readonly found = new Int32Array(new SharedArrayBuffer(4));
  private readonly seats: readonly Seat[];
  /** By seat. */
  private readonly threads: Thread[] = [];
  private readonly idle: Thread[] = [];
  private readonly waiting: ((thread: Thread) => void)[] = [];
  private readonly watchdog: Watchdog;
  private readonly abort = (): void => void this.close();
  private closing: Promise<unknown> | undefined;

  constructor(
    algorithm: Algorithm,
    private readonly source: Source,
    private readonly options: SearchWorkersOptions,
  ) {
    this.limits = resolveLimits(algorithm, options.network, options);
    this.seats = Array.from({ length: options.threads }, () => new Seat());
    const heartbeats = this.seats.map(({ heartbeat }) => heartbeat);
    this.watchdog = new Watchdog(heartbeats, this.limits, ({ thread, cause }) => void this.stop(thread, cause));
    options.signal?.addEventListener("abort", this.abort);
  }

  /** Found so far, roughly. */
  get states(): number {
    return Atomics.load(this.found, 0);
  }

  async search(batch: Batch): Promise<Findings> {
    const findings = await this.run("search", {
      ...batch,
      scope: { ...batch.scope, model: sendable(batch.scope.model) },
    });
    return findings ?? { ...NOTHING_FOUND, stopped: "handler", runaway: this.runaway, cutShort: this.cutShort };
  }

  async shrink(request: ShrinkRequest): Promise<Trial | undefined> {
    const trial = await this.run("shrink", { ...request, setup: sendable(request.setup) });
    return trial && { ...trial, setup: revived(trial.setup) };
  }

  dryRun({ recording, ...extent }: DryRun): Promise<void> {
    return this.run("dryRun", { ...extent, recording: { ...recording, setup: sendable(recording.setup) } });
  }

  async close(): Promise<void> {
    this.watchdog.stop();
    this.options.signal?.removeEventListener("abort", this.abort);
    this.closing ??= Promise.all(this.threads.map((thread) => thread.terminate(new Error("The workers has gone."))));
    await this.closing;
  }

  /** Undefined once something has run away. */
  private async run<Name extends keyof Work>(
    name: Name,
    argument: Parameters<Work[Name]>[0],
  ): Promise<ReturnType<Work[Name]> | undefined> {
    const { signal, threads } = this.options;
    signal?.throwIfAborted();
    if (this.closing) return undefined;
    const isNew = this.idle.length === 0 && this.threads.length < threads;
    const thread = isNew
      ? this.recruit()
      : (this.idle.pop() ?? (await new Promise<Thread>((free) => this.waiting.push(free))));
    try {
      if (isNew) await thread.ask((worker) => worker.hire(WORKER, this.termsFor(thread, name === "search")));
      return await perform(thread, name, argument);
    } catch (error) {
      signal?.throwIfAborted();
      const { cause } = error as { cause?: NodeJS.ErrnoException };
      if (cause?.code === "ERR_WORKER_OUT_OF_MEMORY") this.runaway ??= FULL.problems[0];
      if (this.runaway === undefined) throw error;
      await this.close();
      return undefined;
    } finally {
      const next = this.waiting.shift();
      if (next) next(thread);
      else this.idle.push(thread);
    }
  }

  private recruit(): Thread {
    const [thread] = (this.options.pool ?? new ThreadPool()).acquire(1);
    const seat = this.threads.push(thread) - 1;
    thread.onAlert = () => void this.stop(seat, undefined);
    return thread;
  }

  private termsFor(thread: Thread, searches: boolean): Terms {
    return {
      module: this.source.module,
      seat: this.seats[this.threads.indexOf(thread)].memory,
      states: searches ? this.found : undefined,
      memoryBytes: this.limits.memoryBytes + (this.options.maxMemory === undefined ? KEPT_STEPS_BYTES : 0),
    };
  }

  /** With no cause, the thread's memory has grown too much over many steps. */
  private async stop(at: number, cause: string | undefined): Promise<void> {
    const thread = this.threads[at];
    const stack = await thread.interrupt().catch(() => "");
    if (this.runaway !== undefined) return;
    const cut = cause === undefined ? FULL : this.cutAt(this.seats[at], cause, stack);
    [this.runaway] = cut.problems;
    if (this.options.record) {
      const timer = setTimeout(this.abort, RETRACE_MS);
      const bytes = await perform(thread, "retrace", cut).catch(() => undefined);
      clearTimeout(timer);
      this.cutShort = bytes && { ...decodeRecording(bytes), digest: this.source.digest };
    }
    await this.close();
  }

  private cutAt(seat: Seat, message: string, stack: string): Cut {
    const { network } = this.options;
    const where = this.source.locate?.(stack);
    const process = seat.process(network);
    return {
      limit: "handler",
      problems: [`${seat.who(network)} was stopped: ${message}${where ? ` (${where})` : ""}.`],
      error: process === undefined ? undefined : { process, during: "running a handler", message, where },
    };
  }
}

function perform<Name extends keyof Work>(
  thread: Thread,
  name: Name,
  argument: Parameters<Work[Name]>[0],
): Promise<ReturnType<Work[Name]>> {
  return thread.ask((worker) => worker.perform(name, argument)) as Promise<ReturnType<Work[Name]>>;
}
