import { defineAlgorithm, election, type Self } from "ringleader/core";
import { announce, type Elected } from "./announce.js";

// Franklin (1982). The original needs FIFO channels. Here a token carries its phase and waits for it, so this does not.

type Message = { type: "token"; id: number; phase: number } | Elected;

/** `rival` is the id in the first of this phase's two tokens. */
type State = { active: boolean; phase: number; rival: number | null };

export const franklin = defineAlgorithm<Message, State>({
  name: "franklin",
  network: "ring",
  initiators: "any",
  problem: election({ winner: "max", announcement: ["elected"] }),
  about: {
    summary: "A candidate survives a phase if it beats the nearest candidate on each side",
    bound: { formula: "2n(⌊lg n⌋+1)", atMost: ({ n }) => 2 * n * (Math.floor(Math.log2(n)) + 1) },
  },
  state: (self) => ({ active: self.initiator, phase: 0, rival: null }),
  show: ({ active }) => ({ role: active ? "active" : "passive" }),
  phaseOf: (message) => (message.type === "elected" ? undefined : message.phase),
  start(self) {
    compete(self, 0);
  },
  receive(self, message, port) {
    const { state } = self;
    if (message.type === "elected") announce(self, message.id);
    else if (!state.active) self.send(port === self.next ? self.previous : self.next, message);
    else if (message.phase > state.phase) self.postpone();
    else if (state.rival === null) state.rival = message.id;
    else if (message.id === self.id) announce(self, self.id);
    else if (Math.max(state.rival, message.id) < self.id) compete(self, state.phase + 1);
    else state.active = false;
  },
});

function compete(self: Self<Message, State>, phase: number): void {
  self.enterPhase(phase);
  self.state.phase = phase;
  self.state.rival = null;
  self.broadcast({ type: "token", id: self.id, phase });
}
