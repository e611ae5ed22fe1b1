// A worker's side of trying a user's file.
import { setTimeout } from "node:timers/promises";
import type { MessagePort } from "node:worker_threads";
import { Heartbeat, running } from "../kernel/index.js";
import { unlessStalled } from "./confine.js";
import { type AlgorithmModule, importAlgorithm } from "./module.js";

export interface LoadService {
  /** Only loads a module, with the heartbeat showing that. */
  load(module: AlgorithmModule): Promise<void>;
}

export function loadService(control: MessagePort): LoadService {
  return {
    async load(module) {
      const { heartbeat } = running;
      heartbeat[Heartbeat.step]++;
      heartbeat[Heartbeat.process] = 0;
      await unlessStalled(importAlgorithm(module), control);
      // What the file has put off until just after loading belongs to loading.
      await setTimeout();
      heartbeat[Heartbeat.process] = Heartbeat.idle;
    },
  };
}
