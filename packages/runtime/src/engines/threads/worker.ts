// The entry of each worker thread.
import { setTimeout } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { expose } from "comlink";
import { Clock } from "../../kernel/clock.js";
import { Heartbeat } from "../../kernel/heartbeat.js";
import { tableIn } from "../../kernel/table.js";
import type { Algorithm } from "../../model/algorithm.js";
import { redirectOutput, unlessStalled } from "../../workers/confine.js";
import { endpointOf } from "../../workers/endpoint.js";
import { refuseExit } from "../../workers/exit.js";
import { importAlgorithm } from "../../workers/module.js";
import { allocateShared as allocate, realTime, reviveNetwork } from "../../workers/shared-memory.js";
import { Block } from "../block.js";
import { callBlock } from "../engine.js";
import type { BlockReport } from "../report.js";
import { Peer } from "./peer.js";
import type {
  AlertMessage,
  Assignment,
  NoticeMessage,
  OutputMessage,
  RunMemory,
  WorkerApi,
  WorkerData,
} from "./protocol.js";
import { Runner } from "./runner.js";
import { SharedCounters } from "./shared-counters.js";

interface Begun {
  readonly block: Block;
  readonly runner: Runner;
  readonly counters: SharedCounters;
}

const UNPRINTED_MOST = 64;

const { control, unprinted, heartbeat }: WorkerData = workerData;
let algorithm: Algorithm;
let peers: Peer[] = [];
let assigned: Assignment;
let runs: Begun[] = [];
let hired: Record<string, (argument: unknown) => unknown>;

function begin([tableMemory, clockMemory, countersMemory]: RunMemory): Begun {
  const { job, index, placement, spin, simulated: seeded } = assigned;
  const table = tableIn(tableMemory, job.setup.network.n);
  const clock = new Clock(new Float64Array(clockMemory), realTime);
  const counters = new SharedCounters(countersMemory, placement.blocks);
  const neighbours = peers.map((peer) => peer.block);
  const block = new Block({ algorithm, job, index, table, clock, placement, allocate, neighbours, seeded, heartbeat });
  const runner = new Runner({ block, index, counters, clock, limits: job.limits, peers, spin, tell });
  runs.push({ block, runner, counters });
  return runs[runs.length - 1];
}

function tell(message: NoticeMessage | OutputMessage | AlertMessage): void {
  control.postMessage(message);
}

const api: WorkerApi = {
  async expectFile() {
    await import(new URL("./index.js", import.meta.url).href);
  },

  async load(module) {
    heartbeat[Heartbeat.step]++;
    heartbeat[Heartbeat.process] = 0;
    await unlessStalled(importAlgorithm(module), control);
    // What the file has put off until just after loading belongs to loading.
    await setTimeout();
    heartbeat[Heartbeat.process] = Heartbeat.idle;
  },

  async hire(url, terms) {
    hired = await (await import(url)).default(terms, () => tell({ alert: true }));
  },

  perform: (name, argument) => hired[name](argument),

  async assign(assignment) {
    const { module, ports, job } = assignment;
    if (module) algorithm = await importAlgorithm(module);
    if (ports) {
      for (const { port } of peers) port.close();
      peers = Array.from(ports, ([block, port]) => new Peer(block, port));
    }
    assigned = { ...assignment, job: { ...job, setup: { ...job.setup, network: reviveNetwork(job.setup.network) } } };
  },

  advance(memories) {
    const reports: BlockReport[] = [];
    if (memories) runs = [];
    for (const memory of memories ?? [undefined]) {
      const { block, runner, counters } = memory ? begin(memory) : runs[0];
      if (assigned.simulated) runner.simulate();
      else runner.run();
      if (counters.stop !== "rest") break;
      reports.push(block.report());
    }
    return reports;
  },

  abandon(cause, stack) {
    const { block, runner } = runs[runs.length - 1];
    runner.command(() => block.host.abandon(cause, stack));
  },

  call(memories, run, name, args) {
    if (memories) {
      runs = [];
      begin(memories[0]);
    }
    const { block, runner } = runs[run];
    // What is on the ports belongs to the last run.
    return run < runs.length - 1 ? callBlock(block, name, args) : runner.command(() => callBlock(block, name, args));
  },
};

const { exit } = process;
process.exit = refuseExit;
// Node itself calls it, to end a thread in which nothing caught an error.
process.on("uncaughtExceptionMonitor", () => Object.assign(process, { exit }));
redirectOutput((output) => {
  tell({ output });
  // A backlog would keep the main thread from its timers, and so from the watchdog. A wake-up may be for an earlier line.
  for (let lines = Atomics.add(unprinted, 0, 1) + 1; lines > UNPRINTED_MOST; lines = Atomics.load(unprinted, 0))
    Atomics.wait(unprinted, 0, lines);
});
expose(api, endpointOf(control));
