import type { EventEmitter } from "node:events";
import { unstableProperties } from "../judge/moments.js";
import type { Held } from "../judge/outcome.js";
import type { Provenance, Sharing } from "../judge/verdict.js";
import { type Algorithm, demand, type Faults, type LogEvent, type StepEvent } from "../model/index.js";
import type { Recording } from "../recording/recording.js";
import { ownerOf } from "../wire/placement.js";
import { assess } from "./assess.js";
import { type Conclusion, conclude, isOver, type Run } from "./conclude.js";
import { callAll, type Engine, type Stop } from "./engine.js";
import type { Job } from "./job.js";
import { type BlockReport, countFaults } from "./report.js";

export type Subscriptions = EventEmitter<{ step: [StepEvent]; log: [LogEvent]; rest: [] }>;

export interface ExecutionOptions extends Provenance {
  /** Keeps the final states in the outcome. */
  readonly states: boolean;
  /** Whether the properties are Ringleader's own, and so need no worker to stop them. */
  readonly builtIn: boolean;
  /** Finds out whether it matters that processes share variables. */
  sharingMatters(): Promise<boolean>;
  /** Called once, when the engine has closed; with the result, if there is one. */
  closed(run: Run | undefined): void;
}

/** A run between the opening and the closing of its engine. */
export class Execution {
  startupMs = 0;
  private needsStates = false;
  private closing: Promise<void> | undefined;
  private faultsInForce: Faults;

  constructor(
    readonly algorithm: Algorithm,
    public job: Job,
    readonly engine: Engine,
    readonly events: Subscriptions,
    private readonly options: ExecutionOptions,
  ) {
    this.faultsInForce = job.setup.faults;
  }

  /** Partitions and slow processes join the set-up, so that the verdict, the counts and a recording know of them. */
  async changeFaults(change: (faults: Faults) => Partial<Faults>): Promise<void> {
    const { setup } = this.job;
    this.faultsInForce = { ...this.faultsInForce, ...change(this.faultsInForce) };
    const { partitions, slow } = this.faultsInForce;
    const slowOnce = setup.faults.slow.filter((was) => !slow.some(({ process }) => process === was.process));
    this.job = {
      ...this.job,
      setup: { ...setup, faults: { ...setup.faults, partitions, slow: [...slowOnce, ...slow] } },
    };
    await callAll(this.engine, "setFaults", this.faultsInForce);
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
    const { algorithm, job, engine } = this;
    const { table, clock, placement } = engine.shared;
    const { digest, locate, builtIn } = this.options;
    const reports = await engine.reports();
    let states = this.options.states || this.needsStates ? await callAll(engine, "states") : undefined;
    const conclusion: Conclusion = {
      ...{ algorithm, job, engine: engine.name, table, clock, placement, reports, stop, recorded, digest, locate },
      ms: { startup: Math.round(this.startupMs * 10) / 10, run: Math.round(engine.runMs * 1000) / 1000 },
      sharing: await this.sharingIn(reports),
      held(process) {
        demand(states, "The final states were not kept: run with states: true.");
        return states[ownerOf(placement, process)].get(process) as Held;
      },
    };
    const evidence = { reports, faults: job.setup.faults, over: isOver(conclusion) };
    // No worker need watch over our own properties, but only the first block has its own trace, and asks for states.
    const hasFaults = countFaults(job.setup, reports) !== undefined;
    const isTraced = unstableProperties(algorithm, true).some(({ stable }) => !stable || hasFaults);
    if (builtIn && !isTraced && !algorithm.properties) return conclude(conclusion, assess(conclusion, evidence.over));
    for (;;) {
      // It is undefined where a property had to be stopped, which the next try knows.
      const assessment = await engine.call(0, "judge", { ...evidence, states });
      // Copying every state out of its thread is dear, so it waits until a property turns out to read one.
      if (assessment === "needs states") [this.needsStates, states] = [true, await callAll(engine, "states")];
      else if (assessment) return conclude(conclusion, assessment);
    }
  }

  private async sharingIn(reports: readonly BlockReport[]): Promise<Sharing | undefined> {
    const [changed, held] = (["changed", "held"] as const).map((how) => [
      ...new Set(reports.flatMap(({ outer }) => outer?.[how] ?? [])),
    ]);
    if (changed.length + held.length === 0 || reports.some(({ failure }) => failure?.kind === "limit"))
      return undefined;
    const matters = await this.options.sharingMatters();
    return changed.length > 0 || matters ? { variables: changed.length > 0 ? changed : held, matters } : undefined;
  }
}
