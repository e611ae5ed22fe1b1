import { defineAlgorithm, type Self, standingElection } from "ringleader/core";

// Garcia-Molina, "Elections in a Distributed Computing System" (1982). A winner first stops everyone below it, and
// only then leads, so that two never lead at once.

/** An `election` goes to higher ids; the others go to lower ones. The leader repeats `coordinator` as its heartbeat. */
type Message = { type: "election" } | { type: "answer" } | { type: "stop" } | { type: "coordinator" };

type Stage = "following" | "asking" | "waiting" | "stopping" | "leading";
type State = { stage: Stage; leader: number | null };

const DELAY_BOUND_MS = 50;

/** How long each stage lasts, in delay bounds. Each has at least one to spare, for threads that run late. */
const PATIENCE: Readonly<Record<Stage, number>> = { following: 6, asking: 3, waiting: 8, stopping: 3, leading: 2 };

export const bully = defineAlgorithm<Message, State>({
  name: "bully",
  network: "complete",
  initiators: "all",
  knowsNeighbours: true,
  delayBound: DELAY_BOUND_MS,
  problem: standingElection({ winner: "max", horizon: 24 * DELAY_BOUND_MS, announcement: ["coordinator"] }),
  about: {
    summary: "Whoever gets no answer from a higher id in time takes over",
    bound: { formula: "O(n²) an election" },
  },
  state: () => ({ stage: "following", leader: null }),
  show: ({ stage }) => ({ role: stage === "leading" ? "leader" : stage === "following" ? "follower" : stage }),
  start: holdElection,
  restart(self) {
    self.claim({ leader: null });
    holdElection(self);
  },
  alarm(self) {
    const { stage } = self.state;
    if (stage === "following" || stage === "waiting") holdElection(self);
    else if (stage === "asking") {
      sendTo(self, "lower", { type: "stop" });
      enter(self, "stopping");
    } else {
      acceptLeader(self, self.id);
      sendTo(self, "lower", { type: "coordinator" });
      enter(self, "leading");
    }
  },
  receive(self, message, port) {
    if (message.type === "election") {
      self.send(port, { type: "answer" });
      if (self.state.stage === "following") holdElection(self);
    } else if (message.type === "coordinator") {
      acceptLeader(self, self.neighbourId(port));
      enter(self, "following");
    } else {
      if (self.state.stage === "leading") acceptLeader(self, null);
      enter(self, "waiting");
    }
  },
});

function holdElection(self: Self<Message, State>): void {
  sendTo(self, "higher", { type: "election" });
  enter(self, "asking");
}

function enter(self: Self<Message, State>, stage: Stage): void {
  self.state.stage = stage;
  self.setAlarm("timeout", PATIENCE[stage] * DELAY_BOUND_MS);
}

function acceptLeader(self: Self<Message, State>, leader: number | null): void {
  if (self.state.leader !== leader) self.claim({ leader, since: self.now });
  self.state.leader = leader;
}

function sendTo(self: Self<Message, State>, whom: "higher" | "lower", message: Message): void {
  for (let port = 0; port < self.degree; port++) {
    if (whom === (self.neighbourId(port) > self.id ? "higher" : "lower")) self.send(port, message);
  }
}
