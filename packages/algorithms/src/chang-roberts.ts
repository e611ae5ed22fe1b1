import { defineAlgorithm, election } from "ringleader/core";
import { announce, type Elected } from "./announce.js";

type Message = { type: "token"; id: number } | Elected;

export const changRoberts = defineAlgorithm<Message>({
  name: "chang-roberts",
  network: "ring",
  initiators: "any",
  problem: election({ winner: "min", announcement: ["elected"] }),
  about: {
    summary: "Each token travels until it meets a smaller initiator",
    bound: { formula: "nk-k(k-1)/2", atMost: ({ n, initiators: k }) => n * k - (k * (k - 1)) / 2 },
  },
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },
  receive(self, message) {
    if (message.type === "elected" || message.id === self.id) announce(self, message.id);
    else if (message.id < self.id || !self.initiator) self.send(self.next, message);
  },
});
