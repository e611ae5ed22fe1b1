import { Agenda } from "../channels/agenda.js";
import type { Channels, Listener } from "../channels/channels.js";
import { Line } from "../channels/line.js";
import type { Envelope } from "../channels/links.js";
import { NOTHING_PENDING, type Pending } from "../channels/pending.js";
import { type Roster, START_BATCH } from "../channels/roster.js";
import type { Scheduler, SchedulerOptions } from "../channels/scheduler.js";
import type { Host } from "../host/host.js";
import type { Message } from "../model/algorithm.js";
import { hasMessage } from "../model/step.js";
import { showActivity } from "../model/tell.js";
import { compareDivergences, type Divergence } from "./divergence.js";
import type { Recorder } from "./recorder.js";
import { type Script, StepReader } from "./script.js";

const [WAITING, LISTED, STOPPED] = [0, 1, 2];

/** Makes each message wait for its recorded turn. Between processes the order is free, as it was in the run. */
export class ReplayScheduler implements Scheduler, Listener {
  private readonly host: Host;
  private readonly reader: StepReader;
  private readonly unvisited: Roster;
  private readonly turns: Uint8Array;
  private readonly runnable = new Line<number>();
  /** Processes whose next step is at a later time. Taking those last puts rounds and alarms in order. */
  private readonly later = new Agenda<{ process: number; gone: false }>();
  private time = 0;
  private differing: Divergence | undefined;

  /** With `lenient`, a process goes on after a step that differs. */
  constructor(
    private readonly options: SchedulerOptions & { readonly depths: Int32Array },
    private readonly channels: Channels,
    private readonly recorder: Recorder,
    script: Script,
    private readonly lenient: boolean,
  ) {
    this.host = options.host;
    this.reader = new StepReader(script, options.setup.rounds);
    this.unvisited = options.roster();
    this.turns = new Uint8Array(options.setup.network.n);
  }

  advance(untilSteps: number): void {
    const { host, reader, channels, runnable, turns } = this;
    channels.collect();
    while (host.steps < untilSteps && (runnable.size > 0 || this.refill())) {
      const process = runnable.take();
      turns[process] = WAITING;
      if (!reader.peek(process) || !channels.allows(reader)) continue;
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
    if (this.differing) return this.differing;
    const roster = this.options.roster();
    let first: Divergence | undefined;
    for (let process = roster.next(); process >= 0; process = roster.next()) {
      if (this.reader.peek(process)) first = this.earlier(first, "impossible");
    }
    return first;
  }

  private takeStep(): void {
    const { host, reader, turns } = this;
    const { kind, process, port, rank } = reader;
    const message = hasMessage(kind) ? this.channels.links.at(process, port, rank)?.message : undefined;
    const { failures } = host;
    turns[process] = LISTED;
    this.channels.take(reader);
    const differs = this.recorder.checksum !== reader.checksum;
    if (differs) this.differing = this.earlier(this.differing, "differs", message);
    reader.pass();
    if (host.failures > failures || (differs && !this.lenient)) turns[process] = STOPPED;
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
