// What every worker thread runs.
import { workerData } from "node:worker_threads";
import { expose } from "comlink";
import * as definitions from "./definitions.js";
import { runService } from "./engines/threads/run-service.js";
import { running } from "./kernel/index.js";
import { redirectOutput } from "./workers/confine.js";
import { endpointOf } from "./workers/endpoint.js";
import { refuseExit } from "./workers/exit.js";
import { loadService } from "./workers/load-service.js";
import { preload, runBuiltScript } from "./workers/script.js";
import type { WorkerData } from "./workers/thread.js";

const UNPRINTED_MOST = 64;

const { control, unprinted, heartbeat }: WorkerData = workerData;
running.heartbeat = heartbeat;
preload(definitions, import.meta.url);

const { exit } = process;
process.exit = refuseExit;
// Node itself calls it, to end a thread in which nothing caught an error.
process.on("uncaughtExceptionMonitor", () => Object.assign(process, { exit }));

redirectOutput((output) => {
  control.postMessage({ output });
  // A backlog would keep the main thread from its timers, and so from the watchdog. A wake-up may be for an earlier line.
  for (let lines = Atomics.add(unprinted, 0, 1) + 1; lines > UNPRINTED_MOST; lines = Atomics.load(unprinted, 0))
    Atomics.wait(unprinted, 0, lines);
});

let searchScript: ReturnType<typeof runBuiltScript> | undefined;

/** The search is a file of its own, so that a thread for a run starts sooner. */
async function search(name: string, ...args: unknown[]): Promise<unknown> {
  searchScript ??= runBuiltScript(new URL("./search-service.js", import.meta.url).href);
  return Object((await searchScript).service)[name](...args);
}

const services = { ...loadService(control), ...runService((notice) => control.postMessage(notice)), search };
expose(services, endpointOf(control));
