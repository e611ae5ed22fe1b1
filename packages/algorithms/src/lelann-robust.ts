import { defineAlgorithm, election } from "ringleader/core";

/** A token learns the least of the initiators that it passes, and their number. */
type Message =
  | { type: "token"; id: number; least: number; initiators: number }
  | { type: "elected"; id: number; initiators: number };

/** `initiators` is null until the announcement tells it. */
type State = { tokens: number; initiators: number | null };

export const lelannRobust = defineAlgorithm<Message, State>({
  name: "lelann-robust",
  network: "ring",
  initiators: "any",
  problem: election({ winner: "min", announcement: ["elected"] }),
  about: {
    summary: "LeLann with tokens that remember, so their order does not matter",
    bound: { formula: "nk", atMost: ({ n, initiators }) => n * initiators },
  },
  state: () => ({ tokens: 0, initiators: null }),
  start(self) {
    self.send(self.next, { type: "token", id: self.id, least: self.id, initiators: 1 });
  },
  receive(self, message) {
    const { state } = self;
    const { id, initiators } = message;
    if (message.type === "elected") {
      if (id !== self.id) self.send(self.next, message);
      self.decide({ leader: id });
      state.initiators = initiators;
    } else {
      const { least } = message;
      state.tokens++;
      if (id === self.id) {
        if (least === id) self.send(self.next, { type: "elected", id, initiators });
        self.decide({ leader: least });
      } else if (self.initiator) {
        self.send(self.next, { type: "token", id, least: Math.min(least, self.id), initiators: initiators + 1 });
      } else self.send(self.next, message);
    }
    // The announcement may have passed tokens that still need relaying.
    if (state.tokens === state.initiators) self.halt();
  },
});
