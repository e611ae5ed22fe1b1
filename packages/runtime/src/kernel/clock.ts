import { toMicrosecond } from "../model/delay.js";
import type { Allocate } from "./table.js";

const STOPPED_AT = 0;
const EPOCH = 1;
const ROUND = 2;
const HORIZON = 3;

/** A run's time, in memory that all its blocks see. It starts stopped, and in `sim` it only ever jumps. */
export class Clock {
  constructor(
    readonly cells: Float64Array,
    private readonly realTime: () => number = () => 0,
  ) {}

  static create(horizon: number, allocate: Allocate, realTime?: () => number): Clock {
    const clock = new Clock(new Float64Array(allocate(32)), realTime);
    clock.horizon = horizon;
    return clock;
  }

  /** Milliseconds. */
  now(): number {
    const stoppedAt = this.cells[STOPPED_AT];
    return stoppedAt >= 0 ? stoppedAt : toMicrosecond(this.realTime() - this.cells[EPOCH]);
  }

  resume(): void {
    this.cells[EPOCH] = this.realTime() - this.now();
    this.cells[STOPPED_AT] = -1;
  }

  /** Stops at `time`, or where it is if that has passed. */
  stopAt(time: number): void {
    this.cells[STOPPED_AT] = Math.max(time, this.now());
  }

  get round(): number {
    return this.cells[ROUND];
  }

  set round(round: number) {
    this.cells[ROUND] = round;
  }

  /** The time, or round, from which nothing happens. */
  get horizon(): number {
    return this.cells[HORIZON];
  }

  set horizon(horizon: number) {
    this.cells[HORIZON] = horizon;
  }
}
