import { EventEmitter } from "node:events";
import { workerData } from "node:worker_threads";
import { Block } from "../engines/block.js";
import type { Engine, Watchers } from "../engines/engine.js";
import { Execution, type Subscriptions } from "../engines/execution.js";
import type { Job } from "../engines/job.js";
import { type LimitOptions, resolveLimits } from "../engines/limits.js";
import { SimEngine } from "../engines/sim/engine.js";
import { ThreadsEngine } from "../engines/threads/engine.js";
import { type Algorithm, demand, type EngineName, type LogEvent, type Setup, type StepEvent } from "../model/index.js";
import { outerVariablesOf } from "../workers/outer-variables.js";
import { countThreads, type ThreadCount, ThreadPool } from "../workers/pool.js";
import { isBuiltIn, provenanceOf, sourceOf, wasLoaded } from "../workers/source.js";
import { WORKER_MARK } from "../workers/thread.js";
import { type LogOptions, openLog } from "./log.js";

/** How a run is carried out and watched. None of it is part of the model. */
export interface EngineOptions extends LimitOptions {
  /** `threads` by default. */
  readonly engine?: EngineName;
  /** By default one for each process up to 32, and one for each core beyond. */
  readonly threads?: ThreadCount;
  /** Where the threads come from and go back to. Without it, they end with the run. */
  readonly pool?: ThreadPool;
  /** Gives the result a `recording` and a `fingerprint`. */
  readonly record?: boolean;
  /** Counts messages and survivors by phase. */
  readonly phases?: boolean;
  /** Keeps the final states in the result's `outcome`. */
  readonly states?: boolean;
  /** @internal For a caller that has found out already that the processes' shared variables change nothing. */
  readonly sharingIsHarmless?: boolean;
  readonly signal?: AbortSignal;
  readonly log?: LogOptions;
  /** Called for each step, in an order that respects causality. */
  readonly onStep?: (event: StepEvent) => void;
  readonly onLog?: (event: LogEvent) => void;
  /** Called a few times a second with the steps so far. */
  readonly onProgress?: (steps: number) => void;
}

/** @internal Starts an engine, with every process still asleep. */
export async function open(
  algorithm: Algorithm,
  setup: Setup,
  options: EngineOptions,
  steering: Pick<Job, "controlled" | "replay" | "lacksTimes" | "interventions"> & LimitOptions = {},
): Promise<Execution> {
  const begun = performance.now();
  const { engine: engineName = "threads", signal, onStep, onLog } = options;
  const isOnWorker = workerData?.mark === WORKER_MARK;
  demand(
    !isOnWorker,
    `${algorithm.name} is defined in a file that also starts runs: move it to a file of its own, which worker threads can load.`,
  );
  demand(engineName === "threads" || engineName === "sim", `The engine is threads or sim, not ${engineName}.`);
  if (engineName === "sim")
    demand(options.threads === undefined, "The sim engine has one thread, so it takes no number of threads.");
  signal?.throwIfAborted();
  const { maxMoments = steering.maxMoments, record, phases, pool } = options;
  const limits = resolveLimits(algorithm, setup.network, { ...options, maxMoments });
  const threads = engineName === "threads" ? countThreads(setup.network.n, options.threads) : 1;
  // A controlled `sim` stays in this thread, where a listener can pause it between two steps.
  const onWorkers = engineName === "threads" || (wasLoaded(algorithm) && !steering.controlled);
  const source = onWorkers ? await sourceOf(algorithm) : undefined;
  const builtIn = isBuiltIn(algorithm);
  const events: Subscriptions = new EventEmitter().setMaxListeners(0) as Subscriptions;
  const log = options.log && (await openLog(options.log, setup.network, events));
  if (onStep) events.on("step", onStep);
  if (onLog) events.on("log", onLog);

  const wants = (name: "step" | "log"): boolean => steering.controlled === true || events.listenerCount(name) > 0;
  const job: Job = { setup, limits, record, phases, events: wants("step"), logs: wants("log"), ...steering };
  const watchers: Watchers = {
    notices(notices) {
      for (const event of notices.logs) events.emit("log", event);
      for (const event of notices.events) events.emit("step", event);
    },
    progress: options.onProgress,
  };
  const lender = pool ?? new ThreadPool();
  const engine: Engine = source
    ? new ThreadsEngine(algorithm, job, watchers, lender, threads, engineName)
    : new SimEngine(Block.simulated(algorithm, job), watchers, builtIn ? undefined : outerVariablesOf(algorithm));
  // A closed pool ends its threads as they come back.
  if (!pool) void lender.close();
  const abort = (): void => void engine.close(signal?.reason);
  signal?.addEventListener("abort", abort);
  const execution = new Execution(algorithm, job, engine, events, {
    ...provenanceOf(algorithm),
    builtIn,
    states: options.states === true,
    sharingMatters: async () =>
      !options.sharingIsHarmless &&
      (await import("../search/search-workers.js")).askIfSharingMatters(algorithm, setup, options),
    closed(run) {
      signal?.removeEventListener("abort", abort);
      if (run) log?.logger[run.verdict === "ok" ? "info" : "warn"]({ result: run }, "run ended");
      log?.close();
    },
  });
  try {
    signal?.throwIfAborted();
    if (source && engine instanceof ThreadsEngine) await engine.prepare(source.module);
    execution.startupMs = performance.now() - begun;
    const { network, ...model } = setup;
    const started = { algorithm: algorithm.name, engine: engineName, threads, n: network.n, seed: setup.seed };
    log?.logger.info(started, "run started");
    log?.logger.debug({ ...model, limits }, "set-up");
  } catch (error) {
    await execution.close(error);
    throw error;
  }
  return execution;
}
