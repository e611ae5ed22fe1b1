import { defineAlgorithm, maximalIndependentSet } from "ringleader/core";
import { isBefore } from "./stamp.js";

// Luby, "A Simple Parallel Algorithm for the Maximal Independent Set Problem" (1986). Ids break ties between draws, so a
// few values are enough, every phase makes progress, and a search can try every draw.

type Message = { type: "draw"; value: number; id: number } | { type: "joined" };

export const luby = defineAlgorithm({
  name: "luby",
  types: {} as { message: Message; decision: { member: boolean } },
  network: "graph",
  initiators: "all",
  params: { values: 4 },
  problem: maximalIndependentSet(),
  about: {
    summary: "Whoever draws more than all its neighbours joins the set, and they drop out",
    // Each phase but the last takes two processes out. On a ring of one, a process tells both ends of its edge.
    bound: { formula: "E(n+2)", atMost: ({ n, edges }) => edges * (Math.max(2, n) + 2) },
  },
  state: () => ({ value: 0 }),
  show: ({ value }) => ({ label: value }),
  round(self, inbox) {
    const { state } = self;
    if (inbox.some(({ message }) => message.type === "joined")) {
      self.decide({ member: false });
      self.halt();
    } else if (self.now % 2 === 0) {
      state.value = self.choose(Array.from({ length: self.params.values }, (_, value) => value));
      self.broadcast({ type: "draw", value: state.value, id: self.id });
    } else if (
      inbox.every(
        ({ message }) => message.type === "draw" && !isBefore([state.value, self.id], [message.value, message.id]),
      )
    ) {
      self.decide({ member: true });
      self.broadcast({ type: "joined" });
      self.halt();
    }
  },
});
