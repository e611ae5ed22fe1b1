// What the threads of a run tell each other through shared memory.
//
// The end is found by counting. A thread that is working holds one unit of both `moving` and `outstanding`, and so does each
// wake-up that a thread has yet to read; every batch of messages is followed by a wake-up. A thread that waits for a
// timer, or holds messages back, keeps its unit of `outstanding`. Units are only added by someone who holds one, so when
// `outstanding` reaches zero it stays there, and nothing is in flight.
import type { Pending } from "../../choosers/chooser.js";
import { LIMIT_NAMES } from "../../model/index.js";
import type { Stop } from "../engine.js";

const STOPS: readonly (Stop | undefined)[] = [undefined, "rest", "paused", "failed", ...LIMIT_NAMES];

/** A cache line. Words that different threads write lie in different ones. */
const LINE_WORDS = 16;
const [STOP, ARRIVED, OPEN] = [0, 1, 2];
const [MOVING, OUTSTANDING, HOLDING_BACK] = [16, 17, 18];
const [EVENTS_ISSUED, EVENTS_READ] = [32, 33];
const TOTALS = 48;
const COMMON_WORDS = 64;
// Each thread's line.
const [WAKE_UPS, ASKED_TO_RELEASE, HOLDS_BACK, ASLEEP, NEXT_ROUND] = [0, 1, 2, 3, 4];

export class SharedCounters {
  private readonly words: Int32Array;
  private readonly floats: Float64Array;
  /** Steps, then messages in flight. */
  private readonly totals: BigInt64Array;

  constructor(
    readonly memory: SharedArrayBuffer,
    readonly threads: number,
  ) {
    this.words = new Int32Array(memory);
    this.floats = new Float64Array(memory);
    this.totals = new BigInt64Array(memory, 4 * TOTALS, 2);
  }

  static create(threads: number): SharedCounters {
    return new SharedCounters(new SharedArrayBuffer(4 * (COMMON_WORDS + LINE_WORDS * threads)), threads);
  }

  /** Only while no thread is running. Each will begin with one unit. */
  reset(): void {
    const { words, threads } = this;
    words[STOP] = words[ARRIVED] = words[OPEN] = words[HOLDING_BACK] = 0;
    words[MOVING] = words[OUTSTANDING] = threads;
    for (let thread = 0; thread < threads; thread++) words.fill(0, rowOf(thread), rowOf(thread) + NEXT_ROUND);
  }

  /** Waits for all the threads, so that none has a head start. The last to come calls `last`. */
  arrive(last: () => void): void {
    if (Atomics.add(this.words, ARRIVED, 1) + 1 < this.threads) Atomics.wait(this.words, OPEN, 0);
    else {
      last();
      Atomics.store(this.words, OPEN, 1);
      Atomics.notify(this.words, OPEN);
    }
  }

  get stop(): Stop | undefined {
    return STOPS[Atomics.load(this.words, STOP)];
  }

  /** Makes every thread return. The first reason stands; true if this was it. */
  end(stop: Stop): boolean {
    if (Atomics.compareExchange(this.words, STOP, 0, STOPS.indexOf(stop)) !== 0) return false;
    for (let thread = 0; thread < this.threads; thread++) this.wake(thread);
    return true;
  }

  wake(thread: number): void {
    const wakeUps = rowOf(thread) + WAKE_UPS;
    Atomics.add(this.words, OUTSTANDING, 1);
    Atomics.add(this.words, MOVING, 1);
    const isFirst = Atomics.add(this.words, wakeUps, 1) === 0;
    if (isFirst && Atomics.load(this.words, rowOf(thread) + ASLEEP) === 1) Atomics.notify(this.words, wakeUps);
  }

  /** For a working thread: how many wake-ups it has had since it last asked. */
  takeWakeUps(thread: number): number {
    const wakeUps = rowOf(thread) + WAKE_UPS;
    if (Atomics.load(this.words, wakeUps) === 0) return 0;
    const count = Atomics.exchange(this.words, wakeUps, 0);
    Atomics.sub(this.words, MOVING, count);
    Atomics.sub(this.words, OUTSTANDING, count);
    return count;
  }

  /** Returns at a wake-up, or after `ms`. Spinning first saves a sleep where each thread has a core. */
  sleep(thread: number, ms: number, spins: number): void {
    // The thread may already have read the wake-up that came with a stop.
    if (this.stop) return;
    const wakeUps = rowOf(thread) + WAKE_UPS;
    if (isWokenSoon(this.words, wakeUps, spins)) return;
    Atomics.store(this.words, rowOf(thread) + ASLEEP, 1);
    Atomics.wait(this.words, wakeUps, 0, ms);
    Atomics.store(this.words, rowOf(thread) + ASLEEP, 0);
  }

  /** Says what a thread waits for, and gives up its unit of `moving`. If that was the last, asks one that holds messages back to let them go. */
  stopMoving(thread: number, { heldBack, nextRound }: Pending): void {
    const { words } = this;
    const row = rowOf(thread);
    this.floats[(row + NEXT_ROUND) / 2] = nextRound;
    const change = Number(heldBack) - words[row + HOLDS_BACK];
    if (change !== 0) {
      Atomics.add(words, row + HOLDS_BACK, change);
      Atomics.add(words, HOLDING_BACK, change);
    }
    if (Atomics.sub(words, MOVING, 1) > 1 || Atomics.load(words, HOLDING_BACK) === 0) return;
    for (let offset = 0; offset < this.threads; offset++) {
      const other = (thread + offset) % this.threads;
      if (Atomics.load(words, rowOf(other) + HOLDS_BACK) === 0) continue;
      Atomics.store(words, rowOf(other) + ASKED_TO_RELEASE, 1);
      this.wake(other);
      return;
    }
  }

  takeReleaseRequest(thread: number): boolean {
    const asked = rowOf(thread) + ASKED_TO_RELEASE;
    return Atomics.load(this.words, asked) === 1 && Atomics.exchange(this.words, asked, 0) === 1;
  }

  /** Gives up a unit of `outstanding`, unless it is the last: its holder must end the round, or the run. */
  retire(): boolean {
    for (;;) {
      const units = Atomics.load(this.words, OUTSTANDING);
      if (units === 1) return false;
      if (Atomics.compareExchange(this.words, OUTSTANDING, units, units - 1) === units) return true;
    }
  }

  startMoving(retired: boolean): void {
    if (retired) Atomics.add(this.words, OUTSTANDING, 1);
    Atomics.add(this.words, MOVING, 1);
  }

  nextRound(thread: number): number {
    return this.floats[(rowOf(thread) + NEXT_ROUND) / 2];
  }

  /** The first round in which a thread has work. */
  firstRound(exceptThread = -1): number {
    let round = Infinity;
    for (let thread = 0; thread < this.threads; thread++)
      if (thread !== exceptThread) round = Math.min(round, this.nextRound(thread));
    return round;
  }

  /** For a working thread: whether no other is working, or has been woken. */
  isAlone(): boolean {
    return Atomics.load(this.words, MOVING) === 1;
  }

  /** For a thread that is alone: whether no other waits for a timer either. */
  noneWaits(): boolean {
    return Atomics.load(this.words, OUTSTANDING) === 1;
  }

  /** Adds a thread's news to the totals. */
  count(steps: number, inFlight: number): void {
    Atomics.add(this.totals, 0, BigInt(steps));
    Atomics.add(this.totals, 1, BigInt(inFlight));
  }

  get steps(): number {
    return Number(Atomics.load(this.totals, 0));
  }

  get inFlight(): number {
    return Number(Atomics.load(this.totals, 1));
  }

  /** Numbers a thread's next events among everyone's. Done before their messages leave, it respects causality. */
  issueEvents(count: number): number {
    return Atomics.add(this.words, EVENTS_ISSUED, count);
  }

  readEvents(count: number): void {
    Atomics.add(this.words, EVENTS_READ, count);
    Atomics.notify(this.words, EVENTS_READ);
  }

  /** Waits while the controller is more than `backlog` events behind. */
  awaitReader(backlog: number): void {
    for (;;) {
      const read = Atomics.load(this.words, EVENTS_READ);
      if (((Atomics.load(this.words, EVENTS_ISSUED) - read) | 0) <= backlog || this.stop) return;
      Atomics.wait(this.words, EVENTS_READ, read, 20);
    }
  }
}

function isWokenSoon(words: Int32Array, wakeUps: number, spins: number): boolean {
  for (let spin = 0; spin < spins; spin++) if (Atomics.load(words, wakeUps) !== 0) return true;
  return false;
}

function rowOf(thread: number): number {
  return COMMON_WORDS + LINE_WORDS * thread;
}
