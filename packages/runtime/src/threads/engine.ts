import type { Clock } from "../channels/clock.js";
import { type Commands, callAll, type Engine, type Stop, type Watchers } from "../engine/engine.js";
import { createCommon, type Job, type Notices } from "../engine/job.js";
import type { BlockReport } from "../engine/report.js";
import type { Placement } from "../host/placement.js";
import type { ProcessTable } from "../host/table.js";
import type { AlgorithmModule } from "../load/module.js";
import type { Algorithm } from "../model/algorithm.js";
import { InputError } from "../model/errors.js";
import type { EngineName } from "../model/result.js";
import { Board } from "./board.js";
import { brief, CORES } from "./briefing.js";
import type { ThreadPool } from "./pool.js";
import type { NoticeMessage, RunMemory } from "./protocol.js";
import { allocateShared, realTime } from "./sharing.js";
import type { Thread } from "./thread.js";
import { type Runaway, Watchdog } from "./watchdog.js";

const PROGRESS_MS = 200;
const THREADS_PER_CORE = 64;

/**
 * The controller's side of a run on worker threads. No message between processes passes through here.
 * Named `sim`, it has one worker simulate the run, where a watchdog can stop a user's handler.
 */
export class ThreadsEngine implements Engine {
  readonly table: ProcessTable;
  readonly clock: Clock;
  readonly placement: Placement;
  runMs = 0;
  private readonly threads: readonly Thread[];
  private readonly board: Board;
  private readonly watchdog: Watchdog;
  /** Notices that came before those that they follow, by the number of their first event. */
  private readonly early = new Map<number, Notices>();
  private readonly begun = new Set<number>();
  private nextEvent = 0;
  private finalReports: BlockReport[] | undefined;
  /** Whether the ports are empty and the workers idle, as the next run needs them. */
  private reusable = false;
  private closed: { reason: unknown; done: Promise<void> } | undefined;

  constructor(
    algorithm: Algorithm,
    private readonly job: Job,
    private readonly watchers: Watchers,
    private readonly pool: ThreadPool,
    threads: number,
    readonly name: EngineName,
  ) {
    this.threads = pool.acquire(threads);
    this.board = Board.create(threads);
    ({
      table: this.table,
      clock: this.clock,
      placement: this.placement,
    } = createCommon(algorithm, job, threads, allocateShared, name === "sim" ? undefined : realTime));
    for (const thread of this.threads) thread.onNotice = (message) => this.notice(message);
    const pulses = this.threads.map((_, index) => this.board.pulse(index));
    // A thread that waits for a core in mid-step looks like one that loops.
    const handlerMs = job.limits.handlerMs * Math.ceil(threads / CORES / THREADS_PER_CORE);
    this.watchdog = new Watchdog(pulses, { ...job.limits, handlerMs }, (runaway) => this.stopRunaway(runaway));
  }

  prepare(module: AlgorithmModule): Promise<void> {
    return brief(this.threads, module, this.job, this.placement, this.name === "sim");
  }

  async advance(): Promise<Stop> {
    const { board, clock } = this;
    const { progress } = this.watchers;
    this.touch();
    board.reset();
    const time = (): number => (this.name === "sim" ? performance.now() : clock.now());
    const begun = time();
    const ticker = progress && setInterval(() => this.guarded(() => progress(board.steps)), PROGRESS_MS);
    const advancing = Promise.all(
      this.threads.map((thread, index) => thread.ask((worker) => worker.advance(this.memoryFor(index)))),
    );
    const reports = await advancing.finally(() => clearInterval(ticker));
    clock.stopAt(0);
    this.runMs += time() - begun;
    if (board.stop === "rest") this.finalReports = reports as BlockReport[];
    return board.stop ?? "paused";
  }

  pause(): void {
    this.board.end("paused");
  }

  async call<Name extends keyof Commands>(
    block: number,
    name: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<ReturnType<Commands[Name]>> {
    this.touch();
    return (await this.threads[block].ask<unknown>((worker) =>
      worker.call(this.memoryFor(block), name, args),
    )) as ReturnType<Commands[Name]>;
  }

  async reports(): Promise<BlockReport[]> {
    const reports = this.finalReports ?? (await callAll(this, "report"));
    this.reusable = this.board.stop !== "memory";
    return reports;
  }

  close(reason?: unknown): Promise<void> {
    if (this.closed) return this.closed.done;
    const { threads } = this;
    const ended = reason ?? new InputError("The run has ended.");
    for (const thread of threads) thread.onNotice = undefined;
    this.watchdog.stop();
    const keep = this.reusable && reason === undefined && threads.every((thread) => thread.usable);
    const done = keep ? this.pool.release(threads) : Promise.all(threads.map((thread) => thread.terminate(ended)));
    this.closed = { reason: ended, done: done.then(() => undefined) };
    return this.closed.done;
  }

  private stopRunaway({ thread, process, cause }: Runaway): void {
    this.board.end("handler");
    this.threads[thread].abandonHandler(cause).catch(() => {
      void this.close(
        new InputError(`A handler of process ${this.job.setup.network.name(process)} had to be killed: ${cause}.`),
      );
    });
  }

  /** Undefined once the thread has been given it. */
  private memoryFor(thread: number): RunMemory | undefined {
    if (this.begun.has(thread)) return undefined;
    this.begun.add(thread);
    return [this.table.status.buffer, this.clock.cells.buffer, this.board.memory];
  }

  private touch(): void {
    if (this.closed) throw this.closed.reason;
    this.finalReports = undefined;
  }

  private notice({ notices, first }: NoticeMessage): void {
    this.guarded(() => {
      if (notices.events.length === 0) return this.watchers.notices(notices);
      this.early.set(first, notices);
      for (let next = this.early.get(this.nextEvent); next; next = this.early.get(this.nextEvent)) {
        this.early.delete(this.nextEvent);
        this.nextEvent = (this.nextEvent + next.events.length) | 0;
        this.board.readEvents(next.events.length);
        this.watchers.notices(next);
      }
    });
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
