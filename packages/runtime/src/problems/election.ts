import type { Finding, Outcome, Problem } from "../model/index.js";
import { demand, entryOf, eventually, noLivingProcess, processesWhere, stably } from "../model/index.js";
import { readingNoState } from "./parts.js";

export interface ElectionOptions {
  /** Which initiator must win. */
  readonly winner: "max" | "min" | "any";
  /** The message types that only tell the result. */
  readonly announcement?: readonly string[];
  /** Whether every process must learn the result, and whether every one must halt. Both are asked by default. */
  readonly everyoneLearns?: boolean;
  readonly everyoneHalts?: boolean;
}

/** Exactly one leader in each component, the right one; everyone learns its id, unless anonymous, and terminates. */
export function election({
  winner,
  announcement = [],
  everyoneLearns = true,
  everyoneHalts = true,
}: ElectionOptions): Problem {
  demand(["max", "min", "any"].includes(winner), 'An election needs winner: "max", "min" or "any".');
  return {
    name: "election",
    winner,
    announcement,
    anyIds: true,
    quadratic: true,
    properties: readingNoState([
      stably("without crashes", "at most one leader", atMostOneLeader),
      ...(winner === "any" ? [] : [stably("without crashes", "the right leader", (at) => rightLeader(at, winner))]),
      stably("without crashes", "everyone names the same leader", agreement),
      eventually("a leader is elected", someLeader),
      ...(everyoneLearns ? [eventually("everyone knows the leader", allKnow)] : []),
      ...(everyoneHalts ? [eventually("everyone terminates", allHalted)] : []),
    ]),
    summarise: (outcome) => ({ leaders: livingLeaders(outcome).map((process) => outcome.network.ids[process]) }),
  };
}

function allKnow(outcome: Outcome): Finding {
  return noLivingProcess(outcome, (process) => !knowsResult(outcome, process), "never learnt the result");
}

function allHalted(outcome: Outcome): Finding {
  return noLivingProcess(outcome, (process) => !outcome.halted(process), "never halted");
}

/** Whether the process has decided that it is the leader. */
function isLeader(outcome: Outcome, process: number): boolean {
  const decision = outcome.decision(process);
  if (decision === undefined) return false;
  return decision.elected ?? decision.leader === outcome.network.ids[process];
}

// Several properties ask, and a pass over millions of processes is not free. An outcome never changes.
const leadersByOutcome = new WeakMap<Outcome, number[]>();

function leadersEver(outcome: Outcome): number[] {
  return entryOf(leadersByOutcome, outcome, () => processesWhere(outcome, (process) => isLeader(outcome, process)));
}

function livingLeaders(outcome: Outcome): number[] {
  return leadersEver(outcome).filter((process) => outcome.alive(process));
}

function atMostOneLeader(outcome: Outcome): Finding {
  const { network } = outcome;
  const components = network.components();
  const leaderOf = new Map<number, number>();
  for (const leader of livingLeaders(outcome)) {
    const rival = leaderOf.get(components.of(leader));
    if (rival !== undefined) return `${network.name(rival)} and ${network.name(leader)} both elected themselves`;
    leaderOf.set(components.of(leader), leader);
  }
  return true;
}

function rightLeader(outcome: Outcome, winner: "max" | "min"): Finding {
  const { network } = outcome;
  const leaders = livingLeaders(outcome);
  if (leaders.length === 0) return true;
  const components = network.components();
  const sign = winner === "max" ? 1 : -1;
  const best = new Int32Array(components.count).fill(-1);
  for (let process = 0; process < network.n; process++) {
    const component = components.of(process);
    const better = best[component] < 0 || sign * (network.ids[process] - network.ids[best[component]]) > 0;
    if (better && outcome.initiator(process) && outcome.alive(process)) best[component] = process;
  }
  for (const leader of leaders) {
    const rightful = best[components.of(leader)];
    if (rightful === leader) continue;
    const instead = rightful < 0 ? "it is no initiator" : `${network.name(rightful)} should win`;
    return `${network.name(leader)} elected itself, but ${instead}`;
  }
  return true;
}

function agreement(outcome: Outcome): Finding {
  const { network } = outcome;
  const components = network.components();
  const witnesses = new Int32Array(components.count).fill(-1);
  for (let process = 0; process < network.n; process++) {
    const leader = namedLeader(outcome, process);
    if (leader === undefined || !outcome.alive(process)) continue;
    const component = components.of(process);
    if (witnesses[component] < 0) witnesses[component] = process;
    const named = namedLeader(outcome, witnesses[component]);
    if (named !== leader)
      return `${network.name(witnesses[component])} names ${named}, but ${network.name(process)} names ${leader}`;
  }
  return true;
}

function namedLeader(outcome: Outcome, process: number): number | undefined {
  const decision = outcome.decision(process);
  return decision?.elected ? outcome.network.ids[process] : decision?.leader;
}

function knowsResult(outcome: Outcome, process: number): boolean {
  return (outcome.anonymous ? outcome.decision(process)?.elected : namedLeader(outcome, process)) !== undefined;
}

/** A leader that has crashed since was still elected. */
function someLeader(outcome: Outcome): Finding {
  const components = outcome.network.components();
  const led = new Set(leadersEver(outcome).map((leader) => components.of(leader)));
  if (led.size === components.count) return true;
  const finding = noLivingProcess(outcome, (process) => !led.has(components.of(process)), "got no leader");
  return finding !== true && led.size === 0 ? "no process elected itself" : finding;
}
