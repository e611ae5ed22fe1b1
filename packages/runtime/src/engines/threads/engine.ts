import type { Remote } from "comlink";
import { type Algorithm, type EngineName, InputError, RunawayError } from "../../model/index.js";
import type { AlgorithmModule } from "../../workers/module.js";
import type { ThreadPool } from "../../workers/pool.js";
import type { Thread } from "../../workers/thread.js";
import { Watchdog } from "../../workers/watchdog.js";
import { type Arguments, type Command, callAll, type Engine, type Reply, type Stop, type Watchers } from "../engine.js";
import type { Job } from "../job.js";
import type { BlockReport } from "../report.js";
import { assign } from "./assign.js";
import { NoticeOrder } from "./notice-order.js";
import type { NoticeMessage, RunService } from "./protocol.js";
import { RunSeries, type SharedRun } from "./run-series.js";

const PROGRESS_MS = 200;

/**
 * The controller's side of a run on worker threads. No message between processes passes through here.
 * Named `sim`, it has one worker simulate the run, where a watchdog can stop a user's handler.
 */
export class ThreadsEngine implements Engine {
  runMs = 0;
  private readonly threads: readonly Thread[];
  private readonly watchdog: Watchdog;
  private readonly notices: NoticeOrder;
  private series: RunSeries;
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
    this.series = new RunSeries(algorithm, job, threads, 1);
    this.notices = new NoticeOrder(watchers.notices);
    for (const thread of this.threads)
      thread.onNotice = (message: NoticeMessage) => this.guarded(() => this.notices.add(message, this.shared.counters));
    this.watchdog = new Watchdog(this.threads, job.limits, this.stopRunaway.bind(this));
  }

  get shared(): SharedRun {
    return this.series.current;
  }

  prepare(module: AlgorithmModule): Promise<void> {
    const { job, shared, name } = this;
    return assign(this.threads, { module, job, placement: shared.placement, simulated: name === "sim" });
  }

  async advance(): Promise<Stop> {
    const { series } = this;
    if (series.at > 0) return this.shared.counters.stop ?? "paused";
    const { counters, clock } = this.shared;
    const { progress } = this.watchers;
    this.touch();
    this.reusable = false;
    series.reset();
    const time = (): number => (this.name === "sim" ? performance.now() : clock.now());
    const begun = time();
    const ticker = progress && setInterval(() => this.guarded(() => progress(counters.steps)), PROGRESS_MS);
    const advance = (thread: Thread, index: number): Promise<BlockReport[]> =>
      thread.ask((worker: Remote<RunService>) => worker.advance(series.memoryFor(index)));
    const replies = await Promise.all(this.threads.map(advance)).finally(() => clearInterval(ticker));
    series.settle(replies);
    this.runMs += time() - begun;
    return counters.stop ?? "paused";
  }

  /**
   * Turns to a fresh run of the same job, once this one has been reported on. The threads do up to `ahead` such runs
   * at the next `advance`. False if they can do no more.
   */
  again(ahead: number): boolean {
    if (!this.series.atLast) this.series.at++;
    else if (this.fit) this.series = new RunSeries(this.algorithm, this.job, this.threads.length, ahead);
    else return false;
    this.runMs = this.shared.clock.now();
    return true;
  }

  pause(): void {
    this.shared.counters.end("paused");
  }

  async call<Name extends Command>(block: number, name: Name, ...args: Arguments<Name>): Promise<Reply<Name>> {
    this.touch();
    return (await this.threads[block].ask<RunService, unknown>((worker) =>
      worker.call(this.series.memoryFor(block), this.series.at, name, args),
    )) as Reply<Name>;
  }

  async reports(): Promise<BlockReport[]> {
    const reports = this.shared.reports ?? (await callAll(this, "report"));
    this.reusable = this.series.atLast && this.shared.counters.stop !== "memory";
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

  private get fit(): boolean {
    return this.reusable && this.threads.every((thread) => thread.usable);
  }

  private stopRunaway(thread: Thread, cause: string, process: number): void {
    const code = process < 0 ? "A property" : `A handler of process ${this.job.setup.network.name(process)}`;
    this.series.underWay?.counters.end("handler");
    thread
      .abandon((stack) => thread.ask((worker: Remote<RunService>) => worker.abandon(cause, stack)))
      .catch(() => this.close(new RunawayError(`${code} had to be killed: ${cause}.`)));
  }

  private touch(): void {
    if (this.closed) throw this.closed.reason;
    this.shared.reports = undefined;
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
