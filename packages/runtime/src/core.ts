// The part of the library that needs nothing from Node, and so runs in a browser too.

export * from "./definitions.js";
export type { Run } from "./engines/conclude.js";
export type { LimitOptions } from "./engines/limits.js";
export { type History, historyOf } from "./engines/sim/history.js";
export { Simulation, type SimulationOptions } from "./engines/sim/simulation.js";
export type { Delay, DelayInput } from "./model/delay.js";
export { RunawayError } from "./model/errors.js";
export type { Crash, FaultOptions, Partition } from "./model/faults.js";
export { type Edge, type EdgeColumns, graph } from "./model/graph.js";
export { LIMITS } from "./model/limits.js";
export type { Network, ProcessRef } from "./model/network.js";
export type { EngineName, RunResult, Verdict } from "./model/result.js";
export { ring } from "./model/ring.js";
export { type ChannelModel, type LinkRule, resolveSetup, type Setup, type SetupOptions } from "./model/setup.js";
export type { InFlight, LogEvent, ProcessView, Step, StepEvent, Transit } from "./model/step.js";
export { type GenerateOptions, generate, type Order, type Topology } from "./model/topology.js";
export { causalPast, vectorClocks } from "./recording/causality.js";
export { ReplayError } from "./recording/divergence.js";
export { decodeRecording, encodeRecording } from "./recording/format/file.js";
export type { HistoryMessage, HistoryStep } from "./recording/history.js";
export type { Recording } from "./recording/recording.js";
