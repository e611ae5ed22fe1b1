import { type Declared, defineAlgorithm, type Outcome, replicatedLog, type Self } from "ringleader/core";
import { byPort } from "./ports.js";
import { makesMajority } from "./quorum.js";
import { isBefore, type Stamp } from "./stamp.js";

// Figure 2 of Ongaro and Ousterhout, "In Search of an Understandable Consensus Algorithm" (2014). So that every execution
// ends, there are no heartbeats and only so many terms, and each leader submits one command.

type Entry = { term: number; command: string };
type Message =
  | { type: "request"; term: number; candidate: number; last: Stamp }
  | { type: "vote"; term: number }
  | { type: "append"; term: number; after: number; afterTerm: number; entries: Entry[]; committed: number }
  | { type: "appended"; term: number; length: number }
  | { type: "refused"; term: number; after: number };

interface State {
  term: number;
  votedFor: number | null;
  log: Entry[];
  committed: number;
  /** Only a candidate has the ports of its voters, and only a leader the length of the log that each follower shares. */
  voters: number[] | null;
  matched: number[] | null;
}

type Server = Self<Message, State, unknown, Declared<unknown, { terms: number }>>;

const TIMEOUT_MS = [50, 100] as const;

export const raft = defineAlgorithm({
  name: "raft",
  types: {} as { message: Message },
  network: "complete",
  initiators: "all",
  params: { terms: 2 },
  durable: ["term", "votedFor", "log"],
  problem: replicatedLog({ progress: "without faults", provided: lastTermHasLeader }),
  about: {
    summary: "The leader of a term copies its log to the others, and commits what a majority holds",
    // In each of t terms everyone may stand and vote, and each of a follower's two appends may back up t-1 times.
    bound: { formula: "t(n-1)(n+4t+1)", atMost: ({ n, params: { terms } }) => terms * (n - 1) * (n + 4 * terms + 1) },
  },
  state: (): State => ({ term: 0, votedFor: null, log: [], committed: 0, voters: null, matched: null }),
  show: ({ voters, matched, committed }) => ({
    role: matched ? "leader" : voters ? "candidate" : "follower",
    label: committed > 0 ? `${committed} committed` : undefined,
  }),
  start: resetTimeout,
  restart(self) {
    self.claim({ term: self.state.term, leader: null });
    resetTimeout(self);
  },
  alarm(self) {
    const { state } = self;
    enterTerm(self, state.term + 1);
    state.votedFor = self.id;
    state.voters = [];
    // Its own vote, under a port that no other server has.
    countVote(self, self.degree);
    self.broadcast({ type: "request", term: state.term, candidate: self.id, last: lastOf(state.log) });
  },
  receive(self, message, port) {
    const { state } = self;
    const { term } = message;
    if (term < state.term) return;
    if (term > state.term) enterTerm(self, term);
    if (message.type === "request") {
      if ((state.votedFor ?? message.candidate) !== message.candidate || isBefore(message.last, lastOf(state.log)))
        return;
      state.votedFor = message.candidate;
      self.send(port, { type: "vote", term });
    } else if (message.type === "vote") countVote(self, port);
    else if (message.type === "append") append(self, message, port);
    else if (message.type === "refused" && state.matched) sendEntries(self, port, message.after - 1);
    else if (message.type === "appended" && state.matched && message.length > state.matched[port]) {
      state.matched[port] = message.length;
      commitIfHeld(self, state.matched);
    }
  },
});

/** Its votes may be split, and then no later term can make up for it. */
function lastTermHasLeader({ processes, params }: Outcome): boolean {
  return processes.some(({ claims }) => claims.some(({ term, leader }) => term === params.terms && leader !== null));
}

/** The term of the last entry, and then the length: the order in which logs are up to date. */
const lastOf = (log: Entry[]): Stamp => [log.at(-1)?.term ?? 0, log.length];

function resetTimeout(self: Server): void {
  if (self.state.term < self.params.terms) self.setAlarm("timeout", TIMEOUT_MS);
  else self.cancelAlarm("timeout");
}

function enterTerm(self: Server, term: number): void {
  if (self.state.matched) self.claim({ term, leader: null });
  Object.assign(self.state, { term, votedFor: null, voters: null, matched: null });
  resetTimeout(self);
}

function countVote(self: Server, port: number): void {
  const { state } = self;
  if (!state.voters || !makesMajority(state.voters, port, self.degree + 1)) return;
  const command = `${self.id} in term ${state.term}`;
  self.claim({ term: state.term, leader: self.id });
  self.claim({ submit: command });
  state.log.push({ term: state.term, command });
  state.voters = null;
  state.matched = byPort(self, 0);
  for (let each = 0; each < self.degree; each++) sendEntries(self, each, state.log.length - 1);
  commitIfHeld(self, state.matched);
}

function sendEntries(self: Server, port: number, after: number): void {
  const { term, log, committed } = self.state;
  self.send(port, {
    type: "append",
    term,
    after,
    afterTerm: log[after - 1]?.term ?? 0,
    entries: log.slice(after),
    committed,
  });
}

function append(
  self: Server,
  { term, after, afterTerm, entries, committed }: Message & { type: "append" },
  port: number,
): void {
  const { state } = self;
  state.voters = null;
  if ((state.log[after - 1]?.term ?? 0) !== afterTerm) {
    self.send(port, { type: "refused", term, after });
    return;
  }
  for (const [at, entry] of entries.entries())
    if (state.log[after + at]?.term !== entry.term) state.log.splice(after + at, Infinity, entry);
  commitUpTo(self, Math.min(committed, after + entries.length));
  if (committed < after + entries.length) self.send(port, { type: "appended", term, length: after + entries.length });
}

/** The last entry is the only one of this term, and so the only one that may be committed by counting its copies. */
function commitIfHeld(self: Server, matched: number[]): void {
  const { log, committed } = self.state;
  const copies = 1 + matched.filter((length) => length === log.length).length;
  if (committed === log.length || copies <= (self.degree + 1) / 2) return;
  commitUpTo(self, log.length);
  for (let port = 0; port < self.degree; port++) sendEntries(self, port, log.length);
}

function commitUpTo(self: Server, index: number): void {
  const { state } = self;
  for (; state.committed < index; state.committed++)
    self.claim({ index: state.committed + 1, command: state.log[state.committed].command });
}
