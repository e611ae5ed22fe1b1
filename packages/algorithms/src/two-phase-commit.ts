import { atomicCommit, defineAlgorithm } from "ringleader/core";

// Gray, "Notes on Data Base Operating Systems" (1978). It has no timeouts: whoever waits for a crashed process is stuck.

type Message = { type: "prepare" } | { type: "vote"; yes: boolean } | { type: "decision"; commit: boolean };

export const twoPhaseCommit = defineAlgorithm({
  name: "two-phase-commit",
  types: {} as { message: Message; decision: { commit: boolean } },
  network: "complete",
  initiators: "all",
  roles: { coordinator: 1, participant: 3 },
  inputs: [true, false],
  problem: atomicCommit(),
  about: {
    summary: "A coordinator collects the votes, and commits only if all are for it",
    bound: { formula: "3(n-1)", atMost: ({ n }) => 3 * (n - 1) },
  },
  state: (self) => ({ awaited: new Set(self.role === "coordinator" ? self.portsOf("participant") : []) }),
  start(self) {
    if (self.role !== "coordinator") return;
    if (self.input && self.state.awaited.size > 0) return self.broadcast({ type: "prepare" });
    self.decide({ commit: self.input });
    self.broadcast({ type: "decision", commit: self.input });
  },
  receive(self, message, port) {
    if (message.type === "decision") self.decide({ commit: message.commit });
    else if (message.type === "prepare") {
      if (!self.input) self.decide({ commit: false });
      self.send(port, { type: "vote", yes: self.input });
    } else if (!self.decision) {
      self.state.awaited.delete(port);
      if (message.yes && self.state.awaited.size > 0) return;
      self.decide({ commit: message.yes });
      self.broadcast({ type: "decision", commit: message.yes });
    }
  },
});
