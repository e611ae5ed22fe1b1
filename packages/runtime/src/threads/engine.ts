import type { Clock } from "../channels/clock.js";
import { type Commands, callAll, type Engine, type Stop, type Watchers } from "../engine/engine.js";
import { type Common, createCommon, type Job } from "../engine/job.js";
import type { BlockReport } from "../engine/report.js";
import type { Placement } from "../host/placement.js";
import type { ProcessTable } from "../host/table.js";
import type { AlgorithmModule } from "../load/module.js";
import type { Algorithm } from "../model/algorithm.js";
import { InputError } from "../model/errors.js";
import type { EngineName } from "../model/result.js";
import { Board } from "./board.js";
import { brief, CORES } from "./briefing.js";
import { NoticeOrder } from "./notice-order.js";
import type { ThreadPool } from "./pool.js";
import type { RunMemory } from "./protocol.js";
import { allocateShared, realTime } from "./sharing.js";
import type { Thread } from "./thread.js";
import { type Runaway, Watchdog } from "./watchdog.js";

const PROGRESS_MS = 200;
const THREADS_PER_CORE = 64;

interface SharedRun extends Common {
  readonly board: Board;
  /** Those that came with its rest. */
  reports: BlockReport[] | undefined;
}

/**
 * The controller's side of a run on worker threads. No message between processes passes through here.
 * Named `sim`, it has one worker simulate the run, where a watchdog can stop a user's handler.
 */
export class ThreadsEngine implements Engine {
  runMs = 0;
  private readonly threads: readonly Thread[];
  private readonly watchdog: Watchdog;
  private readonly notices: NoticeOrder;
  /** The runs that the threads do in one call: one, unless `again` asks for more. */
  private runs: SharedRun[];
  private at = 0;
  /** The threads that have been given the memory of those runs. */
  private readonly begun = new Set<number>();
  /** Whether the ports are empty and the workers idle, as the next run needs them. */
  private reusable = false;
  private closed: { reason: unknown; done: Promise<void> } | undefined;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly job: Job,
    private readonly watchers: Watchers,
    private readonly pool: ThreadPool,
    threads: number,
    readonly name: EngineName,
  ) {
    this.threads = pool.acquire(threads);
    this.runs = [this.newRun()];
    this.notices = new NoticeOrder(watchers.notices);
    for (const thread of this.threads)
      thread.onNotice = (message) => this.guarded(() => this.notices.add(message, this.run.board));
    const pulses = this.threads.map((thread) => thread.pulse);
    // A thread that waits for a core in mid-step looks like one that loops.
    const handlerMs = job.limits.handlerMs * Math.ceil(threads / CORES / THREADS_PER_CORE);
    this.watchdog = new Watchdog(pulses, { ...job.limits, handlerMs }, (runaway) => this.stopRunaway(runaway));
  }

  get table(): ProcessTable {
    return this.run.table;
  }

  get clock(): Clock {
    return this.run.clock;
  }

  get placement(): Placement {
    return this.run.placement;
  }

  prepare(module: AlgorithmModule): Promise<void> {
    return brief(this.threads, module, this.job, this.placement, this.name === "sim");
  }

  async advance(): Promise<Stop> {
    if (this.at > 0) return this.run.board.stop ?? "paused";
    const { board, clock } = this.run;
    const { progress } = this.watchers;
    this.touch();
    this.reusable = false;
    for (const run of this.runs) run.board.reset();
    const time = (): number => (this.name === "sim" ? performance.now() : clock.now());
    const begun = time();
    const ticker = progress && setInterval(() => this.guarded(() => progress(board.steps)), PROGRESS_MS);
    const advancing = Promise.all(
      this.threads.map((thread, index) => thread.ask((worker) => worker.advance(this.memoryFor(index)))),
    );
    const replies = await advancing.finally(() => clearInterval(ticker));
    // The threads go no further than a run that does not come to rest.
    const cut = this.runs.findIndex((run) => run.board.stop !== "rest");
    if (cut >= 0) this.runs.length = cut + 1;
    for (const [at, run] of this.runs.entries()) {
      run.clock.stopAt(0);
      const reports = replies.flatMap((reply) => reply?.[at] ?? []);
      if (reports.length === replies.length) run.reports = reports;
    }
    this.runMs += time() - begun;
    return board.stop ?? "paused";
  }

  /**
   * Turns to a fresh run of the same job, once this one has been reported on. The threads do up to `ahead` such runs
   * at the next `advance`. False if they can do no more.
   */
  again(ahead: number): boolean {
    if (++this.at === this.runs.length) {
      this.at--;
      if (!this.fit) return false;
      this.runs = Array.from({ length: ahead }, () => this.newRun());
      this.at = 0;
      this.begun.clear();
    }
    this.runMs = this.run.clock.now();
    return true;
  }

  pause(): void {
    this.run.board.end("paused");
  }

  async call<Name extends keyof Commands>(
    block: number,
    name: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<ReturnType<Commands[Name]>> {
    this.touch();
    return (await this.threads[block].ask<unknown>((worker) =>
      worker.call(this.memoryFor(block), this.at, name, args),
    )) as ReturnType<Commands[Name]>;
  }

  async reports(): Promise<BlockReport[]> {
    const reports = this.run.reports ?? (await callAll(this, "report"));
    this.reusable = this.at === this.runs.length - 1 && this.run.board.stop !== "memory";
    return reports;
  }

  close(reason?: unknown): Promise<void> {
    if (this.closed) return this.closed.done;
    const { threads } = this;
    const ended = reason ?? new InputError("The run has ended.");
    for (const thread of threads) thread.onNotice = undefined;
    this.watchdog.stop();
    const keep = this.fit && reason === undefined;
    const done = keep ? this.pool.release(threads) : Promise.all(threads.map((thread) => thread.terminate(ended)));
    this.closed = { reason: ended, done: done.then(() => undefined) };
    return this.closed.done;
  }

  private get run(): SharedRun {
    return this.runs[this.at];
  }

  private get fit(): boolean {
    return this.reusable && this.threads.every((thread) => thread.usable);
  }

  private newRun(): SharedRun {
    const { length } = this.threads;
    const common = createCommon(
      this.algorithm,
      this.job,
      length,
      allocateShared,
      this.name === "sim" ? undefined : realTime,
    );
    return { ...common, board: Board.create(length), reports: undefined };
  }

  private stopRunaway({ thread, process, cause }: Runaway): void {
    this.runs.find(({ board }) => board.stop !== "rest")?.board.end("handler");
    this.threads[thread].abandonHandler(cause).catch(() => {
      void this.close(
        new InputError(`A handler of process ${this.job.setup.network.name(process)} had to be killed: ${cause}.`),
      );
    });
  }

  /** Undefined once the thread has been given it. */
  private memoryFor(thread: number): RunMemory[] | undefined {
    if (this.begun.has(thread)) return undefined;
    this.begun.add(thread);
    return this.runs.map(({ table, clock, board }) => [table.status.buffer, clock.cells.buffer, board.memory]);
  }

  private touch(): void {
    if (this.closed) throw this.closed.reason;
    this.run.reports = undefined;
  }

  /** A listener that throws fails the run, not the program. */
  private guarded(listen: () => void): void {
    try {
      listen();
    } catch (error) {
      void this.close(error);
    }
  }
}
