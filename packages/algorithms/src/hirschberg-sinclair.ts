import { defineAlgorithm, election, type Self } from "ringleader/core";
import { announce, type Elected } from "./announce.js";

type Message =
  | { type: "probe"; id: number; phase: number; distance: number }
  | { type: "reply"; id: number; phase: number }
  | Elected;

/** `returned` counts this phase's own replies, or own probes, that have come back. */
type State = { returned: number };

export const hirschbergSinclair = defineAlgorithm<Message, State>({
  name: "hirschberg-sinclair",
  network: "ring",
  initiators: "all",
  problem: election({ winner: "max", announcement: ["elected"] }),
  about: {
    summary: "Candidates probe both ways, twice as far in each phase",
    bound: { formula: "5n⌈lg n⌉", atMost: ({ n }) => Math.max(2, 5 * n * Math.ceil(Math.log2(n))) },
  },
  state: () => ({ returned: 0 }),
  phaseOf: (message) => (message.type === "elected" ? undefined : message.phase),
  start(self) {
    probe(self, 0);
  },
  receive(self, message, port) {
    // Sides are told apart by port: on a ring of two, both neighbours have the same id.
    const onward = port === self.next ? self.previous : self.next;
    if (message.type === "elected") announce(self, message.id);
    else if (message.id === self.id) {
      if (++self.state.returned < 2) return;
      if (message.type === "probe") announce(self, self.id);
      else probe(self, message.phase + 1);
    } else if (message.type === "reply") self.send(onward, message);
    else if (message.id > self.id) {
      const { id, phase, distance } = message;
      if (distance < 1 << phase) self.send(onward, { type: "probe", id, phase, distance: distance + 1 });
      else self.send(port, { type: "reply", id, phase });
    }
  },
});

function probe(self: Self<Message, State>, phase: number): void {
  self.enterPhase(phase);
  self.state.returned = 0;
  self.broadcast({ type: "probe", id: self.id, phase, distance: 1 });
}
