import type { Alarm } from "../kernel/alarms.js";
import type { Clock } from "../kernel/clock.js";
import type { Host } from "../kernel/host.js";
import type { Channels, Listener } from "../kernel/kernel.js";
import { type Lifecycle, performLifecycle } from "../kernel/lifecycle.js";
import type { Envelope } from "../kernel/links.js";
import { INEXACT_ROUND, type Pending, ROUND_HELD } from "../kernel/pending.js";
import { toMicrosecond } from "../model/delay.js";
import type { Chooser, ChooserOptions } from "./chooser.js";
import type { ProcessCursor } from "./process-cursor.js";
import { TimerHeap } from "./timer-heap.js";

/**
 * Synchronous rounds. In each come crashes and restarts, then starts (round 0), then the previous round's messages
 * by port and send order, then alarms. The engine's barrier opens the next round once no block has work in this one.
 */
export class LockstepChooser implements Chooser, Listener {
  private readonly host: Host;
  private readonly clock: Clock;
  private readonly now = (): number => this.round;
  private readonly starters: ProcessCursor;
  private readonly lifecycles = new TimerHeap<Lifecycle>();
  private readonly alarms = new TimerHeap<Alarm>();
  /** Delays run in milliseconds, within the round of sending. */
  private readonly delayed = new TimerHeap<Envelope>();
  private round = 0;
  /** This round's messages, last first. */
  private current: Envelope[] = [];
  private coming: Envelope[] = [];

  constructor(
    { host, clock, roster }: ChooserOptions,
    private readonly channels: Channels,
    lifecycles: readonly Lifecycle[],
  ) {
    this.host = host;
    this.clock = clock;
    this.starters = roster();
    for (const lifecycle of lifecycles) this.lifecycles.add(Math.ceil(lifecycle.due), lifecycle);
  }

  advance(untilSteps: number): void {
    const { host, channels } = this;
    // Whatever waits in the inbox was sent in the clock's round, so this block must catch up first.
    if (this.round !== this.clock.round) this.open();
    channels.collect();
    while (host.steps < untilSteps && host.failures === 0) {
      host.time = this.round;
      const moved = this.step();
      host.time = undefined;
      if (!moved) break;
      channels.collect();
    }
    if (this.delayed.nextDue() === undefined) return;
    const now = this.clock.now();
    while (this.delayed.takeDue(now));
  }

  pending(): Pending {
    const alarm = this.alarms.nextDue();
    const timer = Math.min(
      alarm === undefined ? Infinity : Math.min(alarm, INEXACT_ROUND),
      this.lifecycles.nextDue() ?? Infinity,
    );
    const next = this.coming.length > 0 ? this.round + 1 : timer;
    const nextRound = this.current.length > 0 ? ROUND_HELD : next < this.clock.horizon ? next : Infinity;
    return { heldBack: false, wakeAt: this.delayed.nextDue() ?? Infinity, nextRound };
  }

  arrived(envelope: Envelope): void {
    if (envelope.duplicated) {
      // A duplicate travels with its original.
      const list = this.current.lastIndexOf(envelope.older) >= 0 ? this.current : this.coming;
      list.splice(list.lastIndexOf(envelope.older) + (list === this.coming ? 1 : 0), 0, envelope);
      return;
    }
    this.coming.push(envelope);
    const delay = this.channels.rules.delayOf(envelope);
    if (delay) this.delayed.add(toMicrosecond(this.clock.now() + delay), envelope);
  }

  alarmSet(alarm: Alarm): void {
    this.alarms.add(alarm.due, alarm);
  }

  private open(): void {
    this.round = this.clock.round;
    if (this.coming.length === 0) return;
    const emptied = this.current;
    this.current = lastFirst(this.coming);
    this.coming = emptied;
  }

  private step(): boolean {
    const { host, channels, current, round } = this;
    const lifecycle = this.lifecycles.takeDue(round);
    if (lifecycle) {
      performLifecycle(host, lifecycle);
      if (lifecycle.next) this.lifecycles.add(Math.ceil(lifecycle.next.due), lifecycle.next);
      return true;
    }
    const starter = round === 0 ? this.starters.nextToStart() : -1;
    if (starter >= 0) {
      host.start(starter);
      return true;
    }
    if (current.length > 0) {
      const envelope = current[current.length - 1];
      if (!envelope.gone) {
        if (channels.rules.isHeld(envelope.link)) return false;
        channels.settle(envelope, channels.rules.fateOf(envelope, this.now));
      }
      if (envelope.gone) current.pop();
      return true;
    }
    const alarm = this.alarms.takeDue(round);
    if (alarm) host.hear(alarm);
    return alarm !== undefined;
  }
}

/** Links are below 2^26, so a link and a position this large still make an exact number. */
const POSITIONS = 2 ** 27;

/** By link, then arrival, and then reversed. */
function lastFirst(envelopes: Envelope[]): Envelope[] {
  if (envelopes.length === 1) return envelopes;
  if (envelopes.length < 32) return envelopes.sort((one, other) => one.link - other.link).reverse();
  // Sorting numbers visits each envelope once, where a comparison would miss the cache every time.
  const keys = new Float64Array(envelopes.length);
  for (let at = 0; at < keys.length; at++) keys[at] = envelopes[at].link * POSITIONS + at;
  keys.sort();
  return envelopes.map((_, at) => envelopes[keys[keys.length - 1 - at] % POSITIONS]);
}
