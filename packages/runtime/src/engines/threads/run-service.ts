// A worker's side of a run.
import { Clock, Heartbeat, running, stoppedCode, tableIn } from "../../kernel/index.js";
import { type Algorithm, sameValue } from "../../model/index.js";
import { catchLateUse } from "../../workers/late-use.js";
import { importAlgorithm, isUsers } from "../../workers/module.js";
import { OuterVariables } from "../../workers/outer-variables.js";
import { allocateShared as allocate, reviveNetwork } from "../../workers/shared-memory.js";
import { Block } from "../block.js";
import { callBlock } from "../engine.js";
import type { BlockReport } from "../report.js";
import { Peer } from "./peer.js";
import type { Assignment, NoticeMessage, RunMemory, RunService } from "./protocol.js";
import { Runner } from "./runner.js";
import { SharedCounters } from "./shared-counters.js";

export function runService(tell: (message: NoticeMessage) => void): RunService {
  let algorithm: Algorithm;
  let variables: OuterVariables | undefined;
  /** Whether a run has changed the module's variables, which the next must not see. */
  let used = false;
  let peers: Peer[] = [];
  let assigned: Assignment;
  let runs: Runner[] = [];

  function adopt(loaded: Algorithm): void {
    algorithm = loaded;
    used = false;
    variables = isUsers(assigned.module) ? new OuterVariables(loaded) : undefined;
  }

  async function begin([tableMemory, clockMemory, countersMemory]: RunMemory): Promise<Runner> {
    if (used) adopt(await importAlgorithm(assigned.module));
    const { job, index, placement, simulated: seeded } = assigned;
    const table = tableIn(tableMemory, job.setup.network.n);
    const clock = new Clock(new Float64Array(clockMemory));
    const counters = new SharedCounters(countersMemory, placement.blocks);
    const neighbours = peers.map((peer) => peer.block);
    const block = new Block({ algorithm, job, index, table, clock, placement, allocate, neighbours, seeded });
    runs.push(new Runner(block, counters, peers, tell));
    return runs[runs.length - 1];
  }

  function reportOn(run: Runner): BlockReport {
    const outer = variables?.review(run.block.host);
    used ||= outer !== undefined && outer.changed.length > 0;
    return Object.assign(run.block.report(), { outer });
  }

  const watched = <Result>(work: () => Result): Promise<Result> | Result => (variables ? catchLateUse(work) : work());

  return {
    async assign(assignment) {
      const { ports, job, module } = assignment;
      const isLoaded = sameValue(assigned?.module, module);
      assigned = { ...assignment, job: { ...job, setup: { ...job.setup, network: reviveNetwork(job.setup.network) } } };
      if (!isLoaded) adopt(await importAlgorithm(module));
      if (!ports) return;
      for (const { port } of peers) port.close();
      peers = Array.from(ports, ([block, port]) => new Peer(block, port));
    },

    async advance(memories) {
      const reports: BlockReport[] = [];
      if (memories) runs = [];
      for (const memory of memories ?? [undefined]) {
        const run = memory ? await begin(memory) : runs[0];
        await watched(() => (assigned.simulated ? run.simulate() : run.run()));
        if (run.counters.stop !== "rest") break;
        reports.push(reportOn(run));
      }
      return reports;
    },

    abandon(cause, stack) {
      const run = runs[runs.length - 1];
      if (running.code) stoppedCode.set(running.code, cause);
      else run.command(() => run.block.host.abandon(cause, stack));
      running.code = undefined;
      running.heartbeat[Heartbeat.process] = Heartbeat.idle;
    },

    async call(memories, at, name, args) {
      if (memories) {
        runs = [];
        await begin(memories[0]);
      }
      const run = runs[at];
      const perform = (): ReturnType<typeof callBlock<typeof name>> =>
        name === "report" ? (reportOn(run) as never) : callBlock(run.block, name, args);
      // What is on the ports belongs to the last run.
      return at < runs.length - 1 || name === "judge" ? perform() : watched(() => run.command(perform));
    },
  };
}
