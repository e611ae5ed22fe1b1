// The entry of each worker thread.
import { workerData } from "node:worker_threads";
import { expose } from "comlink";
import { Clock } from "../channels/clock.js";
import { Block } from "../engine/block.js";
import { callBlock } from "../engine/engine.js";
import { tableIn } from "../host/table.js";
import { refuseExit } from "../load/exit.js";
import { importAlgorithm } from "../load/module.js";
import type { Algorithm } from "../model/algorithm.js";
import { Board } from "./board.js";
import { redirectOutput } from "./confine.js";
import { endpointOf } from "./endpoint.js";
import { Peer } from "./peer.js";
import type { Assignment, NoticeMessage, OutputMessage, RunMemory, WorkerApi, WorkerData } from "./protocol.js";
import { Runner } from "./runner.js";
import { allocateShared as allocate, realTime, reviveNetwork } from "./sharing.js";

const UNPRINTED_MOST = 64;

const { control, unprinted }: WorkerData = workerData;
let algorithm: Algorithm;
let peers: Peer[] = [];
let assigned: Assignment;
let current: { block: Block; runner: Runner; board: Board };

function begin([tableMemory, clockMemory, boardMemory]: RunMemory): void {
  const { job, index, placement, spin, simulated: seeded } = assigned;
  const table = tableIn(tableMemory, job.setup.network.n);
  const clock = new Clock(new Float64Array(clockMemory), realTime);
  const board = new Board(boardMemory, placement.blocks);
  const neighbours = peers.map((peer) => peer.block);
  const pulse = board.pulse(index);
  const block = new Block({ algorithm, job, index, table, clock, placement, allocate, neighbours, seeded, pulse });
  const runner = new Runner({ block, index, board, clock, limits: job.limits, peers, spin, tell });
  current = { block, runner, board };
}

function tell(message: NoticeMessage | OutputMessage): void {
  control.postMessage(message);
}

const api: WorkerApi = {
  async assign(assignment) {
    const { module, ports, job } = assignment;
    if (module) algorithm = await importAlgorithm(module);
    if (ports) {
      for (const { port } of peers) port.close();
      peers = Array.from(ports, ([block, port]) => new Peer(block, port));
    }
    assigned = { ...assignment, job: { ...job, setup: { ...job.setup, network: reviveNetwork(job.setup.network) } } };
  },

  advance(memory) {
    if (memory) begin(memory);
    const { block, runner, board } = current;
    if (assigned.simulated) runner.simulate();
    else runner.run();
    return board.stop === "rest" ? block.report() : undefined;
  },

  abandon(cause, stack) {
    const { block, runner } = current;
    runner.command(() => block.host.abandon(cause, stack));
  },

  call(memory, name, args) {
    if (memory) begin(memory);
    const { block, runner } = current;
    return runner.command(() => callBlock(block, name, args));
  },
};

process.exit = refuseExit;
redirectOutput((output) => {
  tell({ output });
  if (Atomics.add(unprinted, 0, 1) >= UNPRINTED_MOST) Atomics.wait(unprinted, 0, UNPRINTED_MOST + 1);
});
expose(api, endpointOf(control));
