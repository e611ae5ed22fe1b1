import type { Limits } from "../engines/limits.js";
import { Heartbeat } from "../kernel/heartbeat.js";

/** A handler that has to be stopped. */
export interface Runaway {
  /** The position of its thread's heartbeat. */
  readonly thread: number;
  readonly process: number;
  readonly cause: string;
}

const TICK_MS = 50;
/** Once one handler has run away, the others that stand still are given up on sooner. */
const TICKS_AFTER_FIRST = 4;

/** Watches threads' heartbeats for a handler that does not return, or that fills the memory before it does. */
export class Watchdog {
  private readonly timer: NodeJS.Timeout;
  private readonly seen: { step: number; ticks: number; rss: number }[];
  private first: Runaway | undefined;

  constructor(
    private readonly heartbeats: readonly Int32Array[],
    private readonly limits: Pick<Limits, "handlerMs" | "handlerBytes">,
    private readonly onRunaway: (runaway: Runaway) => void,
  ) {
    this.seen = heartbeats.map(() => ({ step: -1, ticks: 0, rss: 0 }));
    // Ticks are counted, not the time between them, so a suspended machine is no runaway.
    this.timer = setInterval(() => this.tick(), TICK_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private tick(): void {
    const rss = process.memoryUsage.rss();
    for (const [thread, heartbeat] of this.heartbeats.entries()) {
      const [running, step] = [Atomics.load(heartbeat, Heartbeat.process), Atomics.load(heartbeat, Heartbeat.step)];
      const seen = this.seen[thread];
      if (running === Heartbeat.idle || step !== seen.step) {
        this.seen[thread] = { step, ticks: 0, rss };
        continue;
      }
      const cause = this.causeAfter(++seen.ticks, rss - seen.rss);
      if (cause === undefined) continue;
      seen.ticks = -Infinity;
      const runaway = { thread, process: running, cause };
      this.first ??= runaway;
      this.onRunaway(runaway);
    }
  }

  private causeAfter(ticks: number, grown: number): string | undefined {
    const { handlerMs, handlerBytes } = this.limits;
    if (ticks < 0) return undefined;
    if (grown > handlerBytes) {
      return `it took over ${Math.round(handlerBytes / 2 ** 20)} MB without returning, so it may loop for ever; --max-memory raises the limit`;
    }
    if (ticks * TICK_MS >= handlerMs) {
      return `it has not returned after ${handlerMs / 1000} s, so it may loop for ever; --max-handler-seconds raises the limit`;
    }
    return ticks >= TICKS_AFTER_FIRST ? this.first?.cause : undefined;
  }
}
