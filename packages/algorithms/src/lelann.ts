import { defineAlgorithm, election } from "ringleader/core";
import { announce, type Elected } from "./announce.js";

type Message = { type: "token"; id: number } | Elected;

/** `least` is the smallest id that has passed, the process's own included. */
type State = { least: number };

export const lelann = defineAlgorithm<Message, State>({
  name: "lelann",
  network: "ring",
  initiators: "any",
  problem: election({ winner: "min", announcement: ["elected"] }),
  about: {
    summary: "Every initiator's token goes all the way round",
    needsFifo: true,
    bound: { formula: "nk", atMost: ({ n, initiators }) => n * initiators },
  },
  state: (self) => ({ least: self.id }),
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },
  receive(self, message) {
    const { state } = self;
    if (message.type === "elected") announce(self, message.id);
    else if (message.id !== self.id) {
      state.least = Math.min(state.least, message.id);
      self.send(self.next, message);
    }
    // Its own token is back. Only FIFO channels promise that every other token came before it.
    else if (state.least === self.id) announce(self, self.id);
    else self.decide({ leader: state.least });
  },
});
