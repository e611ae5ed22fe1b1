// An honest try at an anonymous election: whoever's token first gets all the way round wins.
// The demo imports it lazily, which leaves it in a module of its own for threads to load.
import { defineAlgorithm, election } from "ringleader/core";

type Message = { type: "token"; hops: number } | { type: "elected" };

export default defineAlgorithm<Message, { relayed: number }>({
  name: "first-lap",
  network: "ring",
  initiators: "all",
  anonymous: true,
  uniform: false,
  problem: election({ winner: "any", announcement: ["elected"] }),
  about: { summary: "Whoever's token first gets all the way round wins" },
  state: () => ({ relayed: 0 }),
  start(self) {
    self.send(self.next, { type: "token", hops: 1 });
  },
  receive(self, message) {
    if (message.type === "token" && message.hops < self.n) {
      self.state.relayed++;
      self.send(self.next, { type: "token", hops: message.hops + 1 });
    } else {
      self.send(self.next, { type: "elected" });
      self.decide({ elected: message.type === "token" });
      self.halt();
    }
  },
});
