// Borůvka's algorithm. A phase is three stages of n rounds, each long enough for a message to cross any fragment:
//   merge:  every fragment connects over its lightest outgoing edge;
//   rename: each new fragment's root spreads its id, and everyone tells the neighbours;
//   report: the lightest outgoing edge is passed up to the root.
import { defineAlgorithm, type Self, spanningTree } from "ringleader/core";
import type { Elected } from "./announce.js";
import {
  announceDown,
  branchesOf,
  candidatePorts,
  consider,
  type EdgeState,
  lightestBasic,
  NO_EDGE,
  NO_PORT,
  type Rank,
  rankOf,
} from "./fragments.js";
import { byPort } from "./ports.js";

type Message =
  | { type: "change-root" | "connect"; phase: number }
  | { type: "rename" | "member"; phase: number; fragment: number }
  | ({ type: "report"; phase: number } & Rank)
  | Elected;

type State = {
  /** The id of its root. */
  fragment: number;
  edges: EdgeState[];
  candidates: number[];
  /** By port, the fragment that the neighbour last said it is in. */
  across: number[];
  parent: number;
  /** The lightest outgoing edge found so far, and the port that leads to it. */
  best: Rank;
  bestPort: number;
  reportsDue: number;
};

type Process = Self<Message, State>;

/** When each stage begins, in units of n rounds from the start of a phase. A merge is the next phase's. */
const STAGES = { rename: 1, report: 2, merge: 3 } as const;

export const syncKruskal = defineAlgorithm<Message, State>({
  name: "sync-kruskal",
  network: "graph",
  initiators: "all",
  synchronous: true,
  uniform: false,
  knowsNeighbours: true,
  problem: spanningTree({ announcement: ["elected"] }),
  about: {
    summary: "Borůvka: in each phase, every fragment merges along its lightest outgoing edge",
    bound: { formula: "(2E+3n)⌈lg n⌉", atMost: ({ n, edges }) => (2 * edges + 3 * n) * Math.ceil(Math.log2(n)) },
  },
  state: (self) => ({
    fragment: self.id,
    edges: byPort<EdgeState>(self, "basic"),
    candidates: candidatePorts(self),
    across: Array.from({ length: self.degree }, (_, port) => self.neighbourId(port)),
    parent: NO_PORT,
    best: NO_EDGE,
    bestPort: NO_PORT,
    reportsDue: 0,
  }),
  phaseOf: (message) => (message.type === "elected" ? undefined : message.phase),
  show: ({ parent, edges, fragment }) => ({
    role: parent === NO_PORT ? "root" : "member",
    branches: branchesOf(edges),
    fragment,
  }),
  start(self) {
    findOutgoing(self);
    if (self.state.bestPort === NO_PORT) announceDown(self, self.id);
    else merge(self);
  },
  receive(self, message, port) {
    switch (message.type) {
      case "change-root":
        return changeRoot(self);
      case "connect":
        return join(self, port);
      case "rename":
        return rename(self, message.fragment, port);
      case "member":
        self.state.across[port] = message.fragment;
        return;
      case "report":
        self.state.reportsDue--;
        consider(self.state, message, port);
        return report(self);
      case "elected":
        return announceDown(self, message.id, port);
    }
  },
  alarm(self, stage) {
    if (stage === "merge") merge(self);
    else if (stage === "rename") rename(self, self.id, NO_PORT);
    else {
      findOutgoing(self);
      report(self);
    }
  },
});

function phaseNow(self: Process): number {
  return Math.floor(self.now / (STAGES.merge * self.n)) + 1;
}

function waitFor(self: Process, stage: keyof typeof STAGES): void {
  self.setAlarm(stage, STAGES[stage] * self.n - (self.now % (STAGES.merge * self.n)));
}

/** Runs on the roots, so a phase's survivors are its fragments. */
function merge(self: Process): void {
  self.enterPhase(phaseNow(self));
  changeRoot(self);
}

function changeRoot(self: Process): void {
  const { bestPort, across, fragment } = self.state;
  const outgoing = across[bestPort] !== fragment;
  self.send(bestPort, { type: outgoing ? "connect" : "change-root", phase: phaseNow(self) });
  if (outgoing) join(self, bestPort);
}

/** Each new fragment has one edge that was chosen from both sides. Its higher end is the new root. */
function join(self: Process, port: number): void {
  const { edges } = self.state;
  if (edges[port] === "branch" && self.id > self.neighbourId(port)) waitFor(self, "rename");
  edges[port] = "branch";
}

function rename(self: Process, fragment: number, parent: number): void {
  const { state } = self;
  const phase = phaseNow(self);
  state.fragment = fragment;
  state.parent = parent;
  for (const port of branchesOf(state.edges)) {
    state.across[port] = fragment;
    if (port === parent) continue;
    self.send(port, { type: "rename", phase, fragment });
    state.reportsDue++;
  }
  for (const port of state.candidates) {
    if (state.edges[port] === "basic") self.send(port, { type: "member", phase, fragment });
  }
  waitFor(self, "report");
}

function findOutgoing(self: Process): void {
  const { state } = self;
  for (const port of state.candidates) {
    if (state.edges[port] === "basic" && state.across[port] === state.fragment) state.edges[port] = "rejected";
  }
  state.bestPort = lightestBasic(state);
  state.best = state.bestPort === NO_PORT ? NO_EDGE : rankOf(self, state.bestPort);
}

function report(self: Process): void {
  const { reportsDue, parent, best, bestPort } = self.state;
  if (reportsDue > 0) return;
  if (parent !== NO_PORT) self.send(parent, { type: "report", phase: phaseNow(self), ...best });
  else if (bestPort === NO_PORT) announceDown(self, self.id);
  else waitFor(self, "merge");
}
