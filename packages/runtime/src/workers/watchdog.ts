import type { HeapInfo } from "node:v8";
import { Heartbeat } from "../kernel/index.js";
import { isDebugged } from "./debugging.js";
import { CORES, isRunningShort } from "./machine.js";
import type { Thread } from "./thread.js";

/** What one call of a user's code may take: `handlerBytes` of the heap, and `memoryBytes` with buffers. */
export type CallLimits = Readonly<Record<"handlerMs" | "propertyMs" | "handlerBytes" | "memoryBytes", number>>;

/** The call that a thread was in at the last tick. `ms` is its share of a core so far. */
interface Call {
  readonly step: number;
  ms: number;
  /** The program's memory when the thread's own was last read, and the first such reading. */
  rss: number;
  first?: HeapInfo;
  cause?: string;
}

const TICK_MS = 50;
/** Once one handler has run away, the others that stand still are given up on sooner. */
const MS_AFTER_FIRST = 200;
const READ_AFTER_BYTES = 8 * 2 ** 20;
/** Those of every run and search in the program, since they share the cores. */
const busyThreads = new Set<Thread>();

/** Watches threads' heartbeats for a handler that does not return, or that fills the memory before it does. */
export class Watchdog {
  // Ticks are counted, not the time between them, so a suspended machine is no runaway.
  private readonly timer = setInterval(() => this.tick(), TICK_MS).unref();
  private readonly calls = new Map<Thread, Call>();
  private firstCause: string | undefined;

  constructor(
    private readonly threads: readonly Thread[],
    private readonly limits: CallLimits,
    private readonly onRunaway: (thread: Thread, cause: string, process: number) => void,
  ) {}

  stop(): void {
    clearInterval(this.timer);
    for (const thread of this.threads) busyThreads.delete(thread);
  }

  private tick(): void {
    const rss = process.memoryUsage.rss();
    for (const thread of this.threads) {
      const { heartbeat } = thread;
      const [running, step] = [Atomics.load(heartbeat, Heartbeat.process), Atomics.load(heartbeat, Heartbeat.step)];
      const call = this.calls.get(thread);
      busyThreads[running === Heartbeat.idle ? "delete" : "add"](thread);
      if (running === Heartbeat.idle || step !== call?.step) this.calls.set(thread, { step, ms: 0, rss });
      else if (call.ms >= 0) {
        call.ms += TICK_MS * Math.min(1, CORES / busyThreads.size);
        const cause = call.cause ?? this.timeCause(call.ms, running === Heartbeat.judging);
        if (cause) {
          call.ms = -Infinity;
          this.firstCause ??= cause;
          this.onRunaway(thread, cause, running);
        } else if (rss > call.rss + READ_AFTER_BYTES) void this.readMemory(thread, call, rss);
      }
    }
  }

  private timeCause(ms: number, isProperty: boolean): string | undefined {
    // A pause at a breakpoint looks the same as a loop, and a debugger can stop a loop itself.
    if (isDebugged()) return undefined;
    const mostMs = isProperty ? this.limits.propertyMs : this.limits.handlerMs;
    if (ms < mostMs) return ms >= MS_AFTER_FIRST && !isProperty ? this.firstCause : undefined;
    return `it has not returned after ${Math.round(mostMs / 1000)} s, so it may loop for ever; --max-handler-seconds raises the limit`;
  }

  /** The program's growth may be the caller's, or another run's. Only the thread's own figures count against it. */
  private async readMemory(thread: Thread, call: Call, rss: number): Promise<void> {
    call.rss = Infinity;
    const use = await thread.heapStatistics().catch(() => undefined);
    if (!use) return;
    call.rss = rss;
    call.first ??= use;
    const { handlerBytes, memoryBytes } = this.limits;
    const heapGrown = use.used_heap_size - call.first.used_heap_size;
    const grown = heapGrown + use.external_memory - call.first.external_memory;
    const passed = heapGrown > handlerBytes ? handlerBytes : grown > memoryBytes && memoryBytes;
    if (passed)
      call.cause = `it took over ${Math.round(passed / 2 ** 20)} MB without returning, so it may loop for ever; --max-memory raises the limit`;
    else if (isRunningShort(use, grown)) call.cause = "it filled the memory without returning";
  }
}
