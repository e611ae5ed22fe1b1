// Gallager, Humblet and Spira, "A distributed algorithm for minimum-weight spanning trees", 1983.
import { defineAlgorithm, type Self, spanningTree } from "ringleader/core";
import type { Elected } from "./announce.js";
import {
  announceDown,
  branchesOf,
  candidatePorts,
  compare,
  consider,
  type EdgeState,
  lightestBasic,
  NO_EDGE,
  NO_PORT,
  type Rank,
  rankOf,
} from "./fragments.js";
import { byPort } from "./ports.js";

/** A fragment is named by the ids at the ends of its core edge. */
type Fragment = { level: number; low: number; high: number };

type Connect = { type: "connect"; level: number };
type Test = { type: "test" } & Fragment;

type Message =
  | Connect
  | ({ type: "initiate"; find: boolean } & Fragment)
  | Test
  | { type: "accept" | "reject" | "change-root" }
  | ({ type: "report" } & Rank)
  | Elected;

type State = Fragment & {
  status: "sleeping" | "find" | "found";
  edges: EdgeState[];
  candidates: number[];
  /** Toward the core. */
  inBranch: number;
  testPort: number;
  /** The lightest outgoing edge found so far, and the port that leads to it. */
  best: Rank;
  bestPort: number;
  /** The reports still to come. */
  findCount: number;
  /** Only at a hub: the requests that it cannot answer yet. */
  deferred: { message: Connect | Test; port: number }[] | null;
};

type Process = Self<Message, State>;

const HUB_DEGREE = 32;

export const ghs = defineAlgorithm<Message, State>({
  name: "ghs",
  network: "graph",
  initiators: "any",
  knowsNeighbours: true,
  problem: spanningTree({ announcement: ["elected"] }),
  about: {
    summary: "Gallager-Humblet-Spira: fragments merge along their lightest outgoing edges",
    needsFifo: true,
    bound: { formula: "5n lg n + 2E", atMost: ({ n, edges }) => Math.floor(5 * n * Math.log2(n)) + 2 * edges },
  },
  state: (self) => ({
    status: "sleeping",
    level: 0,
    low: self.id,
    high: self.id,
    edges: byPort<EdgeState>(self, "basic"),
    candidates: candidatePorts(self),
    inBranch: NO_PORT,
    testPort: NO_PORT,
    best: NO_EDGE,
    bestPort: NO_PORT,
    findCount: 0,
    deferred: self.degree >= HUB_DEGREE ? [] : null,
  }),
  show: ({ status, edges, low, high }) => ({ role: status, branches: branchesOf(edges), fragment: `${low}-${high}` }),
  start: wakeUp,
  receive(self, message, port) {
    if (self.state.status === "sleeping") wakeUp(self);
    switch (message.type) {
      case "connect":
        return onConnect(self, message, port);
      case "initiate":
        return onInitiate(self, message, port);
      case "test":
        return onTest(self, message, port);
      case "accept":
        return onAccept(self, port);
      case "reject":
        return onReject(self, port);
      case "report":
        return onReport(self, message, port);
      case "change-root":
        return changeRoot(self);
      case "elected":
        return announceDown(self, message.id, port);
    }
  },
});

function wakeUp(self: Process): void {
  const { state } = self;
  state.status = "found";
  const port = lightestBasic(state);
  if (port === NO_PORT) announceDown(self, self.id);
  else connect(self, port);
}

function connect(self: Process, port: number): void {
  self.state.edges[port] = "branch";
  self.send(port, { type: "connect", level: self.state.level });
  reconsider(self);
}

function onConnect(self: Process, message: Connect, port: number): void {
  const { state } = self;
  if (message.level < state.level) {
    // Absorb the lower fragment. If the search is still on, it joins in.
    const find = state.status === "find";
    state.edges[port] = "branch";
    self.send(port, { type: "initiate", level: state.level, low: state.low, high: state.high, find });
    if (find) state.findCount++;
  } else if (state.edges[port] === "basic") defer(self, message, port);
  else {
    // Both fragments chose this edge: it is the core of the next level.
    const { low, high } = rankOf(self, port);
    self.send(port, { type: "initiate", level: state.level + 1, low, high, find: true });
  }
}

function onInitiate(self: Process, message: Message & { type: "initiate" }, port: number): void {
  const { state } = self;
  state.level = message.level;
  state.low = message.low;
  state.high = message.high;
  state.status = message.find ? "find" : "found";
  state.inBranch = port;
  state.best = NO_EDGE;
  state.bestPort = NO_PORT;
  for (const child of branchesOf(state.edges, port)) {
    self.send(child, message);
    if (message.find) state.findCount++;
  }
  if (message.find) test(self);
  reconsider(self);
}

function test(self: Process): void {
  const { state } = self;
  state.testPort = lightestBasic(state);
  if (state.testPort === NO_PORT) report(self);
  else self.send(state.testPort, { type: "test", level: state.level, low: state.low, high: state.high });
}

function onTest(self: Process, message: Test, port: number): void {
  const { state } = self;
  if (message.level > state.level) defer(self, message, port);
  else if (message.low !== state.low || message.high !== state.high) self.send(port, { type: "accept" });
  else {
    if (state.edges[port] === "basic") state.edges[port] = "rejected";
    // Tests that cross answer each other.
    if (port === state.testPort) test(self);
    else self.send(port, { type: "reject" });
  }
}

function onAccept(self: Process, port: number): void {
  self.state.testPort = NO_PORT;
  consider(self.state, rankOf(self, port), port);
  report(self);
}

function onReject(self: Process, port: number): void {
  if (self.state.edges[port] === "basic") self.state.edges[port] = "rejected";
  test(self);
}

function report(self: Process): void {
  const { state } = self;
  if (state.findCount !== 0 || state.testPort !== NO_PORT) return;
  state.status = "found";
  const { weight, low, high } = state.best;
  self.send(state.inBranch, { type: "report", weight, low, high });
}

function onReport(self: Process, theirs: Rank, port: number): void {
  const { state } = self;
  if (port !== state.inBranch) {
    state.findCount--;
    consider(state, theirs, port);
    report(self);
  } else if (state.status === "find") self.postpone();
  else if (compare(state.best, theirs) < 0) changeRoot(self);
  // Neither side of the core has an outgoing edge. Both core nodes see it, and the higher leads.
  else if (theirs.weight === Infinity && self.id === state.high) announceDown(self, self.id);
}

function changeRoot(self: Process): void {
  const { edges, bestPort } = self.state;
  if (edges[bestPort] === "branch") self.send(bestPort, { type: "change-root" });
  else connect(self, bestPort);
}

/** A postponed message is tried again after every other, which would cost a hub the square of its degree. */
function defer(self: Process, message: Connect | Test, port: number): void {
  if (self.state.deferred) self.state.deferred.push({ message, port });
  else self.postpone();
}

/** Only a new level or a new branch can change the answer to a deferred request. */
function reconsider(self: Process): void {
  if (!self.state.deferred) return;
  for (const { message, port } of self.state.deferred.splice(0)) {
    if (message.type === "test") onTest(self, message, port);
    else onConnect(self, message, port);
  }
}
