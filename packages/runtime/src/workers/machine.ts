// The cores and the memory that there are, and whether a thread is using the memory up.
import { availableParallelism, totalmem } from "node:os";
import type { HeapInfo } from "node:v8";
import { realTime } from "../kernel/index.js";

export const CORES: number = availableParallelism();

/** The machine's memory, or the container's. */
export function machineBytes(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

const MEMORY_CHECK_MS = 20;
const NEARLY_FULL = 0.8;
/** V8's limit includes the room for young objects, which lasting ones cannot use. */
const YOUNG_BYTES = 96 * 2 ** 20;
/** A thread that has grown by less is not what fills the machine. */
const LARGE_GROWTH = 100 * 2 ** 20;

/** Whether a thread is close to the end of its heap, or has `grown` close to the end of the machine's memory. */
export function isRunningShort(heap: HeapInfo, grown: number): boolean {
  if (heap.used_heap_size > NEARLY_FULL * (heap.heap_size_limit - YOUNG_BYTES)) return true;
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
    // Loaded here, since that takes a sixth of a thread's start, and a short run never gets so far.
    const heap = process.getBuiltinModule("node:v8").getHeapStatistics();
    const used = heap.used_heap_size + heap.external_memory;
    this.floor = Math.min(this.floor, used);
    const grown = used - this.floor;
    return grown > this.mostBytes || isRunningShort(heap, grown);
  }
}
