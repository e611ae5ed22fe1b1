import type { Remote } from "comlink";
import { type Limits, resolveLimits } from "../engines/limits.js";
import { type Algorithm, InputError, type Network, RunawayError, type Setup } from "../model/index.js";
import { decodeRecording } from "../recording/format/file.js";
import type { Recording } from "../recording/recording.js";
import { CORES } from "../workers/machine.js";
import { ThreadPool } from "../workers/pool.js";
import { reviveNetwork, shareNetwork } from "../workers/shared-memory.js";
import { isBuiltIn, type Source, sourceOf, wasLoaded } from "../workers/source.js";
import type { Thread } from "../workers/thread.js";
import { Watchdog } from "../workers/watchdog.js";
import { JOBS, type JobInput, type JobName, type JobOutput, mapNetworks } from "./jobs.js";
import type { Guarding } from "./options.js";
import type { service } from "./search-service.js";
import type { Stoppage } from "./under-way.js";

export interface SearchWorkersOptions extends Guarding {
  readonly network: Network;
  /** 0 keeps the work on the caller's thread. */
  readonly threads?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Whether to record the execution in which a search has to be stopped. */
  readonly record?: boolean | undefined;
}

/** Steps that returned once may not do so again, if they depend on chance. */
const RECORDING_MS = 10_000;
const FULL: Stoppage = {
  limit: "memory",
  problems: ["A run may grow without end: it passed the limit on memory of --max-memory, or of the heap or machine."],
};

/** Does jobs on supervised workers, which start as they are needed, or here if no worker can load the algorithm. */
export class SearchWorkers {
  /** What had to be stopped and why, in a sentence. That ends all the work. */
  runaway: string | undefined;
  /** The execution in which it was stopped, up to there. */
  stoppedRun: Recording | undefined;
  readonly size: number;
  private readonly limits: Limits;
  private readonly threads: Thread[] = [];
  private readonly idle: Thread[] = [];
  private readonly waiting: ((thread: Thread) => void)[] = [];
  private readonly watchdog: Watchdog;
  private readonly abort = (): void => void this.close();
  private source: Promise<Source | undefined> | undefined;
  private givingUp: Promise<void> | undefined;
  private closing: Promise<unknown> | undefined;

  constructor(
    private readonly algorithm: Algorithm,
    private readonly options: SearchWorkersOptions,
  ) {
    this.size = options.threads ?? CORES;
    this.limits = resolveLimits(algorithm, options.network, options);
    this.watchdog = new Watchdog(this.threads, this.limits, (thread, cause) => void this.stop(thread, cause));
    options.signal?.addEventListener("abort", this.abort);
  }

  /** Whether there are workers to do the jobs. */
  async available(): Promise<boolean> {
    this.source ??= this.size === 0 ? undefined : this.firstLoad();
    return (await this.source) !== undefined;
  }

  async runHere<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobOutput<Name>> {
    const { algorithm } = this;
    return JOBS[name]({ algorithm, builtIn: isBuiltIn(algorithm) }, input as never) as JobOutput<Name>;
  }

  /** Undefined once something has run away. */
  async run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobOutput<Name> | undefined> {
    const { signal } = this.options;
    if ((name !== "search" && isBuiltIn(this.algorithm)) || !(await this.available())) return this.runHere(name, input);
    signal?.throwIfAborted();
    if (this.closing) return undefined;
    // An exhaustive search counts its own memory, and a recording has an end. Only a full heap stops those.
    const grows = name === "search" ? !(input as JobInput<"search">).exhaustive : name !== "dryRun";
    const memoryBytes = grows ? this.limits.memoryBytes : Infinity;
    let thread: Thread | undefined;
    try {
      thread = this.idle.pop();
      if (!thread && this.threads.length < this.size) thread = await this.startThread(this.source as Promise<Source>);
      thread ??= await new Promise<Thread>((free) => this.waiting.push(free));
      const output = await call(thread, "run", name, mapNetworks(input, shareNetwork), memoryBytes);
      if (output !== "memory exceeded") return mapNetworks(output as JobOutput<Name>, reviveNetwork);
      this.givingUp ??= this.giveUp(thread, FULL);
      await this.givingUp;
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof RunawayError) this.runaway ??= FULL.problems[0];
      if (this.runaway === undefined) throw error;
    } finally {
      if (thread) (this.waiting.shift() ?? ((free) => this.idle.push(free)))(thread);
    }
    return undefined;
  }

  async close(): Promise<void> {
    this.watchdog.stop();
    this.options.signal?.removeEventListener("abort", this.abort);
    this.closing ??= Promise.all(this.threads.map((thread) => thread.terminate(new Error("The search has ended."))));
    await this.closing;
  }

  /** Undefined for an algorithm that is written inline, or made by spreading another. */
  private async firstLoad(): Promise<Source | undefined> {
    try {
      const source = await sourceOf(this.algorithm);
      this.idle.push(await this.startThread(source));
      return source;
    } catch (error) {
      if (wasLoaded(this.algorithm) || (!(error instanceof InputError) && isBuiltIn(this.algorithm))) throw error;
      return undefined;
    }
  }

  private async startThread(source: Source | Promise<Source>): Promise<Thread> {
    // One that began now would never be ended.
    if (this.closing) throw new Error("The search has ended.");
    const [thread] = (this.options.pool ?? new ThreadPool()).acquire(1);
    this.threads.push(thread);
    await call(thread, "load", (await source).module);
    return thread;
  }

  private async stop(thread: Thread, message: string): Promise<void> {
    const stack = await thread.interrupt().catch(() => undefined);
    const named = stack === undefined ? undefined : await call(thread, "interrupted").catch(() => undefined);
    const { who = "A handler", process } = named ?? {};
    const where = (await this.source)?.locate?.(stack ?? "");
    this.givingUp ??= this.giveUp(thread, {
      limit: "handler",
      problems: [`${who} was stopped: ${message}${where ? ` (${where})` : ""}.`],
      error: process === undefined ? undefined : { process, during: "running a handler", message, where },
    });
  }

  private async giveUp(thread: Thread, stoppage: Stoppage): Promise<void> {
    [this.runaway] = stoppage.problems;
    if (this.options.record) {
      const timer = setTimeout(this.abort, RECORDING_MS);
      const bytes = await call(thread, "record", stoppage).catch(() => undefined);
      clearTimeout(timer);
      this.stoppedRun = bytes && { ...decodeRecording(bytes), digest: (await this.source)?.digest };
    }
    await this.close();
  }
}

type Service = typeof service;

type Method = keyof Service;
type Answer<Name extends Method> = Promise<Awaited<ReturnType<Service[Name]>>>;

function call<Name extends Method>(thread: Thread, name: Name, ...args: Parameters<Service[Name]>): Answer<Name> {
  return thread.ask((worker: Remote<{ search(...all: unknown[]): never }>) => worker.search(name, ...args));
}

/** Does one job, on a thread of its own where it needs one. */
export async function runJob<Name extends JobName>(
  algorithm: Algorithm,
  options: SearchWorkersOptions,
  name: Name,
  input: JobInput<Name>,
): Promise<{ readonly result?: JobOutput<Name> | undefined; readonly runaway?: string | undefined }> {
  const workers = new SearchWorkers(algorithm, { ...options, threads: options.threads === 0 ? 0 : 1, record: false });
  // The thread ends while the caller goes on.
  return { result: await workers.run(name, input).finally(() => void workers.close()), runaway: workers.runaway };
}

const asked = new WeakMap<Setup, boolean>();

/** The answer is kept for further runs of the same set-up. */
export async function askIfSharingMatters(algorithm: Algorithm, setup: Setup, guarding: Guarding): Promise<boolean> {
  const { maxHandlerSeconds, maxMemory } = guarding;
  const options = { maxHandlerSeconds, maxMemory, network: setup.network };
  if (!asked.has(setup))
    asked.set(setup, (await runJob(algorithm, options, "sharingMatters", { setup })).result ?? true);
  return asked.get(setup) as boolean;
}
