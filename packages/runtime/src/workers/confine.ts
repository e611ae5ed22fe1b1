// What a worker does about handlers that reach outside the model.
import { Writable } from "node:stream";
import { getHeapStatistics } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import { machineBytes, realTime } from "./shared-memory.js";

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
const NEARLY_FULL = 0.85;
/** A thread that has grown by less is not what fills the machine. */
const LARGE_GROWTH = 100 * 2 ** 20;

/** Tells when a thread's memory has grown too much during a run. */
export class MemoryGauge {
  private checked = realTime();
  /** The least seen, since what earlier runs left behind is not this one's doing. */
  private floor = Infinity;

  constructor(private readonly mostBytes: number) {}

  /** `now` is by `realTime`. Also true close to the end of the heap or of the machine's memory, where the run would be killed. */
  exceeded(now: number): boolean {
    if (now - this.checked < MEMORY_CHECK_MS) return false;
    this.checked = now;
    const { used_heap_size: used, external_memory: external, heap_size_limit: heap } = getHeapStatistics();
    this.floor = Math.min(this.floor, used + external);
    const grown = used + external - this.floor;
    if (grown > this.mostBytes || used > NEARLY_FULL * heap) return true;
    return grown > LARGE_GROWTH && process.memoryUsage.rss() > NEARLY_FULL * machineBytes();
  }
}
