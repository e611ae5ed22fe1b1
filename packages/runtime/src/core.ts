// The part of the library that needs nothing from Node, and so runs in a browser too.

export type { Provenance, Run } from "./engine/conclude.js";
export type { LimitOptions } from "./engine/limits.js";
export { causalPast, type VectorClock, vectorClocks } from "./history/causality.js";
export {
  type History,
  type HistoryMessage,
  type HistoryOptions,
  type HistoryStep,
  historyOf,
} from "./history/history.js";
export { isReceipt, LinkQueues } from "./history/queues.js";
export {
  type About,
  type Algorithm,
  type Appearance,
  defineAlgorithm,
  type Message,
  type Size,
} from "./model/algorithm.js";
export { type Delay, type DelayInput, parseDuration, showDelay, toDelay } from "./model/delay.js";
export { type ElectionOptions, election } from "./model/election.js";
export { demand, InputError, messageOf, RunawayError } from "./model/errors.js";
export { type Crash, type FaultOptions, type Partition, separatorOf } from "./model/faults.js";
export { type Edge, type EdgeColumns, graph } from "./model/graph.js";
export { LIMITS } from "./model/limits.js";
export type { Network, ProcessRef } from "./model/network.js";
export {
  always,
  atEnd,
  eventually,
  type Finding,
  type Outcome,
  type Problem,
  type ProcessOutcome,
  type Property,
} from "./model/problem.js";
export { freshSeed, Random } from "./model/random.js";
export { REPAIRS, type Repair } from "./model/repair.js";
export type {
  Ending,
  EngineName,
  HandlerError,
  MessageCounts,
  PhaseCount,
  RunResult,
  Undelivered,
  Verdict,
} from "./model/result.js";
export { ring } from "./model/ring.js";
export type { Claim, Decision, Knowledge, Self } from "./model/self.js";
export { type ChannelModel, type LinkRule, resolveSetup, type Setup, type SetupOptions } from "./model/setup.js";
export { counted, showCount, showList, showMessage, showValue } from "./model/show.js";
export { type SpanningTreeOptions, spanningTree, type TreeEdge, treeEdges } from "./model/spanning-tree.js";
export {
  type LeaderClaim,
  type RepeatedElectionOptions,
  type StandingElectionOptions,
  standingElection,
} from "./model/standing-election.js";
export type { InFlight, LogEvent, ProcessView, Step, StepEvent, StepKind, Transit } from "./model/step.js";
export { tellStep } from "./model/tell.js";
export { type TermClaim, termElection } from "./model/term-election.js";
export {
  defaultTopology,
  type GenerateOptions,
  generate,
  ORDERS,
  type Order,
  TOPOLOGIES,
  type Topology,
} from "./model/topology.js";
export { sameValue } from "./model/value.js";
export { Simulation, type SimulationOptions } from "./sim/simulation.js";
export { ReplayError } from "./trace/divergence.js";
export { decodeRecording, encodeRecording } from "./trace/format/file.js";
export type { Recording } from "./trace/recording.js";
export { countSteps } from "./trace/script.js";
