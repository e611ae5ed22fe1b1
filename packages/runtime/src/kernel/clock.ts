import { type Algorithm, lastFaultTime, type Setup, toMicrosecond } from "../model/index.js";
import type { Allocate } from "./table.js";

const [STOPPED_AT, EPOCH, ROUND, IN_ROUNDS, HORIZON, HORIZON_LENGTH] = [0, 1, 2, 3, 4, 5];

/** The time from which nothing happens, if the last fault or long delay ends at `disturbed`. */
export function horizonAfter({ problem }: Algorithm, disturbed: number): number {
  return disturbed + (problem.horizon ?? Infinity);
}

/** The time by which a message has to arrive, or an initiator to start. */
export function deadlineAfter({ delayBound }: Algorithm, sentAt: number): number {
  return delayBound === undefined ? Infinity : toMicrosecond(sentAt + delayBound);
}

/** One monotonic clock for all threads, in milliseconds. A browser has none, but there the clock never runs. */
export function realTime(): number {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1e3 + nanoseconds / 1e6;
}

/** A run's time, in memory that all its blocks see. It starts stopped, and in `sim` it only ever jumps. */
export class Clock {
  constructor(readonly words: Float64Array) {}

  static create(algorithm: Algorithm, setup: Setup, allocate: Allocate): Clock {
    const words = new Float64Array(allocate(48));
    words[IN_ROUNDS] = Number(setup.rounds);
    words[HORIZON_LENGTH] = horizonAfter(algorithm, 0);
    const clock = new Clock(words);
    clock.disturb(lastFaultTime(setup.faults));
    return clock;
  }

  /** What handlers see: milliseconds, or the round. */
  time(): number {
    return this.words[IN_ROUNDS] ? this.round : this.now();
  }

  /** Milliseconds. */
  now(): number {
    const stoppedAt = this.words[STOPPED_AT];
    return stoppedAt >= 0 ? stoppedAt : toMicrosecond(realTime() - this.words[EPOCH]);
  }

  resume(): void {
    this.words[EPOCH] = realTime() - this.now();
    this.words[STOPPED_AT] = -1;
  }

  /** Stops at `time`, or where it is if that has passed. */
  stopAt(time: number): void {
    this.words[STOPPED_AT] = Math.max(time, this.now());
  }

  get round(): number {
    // Rounding makes it a small integer to V8, which is stored with no allocation.
    return Math.floor(this.words[ROUND]);
  }

  set round(round: number) {
    this.words[ROUND] = round;
  }

  /** The time, or round, from which nothing happens. */
  get horizon(): number {
    return this.words[HORIZON];
  }

  /** The horizon counts from the end of the last fault or long delay. */
  disturb(until: number): void {
    this.words[HORIZON] = Math.max(this.horizon, until + this.words[HORIZON_LENGTH]);
  }
}
