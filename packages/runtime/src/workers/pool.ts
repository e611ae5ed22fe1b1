import { demand, InputError, LIMITS } from "../model/index.js";
import { CORES, machineBytes } from "./machine.js";
import { Thread } from "./thread.js";

/** How many worker threads run a network: one for `each` process, or a number that share them. */
export type ThreadCount = number | "each";

const EACH_UP_TO = 32;
const THREAD_BYTES = 12 * 2 ** 20;
const MEMORY_BYTES = machineBytes();

export function countThreads(n: number, wanted: ThreadCount | undefined): number {
  const threads = wanted === "each" ? n : (wanted ?? (n <= EACH_UP_TO ? n : Math.min(n, CORES)));
  demand(
    Number.isInteger(threads) && threads >= 1,
    `Threads must be "each" or a whole number of at least 1, not ${wanted}.`,
  );
  demand(threads <= n, `${threads} threads are more than the ${n} processes that they would run.`);
  const most = Math.floor((0.8 * MEMORY_BYTES) / THREAD_BYTES);
  demand(threads <= most, `${threads} threads are more than this machine's memory can hold, which is about ${most}.`);
  demand(threads <= LIMITS.threads, `${threads} threads are more than the limit of ${LIMITS.threads}.`);
  return threads;
}

/** Keeps worker threads between runs, since starting one takes far longer than a small run. */
export class ThreadPool {
  #idle: Thread[] = [];
  #closed = false;

  /** Starts the threads that a network of `n` processes will need, without waiting for them. */
  warm(n: number, threads?: ThreadCount): void {
    this.#grow(countThreads(n, threads));
  }

  /** @internal */
  acquire(count: number): Thread[] {
    this.#grow(count);
    return this.#idle.splice(0, count);
  }

  /** @internal */
  async release(threads: readonly Thread[]): Promise<void> {
    this.#idle.unshift(...threads);
    if (this.#closed) await this.close();
  }

  /** Ends the idle threads now, and the others when their runs end. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#idle.splice(0).map((thread) => thread.terminate(new InputError("The run has ended."))));
  }

  #grow(count: number): void {
    demand(!this.#closed, "The thread pool is closed.");
    this.#idle = this.#idle.filter((thread) => thread.usable);
    while (this.#idle.length < count) this.#idle.push(new Thread());
  }
}
