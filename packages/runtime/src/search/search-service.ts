// A worker's side of a search.

import { workerData } from "node:worker_threads";
import * as definitions from "../definitions.js";
import { Heartbeat, type Host, running } from "../kernel/index.js";
import { encodeRecording } from "../recording/format/file.js";
import { MemoryGauge } from "../workers/machine.js";
import { type AlgorithmModule, importAlgorithm, isUsers } from "../workers/module.js";
import { outerVariablesOf } from "../workers/outer-variables.js";
import { preload } from "../workers/script.js";
import { reviveNetwork, shareNetwork } from "../workers/shared-memory.js";
import { JOBS, type JobInput, type JobName, mapNetworks, type Subject } from "./jobs.js";
import { recordStopped } from "./trial.js";
import { MemoryExceeded, type Stoppage, underWay } from "./under-way.js";

running.heartbeat = workerData.heartbeat;
preload(definitions, import.meta.url);

let subject: Subject;
const { write } = process.stdout;

/** Steps that are taken over again have printed already, or are about to. */
function printing(on: boolean): void {
  process.stdout.write = on ? write : () => true;
}

export const service = {
  async load(module: AlgorithmModule): Promise<void> {
    subject = { algorithm: await importAlgorithm(module), module, builtIn: !isUsers(module) };
    if (isUsers(module)) outerVariablesOf(subject.algorithm);
  },

  async run<Name extends JobName>(name: Name, input: JobInput<Name>, memoryBytes: number): Promise<unknown> {
    underWay.gauge = new MemoryGauge(memoryBytes);
    underWay.soFar = undefined;
    printing(name !== "dryRun" && name !== "sharingMatters");
    try {
      return mapNetworks(await JOBS[name](subject, mapNetworks(input, reviveNetwork) as never), shareNetwork);
    } catch (error) {
      if (error instanceof MemoryExceeded) return "memory exceeded";
      throw error;
    }
  },

  /** After an interruption: whose code it was, as a sentence begins. */
  interrupted(): { readonly who: string; readonly process?: string } {
    const { code, host } = running as { code: object | undefined; host: Host };
    running.code = undefined;
    running.heartbeat[Heartbeat.process] = Heartbeat.idle;
    if (code === subject.algorithm) return { who: "The state function" };
    if (code) return { who: code === subject.algorithm.show ? "The show function" : "A property" };
    const process = host.network.name(host.process);
    return { who: `Process ${process}`, process };
  },

  /** The recording, as a file, of the execution that was under way. */
  record(stoppage: Stoppage): Uint8Array | undefined {
    const { soFar } = underWay;
    underWay.gauge = undefined;
    printing(false);
    return soFar && encodeRecording(recordStopped(subject.algorithm, soFar, stoppage));
  },
};
