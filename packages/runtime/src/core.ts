// The part of the library that needs nothing from Node, and so runs in a browser too.

export type { Run } from "./engines/conclude.js";
export type { LimitOptions } from "./engines/limits.js";
export { Simulation, type SimulationOptions } from "./engines/sim/simulation.js";
export { type About, type Algorithm, type Appearance, defineAlgorithm, type Message } from "./model/algorithm.js";
export type { Delay, DelayInput } from "./model/delay.js";
export { InputError, RunawayError } from "./model/errors.js";
export type { Crash, FaultOptions, Partition } from "./model/faults.js";
export { type Edge, type EdgeColumns, graph } from "./model/graph.js";
export { LIMITS } from "./model/limits.js";
export type { Network, ProcessRef } from "./model/network.js";
export type { Finding, Outcome, Problem, ProcessOutcome, Property } from "./model/problem.js";
export { always, atEnd, eventually } from "./model/problem.js";
export type { EngineName, RunResult, Verdict } from "./model/result.js";
export { ring } from "./model/ring.js";
export type { Claim, Decision, Knowledge, Self } from "./model/self.js";
export { type ChannelModel, type LinkRule, resolveSetup, type Setup, type SetupOptions } from "./model/setup.js";
export type { InFlight, LogEvent, ProcessView, Step, StepEvent, Transit } from "./model/step.js";
export { type GenerateOptions, generate, type Order, type Topology } from "./model/topology.js";
export { election } from "./problems/election.js";
export { spanningTree, type TreeEdge, treeEdges } from "./problems/spanning-tree.js";
export { standingElection } from "./problems/standing-election.js";
export { termElection } from "./problems/term-election.js";
export { causalPast, vectorClocks } from "./recording/causality.js";
export { ReplayError } from "./recording/divergence.js";
export { decodeRecording, encodeRecording } from "./recording/format/file.js";
export { type History, type HistoryMessage, type HistoryStep, historyOf } from "./recording/history.js";
export type { Recording } from "./recording/recording.js";
