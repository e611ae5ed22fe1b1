import { openRound } from "../../choosers/chooser.js";
import { realTime } from "../../kernel/index.js";
import { CORES } from "../../workers/machine.js";
import type { Block } from "../block.js";
import { simulate } from "../sim/simulate.js";
import { LimitMonitor } from "./limit-monitor.js";
import type { Peer } from "./peer.js";
import type { NoticeMessage } from "./protocol.js";
import type { SharedCounters } from "./shared-counters.js";

/** A slice is the steps between two looks at the other threads. Its length adapts to the handlers' speed. */
const SLICE = { first: 16, most: 8192, ms: 0.5 };
/** Slices after which a waiting batch is let in although the inbox is not empty. */
const PATIENCE = 256;
/** After a pause, the wake-ups for what waits have been forgotten. */
const ANY_NUMBER = 2 ** 29;
const SPINS = 20_000;
const EVENT_BACKLOG = 20_000;

/** A worker's loop: takes its block's steps, trades batches with its neighbours, and sleeps when it has none. */
export class Runner {
  private readonly index: number;
  private slice = SLICE.first;
  private fullSlices = 0;
  /** No more batches than this are waiting, since a wake-up follows each. */
  private batchesWaiting = 0;
  private nextPeer = 0;
  private readonly monitor: LimitMonitor;

  constructor(
    readonly block: Block,
    readonly counters: SharedCounters,
    private readonly peers: readonly Peer[],
    private readonly tell: (message: NoticeMessage) => void,
  ) {
    this.index = block.options.index;
    this.monitor = new LimitMonitor(block, counters);
  }

  /** Returns when the counters say stop. */
  run(): void {
    const { counters, block } = this;
    counters.arrive(() => this.block.kernel.clock.resume());
    this.batchesWaiting = ANY_NUMBER;
    while (!counters.stop) {
      const busy = this.work();
      this.flush();
      if (block.failed) counters.end("failed");
      else if (!busy) this.rest();
    }
  }

  /** As `run`, for the one worker of a `sim` run. */
  simulate(): void {
    const { counters, block } = this;
    while (!counters.stop) {
      const [begun, steps] = [realTime(), block.host.steps];
      const stop = simulate(block, this.slice);
      counters.count(block.host.steps - steps, 0);
      const now = realTime();
      this.adaptSlice(now - begun);
      this.monitor.checkMemory(now);
      this.flush();
      if (stop !== "paused") counters.end(stop);
    }
  }

  /** Does `work` on a block that is up to date, while no thread is running. */
  command<Result>(work: () => Result): Result {
    this.batchesWaiting = ANY_NUMBER;
    while (this.takeBatch());
    this.block.advance(0);
    const result = work();
    this.flush();
    return result;
  }

  /** Takes a slice of steps. False if they ran out first. */
  private work(): boolean {
    const { counters, block, index } = this;
    this.batchesWaiting += counters.takeWakeUps(index);
    if (counters.takeReleaseRequest(index)) block.releaseHeldBack();
    // Otherwise batches wait their turn: small waves keep a ring's threads busy side by side, and the inbox in cache.
    if (block.eager) while (this.takeBatch());
    else if (this.fullSlices % PATIENCE === PATIENCE - 1) this.takeBatch();
    const begun = realTime();
    let left = Math.min(this.slice, block.options.job.limits.steps);
    do left -= block.advance(left);
    while (left > 0 && !block.failed && (this.takeBatch() || this.goOn()));
    const now = realTime();
    this.fullSlices = left === 0 ? this.fullSlices + 1 : 0;
    if (left === 0) this.adaptSlice(now - begun);
    this.monitor.note(begun, now);
    return left === 0;
  }

  /** Does at once what would come of `rest`, if that is to go on with this thread's work. */
  private goOn(): boolean {
    const { counters, block, index } = this;
    if (!block.eager || !counters.isAlone() || block.host.router.hasOutgoing() || block.hasNotices) return false;
    const { heldBack, nextRound, wakeAt } = block.pending();
    if (heldBack) block.releaseHeldBack();
    if (heldBack || !block.inRounds || wakeAt < Infinity) return heldBack;
    return counters.noneWaits() && nextRound < counters.firstRound(index) && openRound(block.kernel.clock, nextRound);
  }

  private adaptSlice(tookMs: number): void {
    this.slice = tookMs < SLICE.ms ? Math.min(2 * this.slice, SLICE.most) : Math.ceil(this.slice / 2);
  }

  private takeBatch(): boolean {
    const { peers } = this;
    const { inbox, codec } = this.block.host.router;
    for (let tried = 0; this.batchesWaiting > 0 && tried < peers.length; tried++) {
      this.nextPeer = (this.nextPeer + 1) % peers.length;
      if (!peers[this.nextPeer].receive(inbox, codec)) continue;
      this.batchesWaiting--;
      return true;
    }
    this.batchesWaiting = 0;
    return false;
  }

  private flush(): void {
    const { counters, block } = this;
    const notices = block.takeNotices();
    if (notices) this.tell({ notices, first: counters.issueEvents(notices.events.length) });
    const { outboxes, codec } = block.host.router;
    for (const peer of this.peers) {
      const outbox = outboxes.get(peer.block);
      if (!outbox || outbox.tail === 0) continue;
      peer.send(outbox, codec);
      counters.wake(peer.block);
    }
    if (notices) counters.awaitReader(EVENT_BACKLOG);
  }

  private rest(): void {
    const { counters, index } = this;
    const pending = this.block.pending();
    counters.stopMoving(index, pending);
    const waits = pending.heldBack || pending.wakeAt < Infinity;
    const retired = !waits && counters.retire();
    if (waits || retired) {
      const ms = pending.wakeAt === Infinity ? Infinity : pending.wakeAt - this.block.kernel.clock.now();
      if (ms > 0) counters.sleep(index, ms, counters.threads <= CORES && ms > 0.1 ? SPINS : 0);
    }
    counters.startMoving(retired);
    if (!waits && !retired) this.endRound();
  }

  /** The barrier. The last thread at work opens the next round in which anyone has work, and wakes just those. */
  private endRound(): void {
    const { counters } = this;
    const { clock } = this.block.kernel;
    const round = counters.firstRound();
    if (!openRound(clock, round)) {
      clock.stopAt(0);
      counters.end("rest");
    }
    for (let thread = 0; thread < counters.threads; thread++) {
      if (thread !== this.index && counters.nextRound(thread) === round && !counters.stop) counters.wake(thread);
    }
  }
}
