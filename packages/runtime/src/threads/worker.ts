// The entry of each worker thread.
import { type MessagePort, workerData } from "node:worker_threads";
import { type Endpoint, expose } from "comlink";
import { Clock } from "../channels/clock.js";
import { Block } from "../engine/block.js";
import { callBlock } from "../engine/engine.js";
import { importAlgorithm } from "../load/module.js";
import type { Algorithm } from "../model/algorithm.js";
import { Board } from "./board.js";
import { Peer } from "./peer.js";
import { allocateShared, realTime, reviveNetwork, type WorkerApi } from "./protocol.js";
import { Runner } from "./runner.js";

const control: MessagePort = workerData.control;
let algorithm: Algorithm;
let peers: Peer[] = [];
let current: { block: Block; runner: Runner; board: Board };

const api: WorkerApi = {
  async prepare({ module, ports, job: sent, index, table, placement, spin, ...shared }) {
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
      seeded: false,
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
    current = { block, runner, board };
  },

  advance() {
    const { block, runner, board } = current;
    runner.run();
    return board.stop === "rest" ? block.report() : undefined;
  },

  call(name, args) {
    const { block, runner } = current;
    return runner.command(() => callBlock(block, name, args));
  },
};

expose(api, control as unknown as Endpoint);
