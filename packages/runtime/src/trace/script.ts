// Each process's steps as bytes. A step is: [a clock entry] an entry [a rank] two bytes of checksum.
// An entry is a varint of code + 8 × argument. These bytes are part of the recording format.
import { InputError } from "../model/errors.js";
import type { Step, StepKind } from "../model/step.js";

export const Code = {
  /** The link's oldest message; the argument is the port. */
  deliver: 0,
  /** As `deliver`, `drop` and `duplicate` have the port, and are followed by the message's rank. */
  overtake: 1,
  drop: 2,
  duplicate: 3,
  /** The argument is the alarm's rank. */
  alarm: 4,
  /** The argument is a position in `LIFECYCLE`. */
  lifecycle: 5,
  /** The argument is the ticks since the process's last time; 0 if the time itself follows. */
  clock: 6,
} as const;

export const LIFECYCLE: readonly StepKind[] = ["start", "crash", "restart"];

/** A tick is a round, or a microsecond. */
export function ticksPerUnit(rounds: boolean): number {
  return rounds ? 1 : 1000;
}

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
  /** Of what the step sent and decided. */
  checksum = 0;
  /** Where the step begins among the script's bytes. */
  position = 0;
  private at = 0;
  private end = 0;
  private ticks = 0;
  private readonly bytesRead: Uint32Array;
  private readonly ticksRead: Float64Array;
  private readonly ticksPerUnit: number;

  constructor(
    private readonly script: Script,
    rounds: boolean,
  ) {
    this.bytesRead = new Uint32Array(script.offsets.length);
    this.ticksRead = new Float64Array(script.offsets.length);
    this.ticksPerUnit = ticksPerUnit(rounds);
  }

  /** Shows the process's next step, without passing it. False if it has none left. */
  peek(process: number): boolean {
    this.at = this.script.offsets[process] + this.bytesRead[process];
    this.end = this.script.offsets[process + 1];
    if (this.at >= this.end) return false;
    this.process = process;
    this.position = this.at;
    this.ticks = this.ticksRead[process];
    let entry = this.varint();
    if (entry % 8 === Code.clock) {
      this.ticks = entry === Code.clock ? this.varint() : this.ticks + (entry - Code.clock) / 8;
      entry = this.varint();
    }
    this.time = this.ticks / this.ticksPerUnit;
    this.readEntry(entry & 7, entry >>> 3);
    this.checksum = this.byte() | (this.byte() << 8);
    return true;
  }

  /** Passes the step last shown. */
  pass(): void {
    this.bytesRead[this.process] = this.at - this.script.offsets[this.process];
    if (this.ticks !== this.ticksRead[this.process]) this.ticksRead[this.process] = this.ticks;
  }

  private readEntry(code: number, argument: number): void {
    this.port = this.rank = 0;
    if (code <= Code.duplicate) {
      this.kind = code === Code.drop ? "drop" : code === Code.duplicate ? "duplicate" : "deliver";
      this.port = argument;
      if (code !== Code.deliver) this.rank = this.varint();
    } else if (code === Code.alarm) {
      this.kind = "alarm";
      this.rank = argument;
    } else if (code === Code.lifecycle && argument < LIFECYCLE.length) this.kind = LIFECYCLE[argument];
    else throw damaged();
  }

  private byte(): number {
    if (this.at >= this.end) throw damaged();
    return this.script.bytes[this.at++];
  }

  private varint(): number {
    let byte = this.byte();
    let value = byte & 127;
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
      if (!Number.isSafeInteger(value)) throw damaged();
    }
    return value;
  }
}

/** Which of the process's steps, from 1, begins at `position`. */
export function stepNumber(script: Script, process: number, position: number): number {
  const reader = new StepReader(script, false);
  let number = 1;
  for (; reader.peek(process) && reader.position < position; number++) reader.pass();
  return number;
}

function damaged(): InputError {
  return new InputError("The recording is damaged: one of its steps cannot be read.");
}
