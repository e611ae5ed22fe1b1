// What a file needs to define an algorithm. A worker has it ready, and loads the rest of the library only if asked.

export {
  type About,
  type Action,
  type Algorithm,
  type Appearance,
  defineAlgorithm,
} from "./model/algorithm.js";
export { InputError } from "./model/errors.js";
export type { Message } from "./model/message.js";
export type {
  Claimant,
  Finding,
  MessageInFlight,
  Outcome,
  Problem,
  ProcessOutcome,
  Property,
} from "./model/problem.js";
export { always, atEnd, eventually, monitor, sometimes, within } from "./model/problem.js";
export type { BlockingSelf, Claim, Decision, Declared, Knowledge, Self } from "./model/self.js";
export { atomicCommit } from "./problems/atomic-commit.js";
export { byzantineAgreement, consensus } from "./problems/consensus.js";
export { election } from "./problems/election.js";
export { maximalIndependentSet } from "./problems/independent-set.js";
export { mutualExclusion } from "./problems/mutual-exclusion.js";
export { linearizableRegister } from "./problems/register.js";
export { replicatedLog } from "./problems/replicated-log.js";
export { selfStabilisation } from "./problems/self-stabilisation.js";
export { shortestPaths } from "./problems/shortest-paths.js";
export { snapshot } from "./problems/snapshot.js";
export { spanningTree, type TreeEdge, treeEdges } from "./problems/spanning-tree.js";
export { standingElection } from "./problems/standing-election.js";
export { termElection } from "./problems/term-election.js";
export { terminationDetection } from "./problems/termination-detection.js";
