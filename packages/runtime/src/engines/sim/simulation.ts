import { TableOutcome } from "../../judge/outcome.js";
import { judge } from "../../judge/properties.js";
import type { Alarm } from "../../kernel/alarms.js";
import { copyState } from "../../kernel/inspect.js";
import type { Algorithm } from "../../model/algorithm.js";
import { demand } from "../../model/errors.js";
import { checkFit, type Setup } from "../../model/setup.js";
import type { InFlight, ProcessView, Step, StepEvent } from "../../model/step.js";
import { ReplayError } from "../../recording/divergence.js";
import type { Recording } from "../../recording/recording.js";
import { conclude, type Provenance, type Run } from "../conclude.js";
import type { Stop } from "../engine.js";
import { firstDifference } from "../faithful.js";
import type { Job } from "../job.js";
import { type LimitOptions, resolveLimits } from "../limits.js";
import { Machine } from "./machine.js";

export interface SimulationOptions extends LimitOptions, Provenance {
  readonly record?: boolean;
  readonly phases?: boolean;
  /** Is called with each step. */
  readonly onStep?: (event: StepEvent) => void;
}

/** The `sim` engine with no promises and nothing from Node. Processes are named by index. */
export class Simulation {
  readonly setup: Setup;
  readonly #algorithm: Algorithm;
  readonly #options: SimulationOptions;
  readonly #job: Job;
  readonly #machine: Machine;
  readonly #recording: Recording | undefined;
  #stop: Stop = "paused";
  #runMs = 0;

  /** Given a recording in place of a set-up, `step` and `run` replay it. */
  constructor(algorithm: Algorithm, what: Setup | Recording, options: SimulationOptions = {}) {
    this.#recording = "script" in what ? what : undefined;
    this.setup = "script" in what ? what.setup : what;
    checkFit(algorithm, this.setup);
    const replay = this.#recording && { script: this.#recording.script, follow: false };
    const limits = resolveLimits(
      algorithm,
      this.setup.network,
      replay ? { maxSteps: Infinity, maxInFlight: Infinity } : options,
    );
    const { record, phases, onStep } = options;
    this.#algorithm = algorithm;
    this.#options = options;
    this.#job = { setup: this.setup, limits, record, phases, events: onStep !== undefined, replay };
    this.#machine = new Machine(algorithm, this.#job);
  }

  /** Milliseconds, or the round. */
  get now(): number {
    const { clock } = this.#machine.common;
    return this.setup.rounds ? clock.round : clock.now();
  }

  /** Takes the step that the seed, or the recording, chooses. False if there was none to take. */
  step(): boolean {
    const { host } = this.#machine.block;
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

  /** The starts, deliveries and alarms that the asynchronous model allows next, whatever their timing. */
  choices(): Step[] {
    const { block } = this.#machine;
    const steps: Step[] = [];
    for (let process = 0; process < this.setup.network.n; process++) {
      if (block.host.mustStart(process)) steps.push({ kind: "start", process, port: 0, rank: 0 });
      for (const rank of block.host.alarms.of(process).keys()) steps.push({ kind: "alarm", process, port: 0, rank });
    }
    for (const { receiver: process, port, rank, deliverable } of block.inFlight()) {
      if (deliverable && !block.host.mustStart(process)) steps.push({ kind: "deliver", process, port, rank });
    }
    return steps;
  }

  allows(step: Step): boolean {
    return !this.#machine.block.failed && this.#machine.block.allows(step);
  }

  /** Takes a step of the caller's choice. The clock jumps to its time, or to an alarm's. */
  take(step: Step): void {
    const { block, common } = this.#machine;
    demand(this.allows(step), `The model does not allow this ${step.kind} step now.`);
    const due = step.kind === "alarm" ? block.host.alarms.of(step.process)[step.rank].due : 0;
    if (!this.setup.rounds) common.clock.stopAt(step.time ?? due);
    block.take(step);
    this.#stop = "paused";
    this.#tell();
  }

  /** Stops `step` and `run` from delivering what arrives at the port. */
  hold(process: number, port: number): void {
    this.#machine.block.hold(this.setup.network.link(process, port));
  }

  release(process: number, port: number): void {
    this.#machine.block.release(this.setup.network.link(process, port));
  }

  inFlight(): InFlight[] {
    return this.#machine.block.inFlight();
  }

  /** The process's alarms, by rank. */
  alarms(process: number): readonly Readonly<Alarm>[] {
    return this.#machine.block.host.alarms.of(process);
  }

  /** Whether any process has drawn a random number. */
  hasDrawn(): boolean {
    return !this.#machine.block.host.draws.entries().next().done;
  }

  /** For a caller that keeps the time itself: `result` then judges the run as one that has reached its horizon. */
  expire(): void {
    this.#stop = "rest";
  }

  inspect(process: number): ProcessView {
    return this.#machine.block.inspect(process);
  }

  /** Whether a step has failed or a safety property is broken. Far cheaper than `result`. */
  isBroken(): boolean {
    const { block, common } = this.#machine;
    const { host } = block;
    const { outputs, failure } = host;
    const anonymous = this.#algorithm.anonymous === true;
    const state = (process: number): unknown => copyState(host, process);
    const outcome = new TableOutcome(this.setup, anonymous, common.table, common.placement, [outputs], state);
    if (failure || outputs.retraction) return true;
    return judge(this.#algorithm, outcome, false).verdict !== "limit";
  }

  /** Judges the run as it stands. Read its `outcome` and `recording` before taking further steps. */
  result(): Run {
    const { block, common } = this.#machine;
    const { digest, locate } = this.#options;
    const stop = this.#stop;
    const reports = [block.report()];
    const replayed = stop === "rest" ? this.#recording : undefined;
    const difference = replayed && firstDifference(replayed, reports, common.table);
    if (replayed && difference) throw new ReplayError(replayed, { name: this.#algorithm.name, digest }, difference);
    return conclude({
      ...{ ...common, algorithm: this.#algorithm, job: this.#job, engine: "sim", reports, digest, locate },
      stop,
      recorded: replayed?.result,
      ms: { startup: 0, run: this.#runMs },
      state: (process) => copyState(block.host, process),
    });
  }

  #advance(steps: number): void {
    this.#stop = this.#machine.advance(steps);
    this.#tell();
  }

  #tell(): void {
    for (const event of this.#machine.block.takeNotices()?.events ?? []) this.#options.onStep?.(event);
  }
}
