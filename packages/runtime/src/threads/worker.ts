// The entry of each worker thread.
import { workerData } from "node:worker_threads";
import { type Endpoint, expose } from "comlink";
import { Clock } from "../channels/clock.js";
import { Block } from "../engine/block.js";
import { callBlock } from "../engine/engine.js";
import { refuseExit } from "../load/exit.js";
import { importAlgorithm } from "../load/module.js";
import type { Algorithm } from "../model/algorithm.js";
import { Board } from "./board.js";
import { redirectOutput } from "./confine.js";
import { Peer } from "./peer.js";
import { allocateShared, realTime, reviveNetwork, type WorkerApi, type WorkerData } from "./protocol.js";
import { Runner } from "./runner.js";

const UNPRINTED_MOST = 64;

const { control, unprinted }: WorkerData = workerData;
let algorithm: Algorithm;
let peers: Peer[] = [];
let current: { block: Block; runner: Runner; board: Board; simulated: boolean };

const api: WorkerApi = {
  async prepare({ module, ports, job: sent, index, table, placement, spin, simulated, ...shared }) {
    if (module) algorithm = await importAlgorithm(module);
    if (ports) {
      for (const { port } of peers) port.close();
      peers = Array.from(ports, ([block, port]) => new Peer(block, port));
    }
    const job = { ...sent, setup: { ...sent.setup, network: reviveNetwork(sent.setup.network) } };
    const board = new Board(shared.board, placement.blocks);
    const clock = new Clock(shared.clock, realTime);
    const pulse = board.pulse(index);
    const block = new Block({
      algorithm,
      job,
      index,
      table,
      clock,
      placement,
      allocate: allocateShared,
      neighbours: peers.map((peer) => peer.block),
      seeded: simulated,
      pulse,
    });
    const runner = new Runner({
      block,
      index,
      board,
      clock,
      limits: job.limits,
      peers,
      spin,
      tell: (message) => control.postMessage(message),
    });
    current = { block, runner, board, simulated };
  },

  advance() {
    const { block, runner, board, simulated } = current;
    if (simulated) runner.simulate();
    else runner.run();
    return board.stop === "rest" ? block.report() : undefined;
  },

  abandon(cause, stack) {
    const { block, runner } = current;
    runner.command(() => block.host.abandon(cause, stack));
  },

  call(name, args) {
    const { block, runner } = current;
    return runner.command(() => callBlock(block, name, args));
  },
};

process.exit = refuseExit;
redirectOutput((output) => {
  control.postMessage({ output });
  if (Atomics.add(unprinted, 0, 1) >= UNPRINTED_MOST) Atomics.wait(unprinted, 0, UNPRINTED_MOST + 1);
});
expose(api, control as unknown as Endpoint);
