// Raft, with the bug of Figure 8 in Ongaro and Ousterhout's paper: a leader commits an entry of an earlier term by
// counting its copies. With --param bug=none it is right.
import { always, defineAlgorithm, type Self } from "ringleader";

type Entry = { term: number };
type Message =
  | { type: "request"; term: number; lastIndex: number; lastTerm: number }
  | { type: "vote"; term: number }
  | { type: "append"; term: number; index: number; previousTerm: number; entry: Entry | null; commit: number }
  | { type: "appended"; term: number; ok: boolean; index: number };
type State = {
  role: "follower" | "candidate" | "leader";
  term: number;
  votedFor: number | null;
  votes: number;
  log: Entry[];
  commit: number;
  next: number[];
  match: number[];
};
type Server = Pick<Self<Message, State>, "state" | "send" | "degree" | "setAlarm" | "cancelAlarm">;

const termAt = ({ log }: State, index: number): number => log[index - 1]?.term ?? 0;
const isMajority = (self: Server, count: number): boolean => 2 * count > self.degree + 1;

function follow(self: Server): void {
  self.state.role = "follower";
  self.cancelAlarm("heartbeat");
  self.cancelAlarm("client");
  self.setAlarm("timeout", [150, 300]);
}

function replicate(self: Server, port: number): void {
  const { term, log, commit, next } = self.state;
  const index = next[port] - 1;
  self.send(port, {
    type: "append",
    term,
    index,
    previousTerm: termAt(self.state, index),
    entry: log[index] ?? null,
    commit,
  });
}

function beat(self: Server): void {
  for (let port = 0; port < self.degree; port++) replicate(self, port);
  self.setAlarm("heartbeat", 50);
}

export default defineAlgorithm({
  name: "raft",
  network: "complete",
  initiators: "all",
  params: { bug: "figure-8" },
  types: {} as { message: Message; claim: { index: number; term: number } },
  state: (): State => ({
    role: "follower",
    term: 0,
    votedFor: null,
    votes: 0,
    log: [],
    commit: 0,
    next: [],
    match: [],
  }),
  problem: { name: "replicated log", properties: [], horizon: 1000 },
  properties: [
    always("committed entries agree", ({ processes }) => {
      const terms: number[] = [];
      const agrees = ({ index, term }: { index: number; term: number }): boolean => {
        terms[index] ??= term;
        return terms[index] === term;
      };
      return processes.every(({ claims }) => claims.every(agrees));
    }),
  ],
  start: follow,
  alarm(self, name) {
    const { state } = self;
    if (name === "heartbeat") return beat(self);
    if (name === "client") return state.log.push({ term: state.term });
    Object.assign(state, { role: "candidate", term: state.term + 1, votedFor: -1, votes: 1 });
    self.broadcast({
      type: "request",
      term: state.term,
      lastIndex: state.log.length,
      lastTerm: termAt(state, state.log.length),
    });
    self.setAlarm("timeout", [150, 300]);
  },
  receive(self, message, port) {
    const { state } = self;
    const commitUpTo = (index: number): void => {
      while (state.commit < index) self.claim({ index: ++state.commit, term: termAt(state, state.commit) });
    };
    if (message.term < state.term) return;
    if (message.term > state.term) {
      Object.assign(state, { term: message.term, votedFor: null });
      follow(self);
    }
    if (message.type === "request") {
      const order = message.lastTerm - termAt(state, state.log.length) || message.lastIndex - state.log.length;
      if (state.votedFor !== null || order < 0) return;
      state.votedFor = port;
      self.send(port, { type: "vote", term: state.term });
    } else if (message.type === "vote") {
      if (state.role !== "candidate" || !isMajority(self, ++state.votes)) return;
      state.role = "leader";
      state.next = new Array(self.degree).fill(state.log.length + 1);
      state.match = new Array(self.degree).fill(0);
      self.cancelAlarm("timeout");
      self.setAlarm("client", 20);
      beat(self);
    } else if (message.type === "append") {
      const { index, entry } = message;
      follow(self);
      const ok = index <= state.log.length && termAt(state, index) === message.previousTerm;
      if (ok && entry && termAt(state, index + 1) !== entry.term) state.log.splice(index, Infinity, entry);
      const end = ok && entry ? index + 1 : index;
      if (ok) commitUpTo(Math.min(message.commit, end));
      self.send(port, { type: "appended", term: state.term, ok, index: end });
    } else if (state.role === "leader") {
      const { index } = message;
      if (message.ok) state.match[port] = Math.max(state.match[port], index);
      state.next[port] = message.ok ? state.match[port] + 1 : Math.max(1, index);
      const isOwnTerm = self.params.bug === "figure-8" || termAt(state, index) === state.term;
      if (message.ok && isOwnTerm && isMajority(self, 1 + state.match.filter((each) => each >= index).length))
        commitUpTo(index);
      if (state.next[port] <= state.log.length) replicate(self, port);
    }
  },
});
