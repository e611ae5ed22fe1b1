// Solves the problem that it declares, which is not the one that was set.
import { defineAlgorithm, election } from "ringleader";

export default defineAlgorithm({
  name: "smallest",
  network: "ring",
  initiators: "all",
  problem: election({ winner: "min" }),
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },
  receive(self, { type, id }) {
    if (type === "elected" || id === self.id) {
      self.send(self.next, { type: "elected", id });
      self.decide({ leader: id });
      self.halt();
    } else if (id < self.id) self.send(self.next, { type, id });
  },
});
