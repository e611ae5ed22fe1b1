import { type Effect, type Fate, noteReceived, type Observer, type ProcessTable } from "../kernel/index.js";
import { type Cut, hashText, hashValue, type Message, mix, type StepKind } from "../model/index.js";
import type { Codec } from "../wire/codec.js";
import { Code, Detail, LIFECYCLE, ticksPerUnit } from "./format/layout.js";
import type { Journal } from "./journal.js";

const LONGEST_CLOCK_STEP = 2 ** 40;
const KIND_HASHES = { decide: 1, claim: 2, setAlarm: 3, cancelAlarm: 4, halt: 5, postpone: 6, fail: 7 } as const;

const detailEntry = (detail: keyof typeof Detail, number: number): number =>
  Code.detail + 8 * (Detail[detail] + 4 * number);

/** Works out each step's checksum and the run's fingerprint and, given a journal, writes the steps down. */
export class Recorder implements Observer {
  /** Of the last step. */
  checksum = 0;
  /** The message of the last step that had one. */
  message: Message | undefined = undefined;
  private kind: StepKind = "start";
  private process = 0;
  private port = 0;
  private rank = 0;
  private hash = 0;
  private handled = false;
  private received = 0;
  private choices: number[] | undefined = undefined;
  private cut: Cut | undefined = undefined;
  private readonly ticksPerUnit: number;
  private lastTicks: Float64Array | undefined = undefined;

  constructor(
    private readonly codec: Codec,
    private readonly table: ProcessTable,
    rounds: boolean,
    readonly journal: Journal | undefined,
    /** The time to write for a step that did not depend on it, if any. */
    private readonly timeOfStep: () => number | undefined,
  ) {
    this.ticksPerUnit = ticksPerUnit(rounds);
  }

  begin(kind: StepKind, process: number, port: number, rank: number): void {
    this.kind = kind;
    this.process = process;
    this.port = port;
    this.rank = rank;
    this.hash = 0;
    this.handled = false;
    this.choices = this.cut = undefined;
  }

  subject(message: Message, shape: number, _sequence: number, fate: Fate | undefined): void {
    this.message = message;
    this.handled = fate === "handled";
    if (this.handled) this.received = this.codec.hash(message, shape);
  }

  sent(port: number, message: Message, shape: number): void {
    this.hash = mix(this.hash + port, this.codec.hash(message, shape));
  }

  effect(effect: Effect): void {
    if (effect.kind === "phase" || effect.kind === "fireAlarm" || effect.kind === "resume") return;
    if (effect.kind === "cut") this.cut = effect.cut;
    else if (effect.kind === "choose") {
      this.choices ??= [];
      this.choices.push(effect.position);
      this.noteOwn(effect.position);
    } else if (effect.kind === "action") this.noteOwn(hashText(effect.name));
    else this.hashOutput(effect);
  }

  /** What a process does of its own accord tells executions apart, as what it receives does. */
  private noteOwn(hash: number): void {
    this.hash = mix(this.hash, hash);
    noteReceived(this.table, this.process, -1, hash);
  }

  private hashOutput(effect: Effect & { readonly kind: keyof typeof KIND_HASHES }): void {
    const value = "decision" in effect ? hashValue(effect.decision) : "claim" in effect ? hashValue(effect.claim) : 0;
    this.hash = mix(mix(this.hash, KIND_HASHES[effect.kind]), "name" in effect ? hashText(effect.name) : value);
    if ("after" in effect)
      for (const time of [effect.after].flat()) this.hash = mix(this.hash, hashValue(Math.round(time * 1000)));
  }

  end(time: number | undefined): void {
    const { journal, process, port } = this;
    const checksum = (this.hash ^ (this.hash >>> 16)) & 0xffff;
    this.checksum = checksum;
    if (this.handled) noteReceived(this.table, process, port, this.received);
    if (!journal) return;
    const written = time ?? this.timeOfStep();
    if (written !== undefined) this.writeTime(journal, Math.round(written * this.ticksPerUnit));
    if (this.choices || this.cut) this.writeDetails(journal);
    if (this.kind === "deliver" && this.rank === 0 && port < 16) {
      journal.append(process, (Code.deliver + 8 * port) | (checksum << 8), 3);
    } else {
      this.writeEntry(journal);
      journal.append(process, checksum, 2);
    }
  }

  private writeDetails(journal: Journal): void {
    const { process, choices = [], cut } = this;
    for (const position of choices) journal.appendVarint(process, detailEntry("choice", position));
    for (const number of cut ? [detailEntry("cut", cut.send), cut.ports.length, ...cut.ports] : [])
      journal.appendVarint(process, number);
  }

  private writeEntry(journal: Journal): void {
    const { kind, process, port, rank } = this;
    if (kind === "deliver" || kind === "drop" || kind === "duplicate") {
      const code = kind === "deliver" && rank > 0 ? Code.overtake : Code[kind];
      journal.appendVarint(process, code + 8 * port);
      if (code !== Code.deliver) journal.appendVarint(process, rank);
    } else if (kind === "alarm") journal.appendVarint(process, Code.alarm + 8 * rank);
    else if (kind === "action") journal.appendVarint(process, detailEntry("action", rank));
    else journal.appendVarint(process, Code.lifecycle + 8 * LIFECYCLE.indexOf(kind));
  }

  private writeTime(journal: Journal, ticks: number): void {
    const { process } = this;
    this.lastTicks ??= new Float64Array(this.table.status.length);
    const passed = ticks - this.lastTicks[process];
    if (passed === 0) return;
    this.lastTicks[process] = ticks;
    const relative = passed > 0 && passed < LONGEST_CLOCK_STEP;
    journal.appendVarint(process, Code.clock + (relative ? 8 * passed : 0));
    if (!relative) journal.appendVarint(process, ticks);
  }
}
