// A worker's side of a run.
import { Clock } from "../../kernel/clock.js";
import { Heartbeat, running, stoppedCode } from "../../kernel/heartbeat.js";
import { tableIn } from "../../kernel/table.js";
import type { Algorithm } from "../../model/algorithm.js";
import { catchLateUse } from "../../workers/late-use.js";
import { type AlgorithmModule, importAfresh, importAlgorithm, isUsers } from "../../workers/module.js";
import { OuterVariables } from "../../workers/outer-variables.js";
import { allocateShared as allocate, realTime, reviveNetwork } from "../../workers/shared-memory.js";
import { Block } from "../block.js";
import { callBlock } from "../engine.js";
import type { BlockReport } from "../report.js";
import { Peer } from "./peer.js";
import type { Assignment, NoticeMessage, RunMemory, RunService } from "./protocol.js";
import { Runner } from "./runner.js";
import { SharedCounters } from "./shared-counters.js";

interface Begun {
  readonly block: Block;
  readonly runner: Runner;
  readonly counters: SharedCounters;
  outer?: BlockReport["outer"];
}

export function runService(tell: (message: NoticeMessage) => void): RunService {
  let module: AlgorithmModule;
  let algorithm: Algorithm;
  let variables: OuterVariables | undefined;
  /** Whether a run has changed the module's variables, which the next must not see. */
  let used = false;
  let peers: Peer[] = [];
  let assigned: Assignment;
  let runs: Begun[] = [];

  function adopt(loaded: Algorithm): void {
    algorithm = loaded;
    used = false;
    variables = isUsers(module) ? new OuterVariables(loaded) : undefined;
  }

  async function begin([tableMemory, clockMemory, countersMemory]: RunMemory): Promise<Begun> {
    if (used) adopt(await importAfresh(module));
    const { job, index, placement, spin, simulated: seeded } = assigned;
    const table = tableIn(tableMemory, job.setup.network.n);
    const clock = new Clock(new Float64Array(clockMemory), realTime);
    const counters = new SharedCounters(countersMemory, placement.blocks);
    const neighbours = peers.map((peer) => peer.block);
    const block = new Block({ algorithm, job, index, table, clock, placement, allocate, neighbours, seeded });
    const runner = new Runner({ block, index, counters, clock, limits: job.limits, peers, spin, tell });
    runs.push({ block, runner, counters });
    return runs[runs.length - 1];
  }

  function reportOn(run: Begun): BlockReport {
    if (run === runs.at(-1)) run.outer = variables?.review(run.block.host);
    used ||= run.outer !== undefined && run.outer.changed.length > 0;
    return { ...run.block.report(), outer: run.outer };
  }

  const watched = <Result>(work: () => Result): Promise<Result> | Result => (variables ? catchLateUse(work) : work());

  return {
    async assign(assignment) {
      const { ports, job } = assignment;
      if (assignment.module) {
        module = assignment.module;
        adopt(await importAlgorithm(module));
      }
      if (ports) {
        for (const { port } of peers) port.close();
        peers = Array.from(ports, ([block, port]) => new Peer(block, port));
      }
      assigned = { ...assignment, job: { ...job, setup: { ...job.setup, network: reviveNetwork(job.setup.network) } } };
    },

    async advance(memories) {
      const reports: BlockReport[] = [];
      if (memories) runs = [];
      for (const memory of memories ?? [undefined]) {
        const run = memory ? await begin(memory) : runs[0];
        await watched(() => (assigned.simulated ? run.runner.simulate() : run.runner.run()));
        if (run.counters.stop !== "rest") break;
        reports.push(reportOn(run));
      }
      return reports;
    },

    abandon(cause, stack) {
      const { block, runner } = runs[runs.length - 1];
      if (running.code) stoppedCode.set(running.code, cause);
      else runner.command(() => block.host.abandon(cause, stack));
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
      return at < runs.length - 1 || name === "judge" ? perform() : watched(() => run.runner.command(perform));
    },
  };
}
