import { availableParallelism } from "node:os";
import { ThreadPool } from "ringleader";
import type { EngineFlags } from "./engine.js";
import type { NetworkFlags } from "./network.js";
import { parseWhole } from "./values.js";

/** More than these would delay the refusal of bad input, or be wasted on a small file. */
const MOST_WARMED = 8;

/**
 * A pool whose first threads boot while the algorithm and the network are read. It needs no closing: idle threads
 * end with the program, which is quicker.
 */
export function warmPool({ engine, threads, n, graph, idsFile }: EngineFlags & NetworkFlags): ThreadPool {
  const pool = new ThreadPool();
  const size = n === undefined ? ((graph ?? idsFile) ? Infinity : 1) : parseWhole("-n", n);
  const count = Math.min(size, typeof threads === "number" ? threads : availableParallelism(), MOST_WARMED);
  if (engine !== "sim") pool.warm(count, count);
  return pool;
}
