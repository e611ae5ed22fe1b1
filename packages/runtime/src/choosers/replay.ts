import type { Host } from "../kernel/host.js";
import type { Channels, Listener } from "../kernel/kernel.js";
import { type Lifecycle, plannedLifecycles } from "../kernel/lifecycle.js";
import type { Envelope } from "../kernel/links.js";
import { NOTHING_PENDING, type Pending } from "../kernel/pending.js";
import type { Message } from "../model/algorithm.js";
import { toMicrosecond } from "../model/delay.js";
import { hasMessage } from "../model/step.js";
import { showActivity } from "../model/tell.js";
import { compareDivergences, type Divergence } from "../recording/divergence.js";
import type { Recorder } from "../recording/recorder.js";
import { type Script, StepReader } from "../recording/script.js";
import type { Chooser, ChooserOptions } from "./chooser.js";
import { type ProcessCursor, START_BATCH } from "./process-cursor.js";
import { RingBuffer } from "./ring-buffer.js";
import { TimerHeap } from "./timer-heap.js";

export interface Replaying {
  readonly script: Script;
  /** Whether a process goes on after a step that differs. */
  readonly follow: boolean;
  /** Steps recorded after this time are left out. */
  readonly until?: number;
}

const [WAITING, LISTED, STOPPED] = [0, 1, 2];

/** Makes each message wait for its recorded turn. Between processes the order is free, as it was in the run. */
export class ReplayChooser implements Chooser, Listener {
  private readonly host: Host;
  private readonly reader: StepReader;
  private readonly unvisited: ProcessCursor;
  private readonly turns: Uint8Array;
  private readonly runnable = new RingBuffer<number>();
  /** Processes whose next step is at a later time. Taking those last puts rounds and alarms in order. */
  private readonly later = new TimerHeap<{ process: number; gone: false }>();
  private time = 0;
  private differing: Divergence | undefined;
  /** The processes that have gone on after a step that differed. */
  private readonly strayed = new Set<number>();

  constructor(
    private readonly options: ChooserOptions & { readonly depths: Int32Array },
    private readonly channels: Channels,
    private readonly recorder: Recorder,
    private readonly replaying: Replaying,
  ) {
    this.host = options.host;
    this.reader = new StepReader(replaying.script, options.setup.rounds);
    this.unvisited = options.roster();
    this.turns = new Uint8Array(options.setup.network.n);
  }

  advance(untilSteps: number): void {
    const { host, reader, channels, runnable, turns } = this;
    const { until = Infinity } = this.replaying;
    channels.collect();
    while (host.steps < untilSteps && (runnable.size > 0 || this.refill())) {
      const process = runnable.take();
      turns[process] = WAITING;
      if (!reader.peek(process) || reader.time > until || !channels.allows(reader)) continue;
      if (reader.kind === "alarm" && this.isEarly()) continue;
      if (reader.time > this.time) {
        turns[process] = LISTED;
        this.later.add(reader.time, { process, gone: false });
      } else this.takeStep();
    }
  }

  pending(): Pending {
    return NOTHING_PENDING;
  }

  arrived({ process }: Envelope): void {
    this.list(process);
  }

  alarmSet(): void {}

  /** For a run at rest. */
  divergence(): Divergence | undefined {
    const roster = this.options.roster();
    let first = this.differing;
    let missedAt = Infinity;
    for (let process = roster.next(); process >= 0; process = roster.next()) {
      if (!this.reader.peek(process)) continue;
      if (!this.differing) first = this.earlier(first, "impossible");
      missedAt = Math.min(missedAt, this.reader.nextTime(process));
    }
    return first && { ...first, missedAt };
  }

  /** The crashes and restarts still to come: those recorded but not yet taken, then those that are only planned. */
  lifecyclesLeft(): Lifecycle[] {
    const { setup } = this.options;
    const planned = new Map(plannedLifecycles(setup.faults.crashes).map((first) => [first.process, first]));
    const scanner = new StepReader(this.replaying.script, setup.rounds);
    const firsts: Lifecycle[] = [];
    for (const process of this.options.roster()) {
      const reached = this.reader.peek(process) ? this.reader.position : Infinity;
      const untaken: Pick<Lifecycle, "kind" | "due">[] = [];
      let first = planned.get(process);
      for (; scanner.peek(process); scanner.pass()) {
        const { kind, time, position } = scanner;
        if (kind !== "crash" && kind !== "restart") continue;
        if (first?.kind === kind && toMicrosecond(first.due) <= time) first = first.next;
        if (position >= reached) untaken.push({ kind, due: time });
      }
      for (const { kind, due } of untaken.reverse()) first = { kind, process, due, next: first, gone: false };
      if (first) firsts.push(first);
    }
    return firsts;
  }

  /** A changed algorithm may have set the reader's alarm for later than it rang. */
  private isEarly(): boolean {
    const { process, rank, time } = this.reader;
    return this.strayed.has(process) && this.host.alarms.of(process)[rank].due > time;
  }

  private takeStep(): void {
    const { host, reader, turns } = this;
    const { kind, process, port, rank } = reader;
    const message = hasMessage(kind) ? this.channels.links.at(process, port, rank)?.message : undefined;
    const { failures } = host;
    turns[process] = LISTED;
    this.channels.take(reader);
    const differs = this.recorder.checksum !== reader.checksum;
    if (differs) {
      this.differing = this.earlier(this.differing, "differs", message);
      this.strayed.add(process);
    }
    reader.pass();
    if (host.failures > failures || (differs && !this.replaying.follow)) turns[process] = STOPPED;
    else this.runnable.push(process);
  }

  /** `known`, or the reader's step if that comes first. */
  private earlier(known: Divergence | undefined, kind: Divergence["kind"], message?: Message): Divergence {
    const { network } = this.host;
    const { process, port, position } = this.reader;
    const found: Divergence = { kind, process, position, during: "", depth: this.options.depths[process] };
    if (known && compareDivergences(known, found) <= 0) return known;
    const sender = hasMessage(this.reader.kind) ? network.name(network.neighbour(process, port)) : undefined;
    return { ...found, during: showActivity(this.reader.kind, sender, message) };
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
    for (let entry = later.takeDue(this.time); entry; entry = later.takeDue(this.time)) runnable.push(entry.process);
    return runnable.size > 0;
  }
}
