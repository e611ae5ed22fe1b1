import { defineAlgorithm, election } from "ringleader/core";
import { announce, type Elected } from "./announce.js";

type Message = { type: "token"; id: number } | Elected;

/** `least` is the smallest id seen, the process's own included. While the alarm is set, it is the token in hand. */
type State = { least: number };

export const variableSpeeds = defineAlgorithm<Message, State>({
  name: "variable-speeds",
  network: "ring",
  initiators: "all",
  synchronous: true,
  smallestId: 0,
  problem: election({ winner: "min", announcement: ["elected"] }),
  about: {
    summary: "Id i takes 2^i rounds a hop, so the smallest catches the others",
    bound: { formula: "3n-1", atMost: ({ n }) => 3 * n - 1 },
  },
  state: (self) => ({ least: self.id }),
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },
  receive(self, message) {
    if (message.type === "elected" || message.id === self.id) announce(self, message.id);
    else if (message.id < self.state.least) {
      self.state.least = message.id;
      // The link takes the hop's last round. A new alarm replaces the old, which discards a larger token.
      self.setAlarm("forward", 2 ** message.id - 1);
    }
  },
  alarm(self) {
    self.send(self.next, { type: "token", id: self.state.least });
  },
});
