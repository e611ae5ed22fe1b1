import { AsynchronousChooser } from "../choosers/asynchronous.js";
import type { Chooser, ChooserOptions } from "../choosers/chooser.js";
import { DirectChooser } from "../choosers/direct.js";
import { LockstepChooser } from "../choosers/lockstep.js";
import { ProcessCursor } from "../choosers/process-cursor.js";
import { ReplayChooser } from "../choosers/replay.js";
import { Host } from "../kernel/host.js";
import { copyState, inspect } from "../kernel/inspect.js";
import { Channels } from "../kernel/kernel.js";
import { plannedLifecycles } from "../kernel/lifecycle.js";
import { combine } from "../kernel/observer.js";
import type { Pending } from "../kernel/pending.js";
import { repaired } from "../kernel/repair.js";
import type { Chances } from "../kernel/rules.js";
import type { Allocate } from "../kernel/table.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Delay } from "../model/delay.js";
import { hasFaults, type Partition } from "../model/faults.js";
import { Purpose, Random } from "../model/random.js";
import { reorders } from "../model/setup.js";
import type { InFlight, LogEvent, ProcessView, Step, StepEvent } from "../model/step.js";
import { EventBuilder } from "../recording/event-builder.js";
import { Journal } from "../recording/journal.js";
import { PhaseCounter } from "../recording/phases.js";
import { Recorder } from "../recording/recorder.js";
import { codecFor } from "../wire/codec.js";
import { Router } from "../wire/router.js";
import { isTraced, type Job, type Notices, type SharedRunData } from "./job.js";
import { LagMeter } from "./lag-meter.js";
import { type BlockReport, reportOn } from "./report.js";

export interface BlockOptions extends SharedRunData {
  readonly algorithm: Algorithm;
  readonly job: Job;
  /** Which block of the placement this is. */
  readonly index: number;
  /** The other blocks that its links lead to. */
  readonly neighbours?: readonly number[];
  readonly allocate: Allocate;
  /** Whether the seed chooses among the possible steps, as in `sim`. */
  readonly seeded: boolean;
  readonly heartbeat?: Int32Array;
}

/** Some of a run's processes, with the links that end at them and a scheduler. An engine drives one or many. */
export class Block {
  readonly host: Host;
  /** Absent where messages are delivered as they come. */
  private readonly channels: Channels | undefined;
  private readonly recorder: Recorder | undefined;
  private readonly phases: PhaseCounter | undefined;
  /** Only where a horizon is real time. */
  private readonly pace: LagMeter | undefined;
  private readonly events: StepEvent[] = [];
  private readonly logs: LogEvent[] = [];
  private scheduler: Chooser;

  constructor(private readonly options: BlockOptions) {
    const { job, table, clock, heartbeat } = options;
    const { setup } = job;
    const algorithm = repaired(options.algorithm, setup.repair);
    const post = new Router(codecFor(algorithm), options.placement, options.neighbours ?? []);
    const now = setup.rounds ? () => clock.round : () => clock.now();
    const journal = job.record ? new Journal(options.allocate) : undefined;
    const eventBuilder = job.events
      ? new EventBuilder(setup.network, now, (event) => this.events.push(event))
      : undefined;
    this.recorder = isTraced(job) ? new Recorder(post.codec, table, setup.rounds, journal) : undefined;
    this.phases = job.phases ? new PhaseCounter(algorithm, setup.network.n) : undefined;
    const observer = combine([this.recorder, this.phases, eventBuilder].filter((each) => each !== undefined));
    const logs = job.logs ? this.logs : undefined;
    this.host = new Host({ algorithm, setup, table, post, clock: now, observer, logs, heartbeat });
    this.channels = needsChannels(options) ? new Channels(this.host, setup) : undefined;
    this.pace = clock.horizon < Infinity && !options.seeded && !setup.rounds ? new LagMeter(clock) : undefined;
    this.scheduler = this.replayScheduler() ?? this.modelScheduler();
  }

  /** Whether a step has failed. A replay goes on, so that the other processes get as far as they did. */
  get failed(): boolean {
    return this.host.failures > 0 && !(this.scheduler instanceof ReplayChooser);
  }

  get blocks(): number {
    return this.options.placement.blocks;
  }

  get inRounds(): boolean {
    return this.options.job.setup.rounds;
  }

  /** Whether messages must be taken in as soon as they come, since their delays run from then. */
  get eager(): boolean {
    return this.channels !== undefined;
  }

  /** The messages that this block has put in flight, less those that it has taken out. */
  balance(): number {
    const { post, tally } = this.host;
    return post.sent() + tally.duplicated - tally.delivered - tally.late - tally.dropped;
  }

  /** Takes up to so many steps, and returns how many. */
  advance(steps: number): number {
    const before = this.host.steps;
    this.pace?.begin();
    this.scheduler.advance(before + steps);
    const taken = this.host.steps - before;
    if (this.pace && taken < steps) this.pace.caughtUp(this.pending().wakeAt);
    return taken;
  }

  pending(): Pending {
    return this.scheduler.pending();
  }

  releaseHeldBack(): void {
    if (this.scheduler instanceof AsynchronousChooser) this.scheduler.releaseHeldBack();
  }

  takeNotices(): Notices | undefined {
    if (this.events.length === 0 && this.logs.length === 0) return undefined;
    return { events: this.events.splice(0), logs: this.logs.splice(0) };
  }

  report(): BlockReport {
    const { host, channels, scheduler } = this;
    return {
      ...reportOn(host, channels),
      pending: scheduler.pending(),
      behindMs: this.pace?.behindMs ?? 0,
      pages: this.recorder?.journal?.pages ?? [],
      phases: this.phases?.counts() ?? [],
      divergence: scheduler instanceof ReplayChooser ? scheduler.divergence() : undefined,
    };
  }

  /** Leaves the recording, and goes on by the model from the clock's time. */
  runOn(): void {
    const left = this.scheduler instanceof ReplayChooser ? this.scheduler.lifecyclesLeft() : [];
    const scheduler = this.modelScheduler(left);
    this.scheduler = scheduler;
    if (!(scheduler instanceof AsynchronousChooser)) return;
    for (const [envelope] of this.controlled.links.all()) scheduler.arrived(envelope);
    for (const process of this.roster()) for (const alarm of this.host.alarms.of(process)) scheduler.alarmSet(alarm);
  }

  allows(step: Step): boolean {
    return this.controlled.allows(step);
  }

  /** False, with nothing done, if the model does not allow the step. */
  take(step: Step): boolean {
    const allowed = this.allows(step);
    if (allowed) this.controlled.take(this.inRounds ? { time: this.options.clock.round, ...step } : step);
    return allowed;
  }

  hold(link: number): void {
    this.controlled.hold(link);
  }

  release(link: number): void {
    this.controlled.release(link);
  }

  setPartitions(partitions: readonly Partition<number>[]): void {
    this.controlled.rules.setPartitions(partitions);
  }

  setChances(chances: Chances): void {
    this.controlled.rules.chances = chances;
  }

  slowDown(process: number, delay: Delay | undefined): void {
    this.controlled.rules.slowDown(process, delay);
  }

  inFlight(): InFlight[] {
    return this.controlled.inFlight(Infinity);
  }

  inspect(process: number): ProcessView {
    return inspect(this.host, process);
  }

  states(): Map<number, unknown> {
    return new Map(Array.from(this.roster(), (process) => [process, copyState(this.host, process)]));
  }

  private get controlled(): Channels {
    if (!this.channels) throw new Error("This run was not set up to be controlled.");
    return this.channels;
  }

  private roster(): ProcessCursor {
    return new ProcessCursor(this.host, this.options.placement, this.options.index);
  }

  private schedulerOptions(): ChooserOptions {
    return { host: this.host, setup: this.options.job.setup, clock: this.options.clock, roster: () => this.roster() };
  }

  private replayScheduler(): Chooser | undefined {
    const { channels, recorder } = this;
    const { job, table } = this.options;
    if (!job.replay || !channels || !recorder) return undefined;
    const options = { ...this.schedulerOptions(), depths: table.depths };
    const scheduler = new ReplayChooser(options, channels, recorder, job.replay);
    channels.listen(scheduler);
    return scheduler;
  }

  private modelScheduler(toCome = plannedLifecycles(this.options.job.setup.faults.crashes)): Chooser {
    const { channels } = this;
    if (!channels) return new DirectChooser(this.schedulerOptions());
    const { job, seeded } = this.options;
    const roster = this.roster();
    const lifecycles = toCome.filter(({ process }) => roster.owns(process));
    const random = seeded ? new Random(job.setup.seed, Purpose.schedule) : undefined;
    const scheduler = job.setup.rounds
      ? new LockstepChooser(this.schedulerOptions(), channels, lifecycles)
      : new AsynchronousChooser(this.schedulerOptions(), channels, lifecycles, random);
    channels.listen(scheduler);
    return scheduler;
  }
}

/** Whether anything could make a message wait. */
function needsChannels({ algorithm, job, seeded }: BlockOptions): boolean {
  const { setup } = job;
  const delayed = setup.delay !== undefined || setup.links.length > 0;
  const timed = algorithm.alarm !== undefined || algorithm.problem.horizon !== undefined;
  const steered = job.controlled || job.events || job.replay !== undefined;
  return seeded || setup.rounds || reorders(setup) || hasFaults(setup.faults) || delayed || timed || steered;
}
