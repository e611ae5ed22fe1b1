// What a worker does about handlers that reach outside the model.
import { Writable } from "node:stream";
import { getHeapStatistics } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import { realTime } from "../kernel/index.js";
import { machineBytes } from "./shared-memory.js";

/** Sends what this thread prints to `write` at once. A worker's own streams wait for its event loop, which a run blocks. */
export function redirectOutput(write: (text: string) => void): void {
  const stream = new Writable({
    write(chunk, _encoding, done) {
      write(String(chunk));
      done();
    },
  });
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { value: stream });
}

/** For a submission, whose output nobody reads: a line for each message could use up its time. */
export function silenceConsole(): void {
  for (const name of ["log", "info", "debug", "warn", "error", "dir", "table"] as const) console[name] = () => {};
}

/** Rejects once the thread has nothing to wait for but its `port` and this promise, which then cannot settle. */
export function unlessStalled(loading: Promise<unknown>, port: MessagePort): Promise<unknown> {
  port.unref();
  return new Promise((resolve, reject) => {
    const stalled = (): void => reject(new Error("a top-level await in it never ends"));
    process.once("beforeExit", stalled);
    loading.then(resolve, reject).finally(() => process.off("beforeExit", stalled));
  }).finally(() => port.ref());
}

const MEMORY_CHECK_MS = 20;
const NEARLY_FULL = 0.8;
/** V8's limit includes the room for young objects, which lasting ones cannot use. */
const HEAP_BYTES = getHeapStatistics().heap_size_limit - 48 * 2 ** 20;
/** A thread that has grown by less is not what fills the machine. */
const LARGE_GROWTH = 100 * 2 ** 20;

/** Whether a thread is close to the end of its heap, or has `grown` close to the end of the machine's memory. */
export function isRunningShort(heap: number, grown: number): boolean {
  if (heap > NEARLY_FULL * HEAP_BYTES) return true;
  return grown > LARGE_GROWTH && process.memoryUsage.rss() > NEARLY_FULL * machineBytes();
}

/** Tells when this thread's memory has grown too much during a run. */
export class MemoryGauge {
  private checked = realTime();
  /** The least seen, since what earlier runs left behind is not this one's doing. */
  private floor = Infinity;

  constructor(private readonly mostBytes: number) {}

  /** `now` is by `realTime`. */
  exceeded(now: number): boolean {
    if (now - this.checked < MEMORY_CHECK_MS) return false;
    this.checked = now;
    const { used_heap_size: heap, external_memory: buffers } = getHeapStatistics();
    this.floor = Math.min(this.floor, heap + buffers);
    const grown = heap + buffers - this.floor;
    return grown > this.mostBytes || isRunningShort(heap, grown);
  }
}
