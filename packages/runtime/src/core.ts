// The part of the library that needs nothing from Node, and so runs in a browser too.
export { type About, type Algorithm, defineAlgorithm, type Message, type Size } from "./model/algorithm.js";
export { type ElectionOptions, election, isLeader } from "./model/election.js";
export { demand, InputError, messageOf } from "./model/errors.js";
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
export { ring } from "./model/ring.js";
export type { Claim, Decision, Knowledge, Self } from "./model/self.js";
export { showList, showMessage, showValue } from "./model/show.js";
export { sameValue } from "./model/value.js";
