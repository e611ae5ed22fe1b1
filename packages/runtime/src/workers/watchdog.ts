import { Heartbeat } from "../kernel/heartbeat.js";
import type { Thread } from "./thread.js";

/** A handler that has to be stopped. */
export interface Runaway {
  readonly thread: Thread;
  readonly process: number;
  readonly cause: string;
}

/** What one call of a user's code may take. */
export interface CallLimits {
  readonly handlerMs: number;
  readonly propertyMs: number;
  readonly handlerBytes: number;
}

const TICK_MS = 50;
/** Once one handler has run away, the others that stand still are given up on sooner. */
const TICKS_AFTER_FIRST = 4;

/** Watches threads' heartbeats for a handler that does not return, or that fills the memory before it does. */
export class Watchdog {
  private readonly timer: NodeJS.Timeout;
  private readonly seen = new Map<Thread, { step: number; ticks: number; rss: number }>();
  private first: Runaway | undefined;

  constructor(
    private readonly threads: readonly Thread[],
    private readonly limits: CallLimits,
    private readonly onRunaway: (runaway: Runaway) => void,
  ) {
    // Ticks are counted, not the time between them, so a suspended machine is no runaway.
    this.timer = setInterval(() => this.tick(), TICK_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private tick(): void {
    const rss = process.memoryUsage.rss();
    for (const thread of this.threads) {
      const { heartbeat } = thread;
      const [running, step] = [Atomics.load(heartbeat, Heartbeat.process), Atomics.load(heartbeat, Heartbeat.step)];
      const seen = this.seen.get(thread);
      if (running === Heartbeat.idle || step !== seen?.step) {
        this.seen.set(thread, { step, ticks: 0, rss });
        continue;
      }
      const cause = this.causeAfter(++seen.ticks, rss - seen.rss, running === Heartbeat.judging);
      if (cause === undefined) continue;
      seen.ticks = -Infinity;
      const runaway = { thread, process: running, cause };
      this.first ??= runaway;
      this.onRunaway(runaway);
    }
  }

  private causeAfter(ticks: number, grown: number, isProperty: boolean): string | undefined {
    const { handlerBytes } = this.limits;
    const handlerMs = isProperty ? this.limits.propertyMs : this.limits.handlerMs;
    if (ticks < 0) return undefined;
    if (grown > handlerBytes) {
      return `it took over ${Math.round(handlerBytes / 2 ** 20)} MB without returning, so it may loop for ever; --max-memory raises the limit`;
    }
    if (ticks * TICK_MS >= handlerMs) {
      return `it has not returned after ${Math.round(handlerMs / 1000)} s, so it may loop for ever; --max-handler-seconds raises the limit`;
    }
    return ticks >= TICKS_AFTER_FIRST && !isProperty ? this.first?.cause : undefined;
  }
}
