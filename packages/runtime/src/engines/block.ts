import { ArrivalChooser } from "../choosers/by-arrival.js";
import { type Policy, PriorityChooser } from "../choosers/by-priority.js";
import type { Chooser, Pending } from "../choosers/chooser.js";
import { DirectChooser } from "../choosers/direct.js";
import { lifecyclesIn, policyOf, type RoundPolicy } from "../choosers/interventions.js";
import { type Lifecycle, plannedLifecycles } from "../choosers/lifecycle.js";
import { LockstepChooser } from "../choosers/lockstep.js";
import { ProcessCursor } from "../choosers/process-cursor.js";
import { PromptChooser } from "../choosers/prompt.js";
import { ReplayChooser } from "../choosers/replay.js";
import { RoundInQueue } from "../choosers/round-in-queue.js";
import { RoundOnLinks } from "../choosers/round-on-links.js";
import { unstableProperties } from "../judge/moments.js";
import type { Held } from "../judge/outcome.js";
import { Tracer } from "../judge/tracer.js";
import type { Allocate, Observer } from "../kernel/index.js";
import { allocatePrivate, combine, copyState, Host, inspect, Kernel, running } from "../kernel/index.js";
import type { Algorithm, Faults, InFlight, LogEvent, ProcessView, Step, StepEvent } from "../model/index.js";
import { entryOf, hasDelays, hasFaults, Purpose, Random, reorders, usesTime } from "../model/index.js";
import { EventBuilder } from "../recording/event-builder.js";
import { Journal } from "../recording/journal.js";
import { PhaseCounter } from "../recording/phases.js";
import { Recorder } from "../recording/recorder.js";
import { codecFor } from "../wire/codec.js";
import { ownerOf } from "../wire/placement.js";
import { Router } from "../wire/router.js";
import { type Assessment, assess } from "./assess.js";
import { createShared, isFingerprinted, type Job, type Notices, type SharedRunData } from "./job.js";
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
  /** Whether the seed chooses among the possible steps, as in `sim`, unless a policy does. */
  readonly seeded: boolean;
  readonly policy?: Policy | undefined;
  readonly roundPolicy?: RoundPolicy | undefined;
}

/** What the first block needs to know of the others, and of the controller, to judge a run. */
export interface Evidence {
  readonly reports: readonly BlockReport[];
  readonly faults: Faults;
  readonly over: boolean;
  /** By block. */
  readonly states?: readonly ReadonlyMap<number, Held>[] | undefined;
}

/** Some of a run's processes, with their kernel and a chooser. An engine drives one or many. */
export class Block {
  readonly blocks: number;
  readonly inRounds: boolean;
  readonly host: Host;
  readonly kernel: Kernel;
  chooser: Chooser;
  private readonly recorder: Recorder | undefined;
  private readonly phases: PhaseCounter | undefined;
  private readonly tracer: Tracer | undefined;
  /** All but the tracer, which leaves a long run. */
  private readonly observer: Observer | undefined;
  /** Only where a horizon is real time. */
  private readonly lag: LagMeter | undefined;
  private readonly events: StepEvent[] = [];
  private readonly logs: LogEvent[] = [];

  constructor(readonly options: BlockOptions) {
    const { algorithm, job, table, clock } = options;
    const { setup } = job;
    this.blocks = options.placement.blocks;
    this.inRounds = setup.rounds;
    const router = new Router(codecFor(algorithm), options.placement, options.neighbours ?? []);
    const cuts = mayCrash(job);
    this.host = new Host({ algorithm, setup, table, router, clock, logs: job.logs ? this.logs : undefined, cuts });
    this.kernel = new Kernel(this.host, setup, clock, job.record === true || job.events === true);
    const journal = job.record ? new Journal(options.allocate) : undefined;
    const builder = job.events ? new EventBuilder(this.kernel, (event) => this.events.push(event)) : undefined;
    const timed = usesTime(algorithm) || hasDelays(setup) || hasFaults(setup.faults);
    // A controller may add faults on the way.
    const now = (): number | undefined => (timed || !this.kernel.rules.reliable ? clock.time() : undefined);
    this.recorder = isFingerprinted(job) ? new Recorder(router.codec, table, setup.rounds, journal, now) : undefined;
    this.phases = job.phases ? new PhaseCounter(algorithm, setup.network.n) : undefined;
    this.tracer = tracerFor(this.host, job);
    this.observer = combine([this.recorder, this.phases, builder]);
    this.host.observer = combine([this.tracer, this.observer]);
    this.lag = clock.horizon < Infinity && !options.seeded && !setup.rounds ? new LagMeter(clock) : undefined;
    this.chooser =
      job.replay && this.recorder
        ? new ReplayChooser(this.kernel, this.cursor(), this.recorder, job.replay)
        : this.modelChooser(plannedLifecycles(setup.faults.crashes, job.steeredUntil));
  }

  /** One that holds every process, in the calling thread. */
  static simulated(algorithm: Algorithm, job: Job, policies?: Pick<BlockOptions, "policy" | "roundPolicy">): Block {
    const shared = createShared(algorithm, job, 1, allocatePrivate);
    return new Block({ ...shared, algorithm, job, index: 0, allocate: allocatePrivate, seeded: true, ...policies });
  }

  /** Whether a step has failed, and that ends the block's work at once. */
  get failed(): boolean {
    return this.host.failures > 0 && !this.chooser.outlastsFailure;
  }

  /** Whether messages must be taken in as soon as they come, since their delays run from then. */
  get eager(): boolean {
    return !(this.chooser instanceof DirectChooser);
  }

  /** The messages that this block has put in flight, less those that it has taken out. */
  balance(): number {
    const { router, counts } = this.host;
    return router.sent() + counts.duplicated - counts.delivered - counts.late - counts.dropped;
  }

  /** Takes up to so many steps, and returns how many. */
  advance(steps: number): number {
    const { host } = this;
    const before = host.steps;
    if (this.tracer?.stopsHere()) host.observer = this.observer;
    this.lag?.begin();
    this.chooser.advance(before + steps);
    // The direct loop serves until the first alarm is set.
    if (host.fresh.size > 0 && !this.eager) {
      this.chooser = this.modelChooser([]);
      this.chooser.advance(before + steps);
    }
    const taken = host.steps - before;
    if (this.lag && taken < steps) this.lag.caughtUp(this.pending().wakeAt);
    return taken;
  }

  pending(): Pending {
    return this.chooser.pending();
  }

  releaseHeldBack(): void {
    this.chooser.releaseHeldBack?.();
  }

  get hasNotices(): boolean {
    return this.events.length > 0 || this.logs.length > 0;
  }

  takeNotices(): Notices | undefined {
    if (!this.hasNotices) return undefined;
    return { events: this.events.splice(0), logs: this.logs.splice(0) };
  }

  report(): BlockReport {
    const { chooser } = this;
    running.host = undefined;
    return reportOn(this.kernel, chooser.inFlight?.() ?? 0, {
      pending: chooser.pending(),
      behindMs: this.lag?.behindMs ?? 0,
      pages: this.recorder?.journal?.pages ?? [],
      phases: this.phases?.counts() ?? [],
      trace: this.options.index > 0 ? this.tracer?.report() : undefined,
      divergence: chooser instanceof ReplayChooser ? chooser.divergence() : undefined,
    });
  }

  /** Judges the whole run. Only the first block is asked. */
  judge({ reports, faults, over, states }: Evidence): Assessment | "needs states" {
    const { job, placement } = this.options;
    const own = new Map<number, Held>();
    let needsStates = false;
    const held = (process: number): Held => {
      const owner = ownerOf(placement, process);
      const copy = owner === 0 ? entryOf(own, process, () => this.held(process)) : states?.[owner].get(process);
      needsStates ||= !copy;
      return copy ?? { unreadable: `There is no state of process number ${process}.` };
    };
    const traced = reports.with(0, { ...reports[0], trace: this.tracer?.report() });
    const run = { ...this.options, job: { ...job, setup: { ...job.setup, faults } }, reports: traced, held };
    const assessment = assess(run, over, () => needsStates);
    return needsStates && !states ? "needs states" : assessment;
  }

  /** Leaves the recording, and goes on by the model from the clock's time. */
  runOn(): void {
    const { kernel } = this;
    this.chooser = this.modelChooser(this.chooser instanceof ReplayChooser ? this.chooser.lifecyclesLeft() : []);
    for (const [, slot] of kernel.links.all()) kernel.listener?.arrived(slot);
    for (const process of this.cursor())
      for (const alarm of [...kernel.alarmsOf(process), ...this.host.enabled.of(process)])
        kernel.listener?.alarmSet(alarm);
  }

  /** False, with nothing done, if the model does not allow the step. */
  take(step: Step): boolean {
    const allowed = this.kernel.allows(step);
    if (allowed) this.kernel.take(this.inRounds ? { time: this.options.clock.round, ...step } : step);
    return allowed;
  }

  hold(link: number, held: boolean): void {
    this.kernel.hold(link, held);
  }

  setFaults(faults: Faults): void {
    this.kernel.rules.setFaults(faults);
  }

  inFlight(): InFlight[] {
    return this.kernel.inFlight();
  }

  inspect(process: number, withClaims?: boolean): ProcessView {
    return inspect(this.host, process, withClaims);
  }

  states(): Map<number, Held> {
    return new Map(Array.from(this.cursor(), (process) => [process, this.held(process)]));
  }

  /** Not for a run that is to go on, unless it is controlled: it puts all that is in flight on the links. */
  held(process: number): Held {
    this.chooser.giveUpMessages?.();
    this.kernel.collect();
    const copy = copyState(this.host, process);
    return this.kernel.links.count > 0 ? { ...copy, onLinks: this.kernel.towards(process) } : copy;
  }

  private cursor(): ProcessCursor {
    return new ProcessCursor(this.host, this.options.placement, this.options.index);
  }

  private modelChooser(toCome: readonly Lifecycle[]): Chooser {
    const { kernel, options } = this;
    const { algorithm, job, seeded, policy } = options;
    const cursor = this.cursor();
    if (policy) return new PriorityChooser(kernel, policy);
    const { setup } = job;
    const lifecycles = toCome.filter(({ process }) => cursor.owns(process));
    const isSteered = job.controlled || job.events || job.replay !== undefined;
    const needsLinks = isSteered || hasDelays(setup);
    if (setup.rounds) {
      const { interventions } = job;
      const meddling = options.roundPolicy ?? (interventions && policyOf(interventions));
      const added = lifecyclesIn(interventions ?? []).filter(({ process }) => cursor.owns(process));
      const onLinks = needsLinks || meddling || !kernel.rules.reliable;
      const messages = onLinks ? new RoundOnLinks(kernel, meddling) : new RoundInQueue(kernel);
      return new LockstepChooser(kernel, cursor, [...lifecycles, ...added], messages, meddling);
    }
    const random = seeded ? new Random(setup.seed, Purpose.schedule) : undefined;
    // Actions take their turns among the messages.
    if (random || needsLinks || algorithm.actions) return new ArrivalChooser(kernel, cursor, lifecycles, random);
    // A trace needs its messages numbered in one way throughout, so a traced run cannot change its chooser later.
    const maySetAlarms = this.host.fresh.size > 0 || (this.tracer && (algorithm.alarm ?? algorithm.process));
    const hasRules =
      algorithm.problem.horizon !== undefined || maySetAlarms || reorders(setup) || hasFaults(setup.faults);
    return hasRules ? new PromptChooser(kernel, cursor, lifecycles, undefined) : new DirectChooser(cursor);
  }
}

/** Apart from the crashes of its set-up. */
function mayCrash({ controlled, replay, interventions }: Job): boolean {
  return controlled === true || replay?.crashes === true || interventions !== undefined;
}

/** None where the last moment tells all, or is all that can be afforded. */
function tracerFor(host: Host, job: Job): Tracer | undefined {
  const { setup, limits, record } = job;
  const { crashes } = setup.faults;
  const properties = unstableProperties(host.algorithm, crashes.length > 0 || mayCrash(job));
  if (properties.length === 0 || limits.tracedSteps === 0) return undefined;
  // Not for partitions: a controller may add one, and the replay must order the steps as the run did.
  const timed = setup.rounds || usesTime(host.algorithm) || hasDelays(setup) || crashes.length > 0;
  const stamps = timed && record === true && unstableProperties(host.algorithm, crashes.length > 0).length > 0;
  const states = properties.some(({ stable, readsNoState, kind }) => !stable && !readsNoState && kind === "always");
  return new Tracer(host, { steps: limits.tracedSteps, states, timed, stamps });
}
