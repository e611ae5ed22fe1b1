import { join } from "node:path";
import { decodeRecording, encodeRecording, generate, loadAlgorithm, resolveSetup, Simulation } from "ringleader";
import { scratchFolder } from "../cli/ringleader.js";

export const recordInSim = (algorithm, options) =>
  new Simulation(algorithm, resolveSetup(algorithm, options), { ...options, record: true }).run().recording;

export const throughFile = (recording) => decodeRecording(encodeRecording(recording));

/** What a replay must repeat, on whichever engine. */
export function essence(result) {
  const { engine: _engine, threads: _threads, ms: _ms, ...rest } = result;
  return rest;
}

export function networkFor(algorithm, wanted, seed) {
  const n = algorithm.roles ? Object.values(algorithm.roles).reduce((sum, count) => sum + count) : wanted;
  const topology = algorithm.network === "graph" ? "random" : algorithm.network;
  return generate({ n, topology, degree: topology === "random" ? Math.min(3, n - 1) : undefined, seed });
}

/** The text of a user's file, given the fields that follow its name. */
export const sourceWith = (fields, prelude = "") => `
  import { defineAlgorithm, election } from "ringleader";
  ${prelude}
  export default defineAlgorithm({ name: "mine", network: "ring", initiators: "all", ${fields} });`;

/** LCR, in which `onToken` runs first for each token. */
export const lcrSource = (onToken = "", prelude = "") =>
  sourceWith(
    `problem: election({ winner: "max", announcement: ["elected"] }),
    start(self) { self.send(self.next, { type: "token", id: self.id }); },
    receive(self, message) {
      if (message.type === "token") { ${onToken} }
      if (message.type === "elected" || message.id === self.id) {
        self.send(self.next, { type: "elected", id: message.id });
        self.decide({ leader: message.id });
        self.halt();
      } else if (message.id > self.id) self.send(self.next, message);
    }`,
    prelude,
  );

export const load = (source) => loadAlgorithm(join(scratchFolder({ "mine.ts": source }), "mine.ts"));
