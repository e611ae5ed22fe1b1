// Each process's steps as bytes. A step is: [a clock entry] [choices] [a cut] an entry [a rank] two bytes of checksum.
// These bytes are part of the recording format.
import { type Cut, hasMessage, type Network, type Step, type StepKind } from "../model/index.js";
import { ByteReader, Damage } from "./format/bytes.js";
import { Code, Detail, LIFECYCLE, ticksPerUnit } from "./format/layout.js";

/** The steps of process p are `bytes` from `offsets[p]` to `offsets[p + 1]`. */
export interface Script {
  readonly offsets: Uint32Array;
  readonly bytes: Uint8Array;
}

/** Reads one step at a time into its own fields, so that a replay allocates nothing for it. */
export class StepReader implements Step {
  kind: StepKind = "start";
  process = 0;
  port = 0;
  rank = 0;
  /** The process's latest recorded time. */
  time = 0;
  choices: number[] | undefined = undefined;
  cut: Cut | undefined = undefined;
  /** Of what the step sent and decided. */
  checksum = 0;
  /** Where the step begins among the script's bytes. */
  position = 0;
  private readonly input: ByteReader;
  private ticks = 0;
  private anyTicks = false;
  private readonly bytesRead: Uint32Array;
  private readonly ticksRead: Float64Array;
  private readonly ticksPerUnit: number;

  constructor(
    private readonly script: Script,
    rounds: boolean,
  ) {
    this.input = new ByteReader(script.bytes);
    this.bytesRead = new Uint32Array(script.offsets.length);
    this.ticksRead = new Float64Array(script.offsets.length);
    this.ticksPerUnit = ticksPerUnit(rounds);
  }

  /** Shows the process's next step, without passing it. False if it has none left. */
  peek(process: number): boolean {
    const { input, script } = this;
    const { offsets, bytes } = script;
    // A script is shorter than 2^31, and saying so keeps V8 to small integers.
    const at = (offsets[process] + this.bytesRead[process]) | 0;
    const end = offsets[process + 1] | 0;
    if (at >= end) return false;
    this.process = process;
    this.position = at;
    this.ticks = this.anyTicks ? this.ticksRead[process] : 0;
    this.choices = this.cut = undefined;
    const entry = bytes[at];
    // Most steps are a delivery in order, at no new time, with a port that fits in one byte.
    if ((entry & 0x87) === Code.deliver && at + 3 <= end) {
      this.kind = "deliver";
      this.port = entry >> 3;
      this.rank = 0;
      this.checksum = bytes[at + 1] | (bytes[at + 2] << 8);
      this.time = this.ticks / this.ticksPerUnit;
      input.at = at + 3;
    } else this.readStep(at, end);
    return true;
  }

  private readStep(at: number, end: number): void {
    const { input } = this;
    input.at = at;
    input.end = end;
    let entry = input.varint();
    if ((entry & 7) === Code.clock) {
      this.ticks = entry === Code.clock ? input.varint() : this.ticks + (entry - Code.clock) / 8;
      entry = input.varint();
    }
    for (; entry % 8 === Code.detail && Math.floor(entry / 8) % 4 !== Detail.action; entry = input.varint())
      this.readDetail(Math.floor(entry / 8) % 4, Math.floor(entry / 32));
    if (entry >= 2 ** 31 || this.ticks > Number.MAX_SAFE_INTEGER) throw unreadable();
    this.time = this.ticks / this.ticksPerUnit;
    this.readEntry(entry & 7, entry >>> 3);
    this.checksum = input.byte() | (input.byte() << 8);
  }

  /** Passes the step last shown. */
  pass(): void {
    this.bytesRead[this.process] = this.input.at - this.script.offsets[this.process];
    this.anyTicks ||= this.ticks > 0;
    if (this.anyTicks) this.ticksRead[this.process] = this.ticks;
  }

  /** The first new time among the process's steps still to come, none of which it passes. Infinity if there is none. */
  nextTime(process: number): number {
    const [bytes, ticks] = [this.bytesRead[process], this.ticksRead[process]];
    while (this.peek(process) && this.ticks === ticks) this.pass();
    const time = this.peek(process) ? this.time : Infinity;
    this.bytesRead[process] = bytes;
    return time;
  }

  private readDetail(detail: number, number: number): void {
    if (detail === Detail.choice) {
      this.choices ??= [];
      this.choices.push(number);
    } else if (detail === Detail.cut) {
      const ports: number[] = [];
      for (let left = this.input.varint(); left > 0; left--) ports.push(this.input.varint());
      this.cut = { send: number, ports };
    } else throw unreadable();
  }

  private readEntry(code: number, argument: number): void {
    this.port = this.rank = 0;
    if (code <= Code.duplicate) {
      this.kind = code === Code.drop ? "drop" : code === Code.duplicate ? "duplicate" : "deliver";
      this.port = argument;
      if (code !== Code.deliver) this.rank = this.input.varint();
    } else if (code === Code.alarm) {
      this.kind = "alarm";
      this.rank = argument;
    } else if (code === Code.detail) {
      this.kind = "action";
      this.rank = argument >> 2;
    } else if (code === Code.lifecycle && argument < LIFECYCLE.length) this.kind = LIFECYCLE[argument];
    else throw unreadable();
  }
}

/** Process by process. Each step is valid until the next is asked for. */
export function* stepsIn(script: Script, rounds: boolean): Generator<Step> {
  const reader = new StepReader(script, rounds);
  for (let process = 0; process + 1 < script.offsets.length; process++)
    for (; reader.peek(process); reader.pass()) yield reader;
}

/** Which of the process's steps, from 1, begins at `position`. */
export function stepNumber(script: Script, process: number, position: number): number {
  const reader = new StepReader(script, false);
  let number = 1;
  for (; reader.peek(process) && reader.position < position; number++) reader.pass();
  return number;
}

/** Reads every step, and throws on one that no run on the network could have taken. */
export function countSteps(script: Script, network: Network): number {
  const reader = new StepReader(script, false);
  let steps = 0;
  for (let process = 0; process < network.n; process++) {
    const degree = network.degree(process);
    for (; reader.peek(process); reader.pass(), steps++) {
      if (reader.port > degree && hasMessage(reader.kind)) throw unreadable();
    }
  }
  return steps;
}

const unreadable = (): Damage => new Damage("one of its steps cannot be read");

/** A bound that takes no reading, since a step has at least three bytes. */
export function mostSteps(script: Script): number {
  return Math.floor(script.bytes.length / 3);
}
