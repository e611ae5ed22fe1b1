import { type Host, type Kernel, type Listener, Slot } from "../kernel/index.js";
import { hasMessage, type Message, RingBuffer, showActivity, toMicrosecond } from "../model/index.js";
import { compareDivergences, type Divergence } from "../recording/divergence.js";
import type { Recorder } from "../recording/recorder.js";
import { type Script, StepReader } from "../recording/script.js";
import { type Chooser, NOTHING_PENDING, type Pending } from "./chooser.js";
import { type Lifecycle, plannedLifecycles } from "./lifecycle.js";
import { type ProcessCursor, START_BATCH } from "./process-cursor.js";
import { TimerHeap } from "./timer-heap.js";

export interface Replaying {
  readonly script: Script;
  /** Whether a process goes on after a step that differs. */
  readonly follow: boolean;
  /** Steps recorded after this time are left out. */
  readonly until?: number;
  /** Whether any process crashes in it. */
  readonly crashes: boolean;
}

const [WAITING, LISTED, STOPPED] = [0, 1, 2];

/** Makes each message wait for its recorded turn. Between processes the order is free, as it was in the run. */
export class ReplayChooser implements Chooser, Listener {
  /** So that the other processes get as far as they did. */
  readonly outlastsFailure = true;
  private readonly host: Host;
  private readonly reader: StepReader;
  private readonly turns: Uint8Array;
  private readonly runnable = new RingBuffer<number>();
  /** Processes whose next step is at a later time. Taking those last puts rounds and alarms in order. */
  private readonly later = new TimerHeap<number>();
  private time = 0;
  private differing: Divergence | undefined;
  /** The processes that have gone on after a step that differed. */
  private readonly strayed = new Set<number>();

  constructor(
    private readonly kernel: Kernel,
    private readonly unvisited: ProcessCursor,
    private readonly recorder: Recorder,
    private readonly replaying: Replaying,
  ) {
    kernel.listener = this;
    this.host = kernel.host;
    this.reader = new StepReader(replaying.script, kernel.setup.rounds);
    this.turns = new Uint8Array(kernel.setup.network.n);
  }

  advance(untilSteps: number): void {
    const { host, reader, kernel, runnable, turns } = this;
    const { until = Infinity } = this.replaying;
    kernel.collect();
    while (host.steps < untilSteps && (runnable.size > 0 || this.refill())) {
      const process = runnable.take();
      turns[process] = WAITING;
      if (!reader.peek(process) || reader.time > until) continue;
      // A changed algorithm may have set an alarm for later than it rang.
      if (!kernel.allows(reader, this.strayed.size > 0 && this.strayed.has(process) ? reader.time : Infinity)) continue;
      if (reader.time > this.time) {
        turns[process] = LISTED;
        this.later.add(reader.time, process);
      } else this.takeStep();
    }
  }

  pending(): Pending {
    return NOTHING_PENDING;
  }

  arrived(slot: number): void {
    this.list(this.kernel.links.words[slot + Slot.process]);
  }

  alarmSet(): void {}

  /** For a run at rest. */
  divergence(): Divergence | undefined {
    let first = this.differing;
    let missedAt = Infinity;
    for (const process of this.unvisited.afresh()) {
      if (!this.reader.peek(process)) continue;
      if (!this.differing) first = this.earlier(first, "impossible");
      missedAt = Math.min(missedAt, this.reader.nextTime(process));
    }
    return first && { ...first, missedAt };
  }

  /** The crashes and restarts still to come: those recorded but not yet taken, then those that are only planned. */
  lifecyclesLeft(): Lifecycle[] {
    const { setup } = this.kernel;
    const planned = new Map(plannedLifecycles(setup.faults.crashes).map((first) => [first.process, first]));
    const scanner = new StepReader(this.replaying.script, setup.rounds);
    const firsts: Lifecycle[] = [];
    for (const process of this.unvisited.afresh()) {
      const reached = this.reader.peek(process) ? this.reader.position : Infinity;
      const untaken: Pick<Lifecycle, "kind" | "due">[] = [];
      let first = planned.get(process);
      for (; scanner.peek(process); scanner.pass()) {
        const { time, position } = scanner;
        const kind = scanner.cut ? "crash" : scanner.kind;
        if (kind !== "crash" && kind !== "restart") continue;
        if (first?.kind === kind && toMicrosecond(first.due) <= time) first = first.next;
        if (position >= reached) untaken.push({ kind, due: time });
      }
      for (const { kind, due } of untaken.reverse()) first = { kind, process, due, next: first };
      if (first) firsts.push(first);
    }
    return firsts;
  }

  private takeStep(): void {
    const { reader, turns } = this;
    const { process } = reader;
    turns[process] = LISTED;
    this.kernel.take(reader);
    const differs = this.recorder.checksum !== reader.checksum;
    if (differs) {
      this.differing = this.earlier(this.differing, "differs", this.recorder.message);
      this.strayed.add(process);
    }
    reader.pass();
    if (differs && !this.replaying.follow) turns[process] = STOPPED;
    else this.runnable.push(process);
  }

  /** `known`, or the reader's step if that comes first. */
  private earlier(known: Divergence | undefined, kind: Divergence["kind"], message?: Message): Divergence {
    const { network } = this.host;
    const { process, port, position } = this.reader;
    const found: Divergence = { kind, process, position, during: "", depth: this.host.depths[process] };
    if (known && compareDivergences(known, found) <= 0) return known;
    const sender = hasMessage(this.reader.kind) ? network.name(network.otherEnd(process, port)) : undefined;
    return { ...found, during: showActivity(this.reader.kind, sender, sender && message) };
  }

  private list(process: number): void {
    if (this.turns[process] !== WAITING) return;
    this.turns[process] = LISTED;
    this.runnable.push(process);
  }

  private refill(): boolean {
    const { runnable, later } = this;
    while (runnable.size < START_BATCH) {
      const process = this.unvisited.next();
      if (process < 0) break;
      this.list(process);
    }
    if (runnable.size > 0) return true;
    this.time = later.nextDue() ?? this.time;
    while (later.hasDue(this.time)) runnable.push(later.take());
    return runnable.size > 0;
  }
}
