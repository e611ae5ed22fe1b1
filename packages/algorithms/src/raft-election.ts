import { defineAlgorithm, type Self, termElection } from "ringleader/core";

// Section 5.2 of Ongaro and Ousterhout, "In Search of an Understandable Consensus Algorithm" (2014), without the log.

type Message =
  | { type: "request"; term: number; candidate: number }
  | { type: "vote"; term: number }
  | { type: "heartbeat"; term: number; leader: number };

/** All are of the current term. Only a candidate has `voters`: a set of ports, so that a duplicated vote counts once. */
type State = { term: number; votedFor: number | null; leader: number | null; voters: Set<number> | null };

/** Only liveness depends on it. */
const DELAY_BOUND_MS = 10;
const HEARTBEAT_MS = 3 * DELAY_BOUND_MS;
/** Each timeout is drawn from between this and twice this. */
const TIMEOUT_MS = 10 * DELAY_BOUND_MS;

export const raftElection = defineAlgorithm<Message, State>({
  name: "raft-election",
  network: "complete",
  initiators: "all",
  delayBound: DELAY_BOUND_MS,
  durable: ["term", "votedFor"],
  problem: termElection({ horizon: 15 * TIMEOUT_MS, announcement: ["heartbeat"] }),
  about: {
    summary: "Whoever times out asks for votes, and a majority elects it for the term",
    bound: { formula: "n(n-1) a term" },
  },
  state: () => ({ term: 0, votedFor: null, leader: null, voters: null }),
  show: ({ voters, leader }) => ({ role: voters ? "candidate" : leader === null ? "undecided" : undefined }),
  start: resetTimeout,
  restart(self) {
    self.claim({ term: self.state.term, leader: null });
    resetTimeout(self);
  },
  alarm(self, name) {
    if (name === "heartbeat") sendHeartbeats(self);
    else standForElection(self);
  },
  receive(self, message, port) {
    if (message.term < self.state.term) return;
    if (message.term > self.state.term) enterTerm(self, message.term);
    const { state } = self;
    if (message.type === "vote") {
      state.voters?.add(port);
      leadIfElected(self);
    } else if (message.type === "heartbeat") {
      acceptLeader(self, message.leader);
      resetTimeout(self);
    } else if (state.votedFor === null || state.votedFor === message.candidate) {
      state.votedFor = message.candidate;
      self.send(port, { type: "vote", term: state.term });
      resetTimeout(self);
    }
  },
});

function resetTimeout(self: Self<Message, State>): void {
  self.cancelAlarm("heartbeat");
  self.setAlarm("timeout", TIMEOUT_MS * (1 + self.random()));
}

function enterTerm(self: Self<Message, State>, term: number): void {
  if (self.state.leader === self.id) resetTimeout(self);
  self.state = { term, votedFor: null, leader: null, voters: null };
}

function standForElection(self: Self<Message, State>): void {
  const term = self.state.term + 1;
  self.state = { term, votedFor: self.id, leader: null, voters: new Set() };
  self.broadcast({ type: "request", term, candidate: self.id });
  resetTimeout(self);
  leadIfElected(self);
}

function leadIfElected(self: Self<Message, State>): void {
  const { voters } = self.state;
  if (!voters || voters.size + 1 <= (self.degree + 1) / 2) return;
  acceptLeader(self, self.id);
  self.cancelAlarm("timeout");
  sendHeartbeats(self);
}

function acceptLeader(self: Self<Message, State>, leader: number): void {
  const { state } = self;
  if (state.leader !== leader) self.claim({ term: state.term, leader });
  state.leader = leader;
  state.voters = null;
}

function sendHeartbeats(self: Self<Message, State>): void {
  self.broadcast({ type: "heartbeat", term: self.state.term, leader: self.id });
  self.setAlarm("heartbeat", HEARTBEAT_MS);
}
