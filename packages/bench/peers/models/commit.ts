// Two-phase commit on unordered links, with a coordinator that may give up. The twin of commit.pml.
import { always, defineAlgorithm } from "ringleader";

type Message = { type: "prepare" } | { type: "vote"; yes: boolean } | { type: "outcome"; commit: boolean };

export default defineAlgorithm({
  name: "commit",
  network: "graph",
  initiators: "one",
  types: {} as { message: Message; decision: boolean },
  state: () => ({ yeses: 0 }),
  problem: { name: "atomic commit", properties: [] },
  properties: [
    always(
      "all decide alike",
      ({ processes }) => new Set(processes.flatMap(({ decision }) => decision ?? [])).size <= 1,
    ),
  ],
  actions: {
    abort: {
      when: (self) => self.initiator && self.decision === undefined,
      do(self) {
        self.decide(false);
        self.broadcast({ type: "outcome", commit: false });
      },
    },
  },
  start: (self) => self.broadcast({ type: "prepare" }),
  receive(self, message, port) {
    if (message.type === "outcome") return self.decide(message.commit);
    if (self.decision !== undefined) return;
    if (message.type === "prepare") {
      const yes = self.choose([true, false]);
      if (!yes) self.decide(false);
      self.send(port, { type: "vote", yes });
    } else if (!message.yes || ++self.state.yeses === self.degree) {
      self.decide(message.yes);
      self.broadcast({ type: "outcome", commit: message.yes });
    }
  },
});
