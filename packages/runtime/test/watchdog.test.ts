import { availableParallelism } from "node:os";
import { expect, onTestFinished, test, vi } from "vitest";
import { Heartbeat, sharedHeartbeat } from "../src/kernel/heartbeat.js";
import { Watchdog } from "../src/workers/watchdog.js";

const CORES = availableParallelism();
const LIMITS = { handlerMs: 5000, propertyMs: 5000, handlerBytes: Infinity, memoryBytes: Infinity };

test.each([
  ["one thread among idle ones", 1, 5000],
  ["four threads to a core", 4 * CORES, 20_000],
])("a step that stands still is stopped after its share of a core: %s", (_, busy, ms) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const threads = Array.from({ length: 8 * CORES }, () => ({ heartbeat: sharedHeartbeat() }));
  for (const { heartbeat } of threads.slice(0, busy)) heartbeat[Heartbeat.process] = 0;
  const stopped = vi.fn();
  const watchdog = new Watchdog(threads, LIMITS, stopped);
  vi.advanceTimersByTime(ms - 100);
  expect(stopped).not.toHaveBeenCalled();
  vi.advanceTimersByTime(200);
  expect(stopped).toHaveBeenCalledTimes(busy);
  watchdog.stop();
});
