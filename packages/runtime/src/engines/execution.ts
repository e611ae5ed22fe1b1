import type { Algorithm } from "../model/algorithm.js";
import type { Delay } from "../model/delay.js";
import { InputError } from "../model/errors.js";
import type { Faults } from "../model/faults.js";
import type { Recording } from "../recording/recording.js";
import { ownerOf } from "../wire/placement.js";
import { conclude, type Provenance, type Run } from "./conclude.js";
import { callAll, type Engine, type Stop } from "./engine.js";
import type { Job } from "./job.js";

export interface ExecutionOptions extends Provenance {
  readonly algorithm: Algorithm;
  readonly job: Job;
  readonly engine: Engine;
  /** When setting up began, by `performance.now`. */
  readonly begun: number;
  /** Keeps the final states in the outcome. */
  readonly states: boolean;
  /** Carries out the judging, where a user's properties might never return. */
  readonly guard?: (algorithm: Algorithm, conclude: (algorithm: Algorithm) => Run) => Run;
  /** Called once, when the engine has closed; with the result, if there is one. */
  closed(run: Run | undefined): void;
}

/** A run between the opening and the closing of its engine. */
export class Execution {
  readonly algorithm: Algorithm;
  job: Job;
  readonly engine: Engine;
  private startupMs = 0;
  private closing: Promise<void> | undefined;

  constructor(private readonly options: ExecutionOptions) {
    this.algorithm = options.algorithm;
    this.job = options.job;
    this.engine = options.engine;
  }

  /** Marks the end of start-up. */
  ready(): void {
    this.startupMs = performance.now() - this.options.begun;
  }

  /** They join the set-up, so that the verdict, the counts and a recording know of them. */
  async setPartitions(change: (partitions: Faults["partitions"]) => Faults["partitions"]): Promise<void> {
    const partitions = change(this.job.setup.faults.partitions);
    await callAll(this.engine, "setPartitions", partitions);
    this.note({ partitions });
  }

  /** A process that has been slow stays in the set-up with its last delay, and so is counted once. */
  async slowDown(process: number, delay: Delay | undefined): Promise<void> {
    await callAll(this.engine, "slowDown", process, delay);
    const others = this.job.setup.faults.slow.filter((slow) => slow.process !== process);
    if (delay) this.note({ slow: [...others, { process, delay }] });
  }

  private note(faults: Partial<Faults>): void {
    const { setup } = this.job;
    this.job = { ...this.job, setup: { ...setup, faults: { ...setup.faults, ...faults } } };
  }

  /** Does `work`, and closes the engine however that ends. */
  async complete<Result extends Run>(work: () => Promise<Result>): Promise<Result> {
    let run: Result | undefined;
    try {
      run = await work();
      return run;
    } finally {
      await this.close(undefined, run);
    }
  }

  close(reason?: unknown, run?: Run): Promise<void> {
    this.closing ??= this.engine.close(reason).then(() => this.options.closed(run));
    return this.closing;
  }

  async conclude(stop: Stop, recorded?: Recording["result"]): Promise<Run> {
    const { job, engine } = this;
    const { table, clock, placement } = engine;
    const { digest, locate, guard } = this.options;
    const reports = await engine.reports();
    let states = this.options.states ? await callAll(engine, "states") : undefined;
    let statesMissed = false;
    const state = (process: number): unknown => {
      if (states) return states[ownerOf(placement, process)].get(process);
      statesMissed = true;
      throw new InputError("The final states were not kept: run with states: true.");
    };
    const concludeFor = (algorithm: Algorithm): Run =>
      conclude({
        ...{ algorithm, job, engine: engine.name, table, clock, placement, reports, recorded, digest, locate, state },
        stop,
        ms: { startup: Math.round(this.startupMs * 10) / 10, run: Math.round(engine.runMs * 1000) / 1000 },
      });
    const attempt = (): Run => guard?.(this.algorithm, concludeFor) ?? concludeFor(this.algorithm);
    // Copying every state out of its thread is dear, so it waits until a property turns out to read one.
    const run = attempt();
    if (!statesMissed) return run;
    states = await callAll(engine, "states");
    return attempt();
  }
}
