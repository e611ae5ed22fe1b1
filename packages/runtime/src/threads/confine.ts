// What a worker does about handlers that reach outside the model.
import { Writable } from "node:stream";
import { getHeapStatistics } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import { realTime } from "./sharing.js";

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

/** Tells when a thread's memory has grown too much during a run. */
export class MemoryGauge {
  private checked = realTime();
  /** The least seen, since what earlier runs left behind is not this one's doing. */
  private floor = Infinity;

  constructor(private readonly mostBytes: number) {}

  /** `now` is by `realTime`. Also true close to the end of the heap, where V8 would abort the thread. */
  exceeded(now: number): boolean {
    if (now - this.checked < MEMORY_CHECK_MS) return false;
    this.checked = now;
    const { used_heap_size: used, external_memory: external, heap_size_limit: heap } = getHeapStatistics();
    this.floor = Math.min(this.floor, used + external);
    return used + external - this.floor > this.mostBytes || used > 0.85 * heap;
  }
}
