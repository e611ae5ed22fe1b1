import { defineAlgorithm, election } from "ringleader/core";
import { announce, type Elected } from "./announce.js";

type Message = { type: "token"; id: number } | Elected;

export const lcr = defineAlgorithm<Message>({
  name: "lcr",
  network: "ring",
  initiators: "all",
  problem: election({ winner: "max", announcement: ["elected"] }),
  about: {
    summary: "Each id travels until it meets a larger one",
    bound: { formula: "n(n+1)/2", atMost: ({ n }) => (n * (n + 1)) / 2 },
  },
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },
  receive(self, message) {
    if (message.type === "elected" || message.id === self.id) announce(self, message.id);
    else if (message.id > self.id) self.send(self.next, message);
  },
});
