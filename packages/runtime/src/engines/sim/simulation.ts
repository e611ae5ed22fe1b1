import type { Policy } from "../../choosers/by-priority.js";
import type { RoundPolicy } from "../../choosers/interventions.js";
import type { PropertyFailure, Provenance } from "../../judge/verdict.js";
import { stepsOf } from "../../kernel/index.js";
import type { Algorithm, InFlight, ProcessView, Setup, Step, StepEvent } from "../../model/index.js";
import { checkFit, demand, isFault } from "../../model/index.js";
import { ReplayError } from "../../recording/divergence.js";
import type { Recording } from "../../recording/recording.js";
import type { Assessment } from "../assess.js";
import { Block } from "../block.js";
import { type Conclusion, conclude, isOver, type Run } from "../conclude.js";
import type { Stop } from "../engine.js";
import { type Job, replaying } from "../job.js";
import { type LimitOptions, resolveLimits } from "../limits.js";
import { firstDifference } from "../report.js";
import { simulate } from "./simulate.js";

export interface SimulationOptions extends LimitOptions, Provenance {
  readonly record?: boolean;
  readonly phases?: boolean;
  /** Is called with each step. */
  readonly onStep?: (event: StepEvent) => void;
  /** @internal Chooses in place of the seed. */
  readonly policy?: Policy;
  /** @internal */
  readonly roundPolicy?: RoundPolicy;
  /** @internal As a job's. */
  readonly steeredUntil?: number;
  /** @internal */
  readonly interventions?: Job["interventions"];
}

/** The `sim` engine with no promises and nothing from Node. Processes are named by index. */
export class Simulation {
  readonly setup: Setup;
  /** @internal */
  readonly block: Block;
  readonly #options: SimulationOptions;
  readonly #recording: Recording | undefined;
  #stop: Stop = "paused";
  #runMs = 0;

  /** Given a recording in place of a set-up, `step` and `run` replay it. */
  constructor(algorithm: Algorithm, what: Setup | Recording, options: SimulationOptions = {}) {
    this.#recording = "script" in what ? what : undefined;
    this.setup = "script" in what ? what.setup : what;
    checkFit(algorithm, this.setup);
    const replayed = this.#recording && replaying(this.#recording, { follow: false });
    const unlimited = replayed && { maxSteps: Infinity, maxInFlight: Infinity };
    const limits = resolveLimits(algorithm, this.setup.network, { ...replayed, ...options, ...unlimited });
    const { record, phases, onStep, policy, roundPolicy, steeredUntil, interventions } = options;
    const job = { setup: this.setup, limits, record, phases, events: onStep !== undefined, controlled: true };
    this.#options = options;
    this.block = Block.simulated(
      algorithm,
      { ...job, steeredUntil, interventions, ...replayed },
      { policy, roundPolicy },
    );
    this.block.kernel.clock.disturb(steeredUntil ?? 0);
  }

  /** Milliseconds, or the round. */
  get now(): number {
    return this.block.kernel.clock.time();
  }

  /** Takes the step that the seed, or the recording, chooses. False if there was none to take. */
  step(): boolean {
    const { host } = this.block;
    const before = host.steps;
    this.#advance(1);
    return host.steps > before;
  }

  /** Takes steps until none is left, and judges the run. */
  run(): Run {
    const begun = performance.now();
    do this.#advance(4096);
    while (this.#stop === "paused");
    this.#runMs += performance.now() - begun;
    return this.result();
  }

  /** The starts, deliveries, alarms and actions that the asynchronous model allows next, whatever their timing. */
  choices(): Step[] {
    const { network } = this.setup;
    const actions = this.block.host.actions?.names.length ?? 0;
    return Array.from(network.ids, (_, process) => stepsOf(this.block.kernel, process, actions))
      .flat()
      .filter(({ kind }) => !isFault(kind));
  }

  allows(step: Step): boolean {
    return !this.block.failed && this.block.kernel.allows(step);
  }

  /** Takes a step of the caller's choice. The clock jumps to its time, or to an alarm's. */
  take(step: Step): void {
    const { block } = this;
    demand(this.allows(step), `The model does not allow this ${step.kind} step now.`);
    const due = step.kind === "alarm" ? block.host.alarms.of(step.process)[step.rank].due : 0;
    if (!this.setup.rounds) block.kernel.clock.stopAt(step.time ?? due);
    block.take(step);
    this.#stop = "paused";
    this.#tell();
  }

  /** @internal The ports of each send and broadcast of the latest step, as a `Cut` counts them. */
  get sends(): readonly (readonly number[])[] {
    return this.block.host.gate?.sends ?? [];
  }

  /** Stops `step` and `run` from delivering what arrives at the port. */
  hold(process: number, port: number): void {
    this.block.hold(this.setup.network.link(process, port), true);
  }

  release(process: number, port: number): void {
    this.block.hold(this.setup.network.link(process, port), false);
  }

  inFlight(): InFlight[] {
    return this.block.inFlight();
  }

  /** The process's alarms, by rank. */
  alarms(process: number): ProcessView["alarms"] {
    return this.block.host.alarms.of(process);
  }

  /** @internal For a caller that keeps the time itself: `result` then judges the run as one that has reached its horizon. */
  expire(): void {
    this.#stop = "rest";
  }

  inspect(process: number): ProcessView {
    return this.block.inspect(process);
  }

  /** @internal For a caller that looks after each step: copying all the claims each time would be quadratic. */
  inspectWithoutClaims(process: number): Omit<ProcessView, "claims"> {
    return this.block.inspect(process, false);
  }

  /** Judges the run as it stands. Read its `outcome` and `recording` before taking further steps. */
  result(): Run {
    return this.resultWith([]);
  }

  /** @internal With failures that the caller has found, in the order in which it took the steps. */
  resultWith(found: readonly PropertyFailure[]): Run {
    const { block } = this;
    const { algorithm, table } = block.options;
    const { digest, locate } = this.#options;
    const stop = this.#stop;
    const reports = [block.report()];
    const replayed = stop === "rest" ? this.#recording : undefined;
    const difference = replayed && firstDifference(replayed, reports, table);
    if (replayed && difference) throw new ReplayError(replayed, { name: algorithm.name, digest }, difference);
    const conclusion: Conclusion = {
      ...{ ...block.options, engine: "sim", reports, digest, locate, stop, recorded: replayed?.result },
      ms: { startup: 0, run: this.#runMs },
      held: (process) => block.held(process),
    };
    const evidence = { reports, faults: this.setup.faults, over: isOver(conclusion) };
    const assessment = block.judge(evidence) as Assessment;
    const isNew = ({ property }: PropertyFailure): boolean => found.every((each) => each.property !== property);
    return conclude(conclusion, { ...assessment, failures: [...found, ...assessment.failures.filter(isNew)] });
  }

  #advance(steps: number): void {
    this.#stop = simulate(this.block, steps);
    this.#tell();
  }

  #tell(): void {
    for (const event of this.block.takeNotices()?.events ?? []) this.#options.onStep?.(event);
  }
}
