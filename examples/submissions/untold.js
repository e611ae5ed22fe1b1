// The winner tells nobody.
import { defineAlgorithm, election } from "ringleader";

export default defineAlgorithm({
  name: "untold",
  network: "ring",
  initiators: "all",
  problem: election({ winner: "max" }),
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },
  receive(self, { type, id }) {
    if (type === "elected" || id === self.id) {
      self.decide({ leader: id });
      self.halt();
    } else if (id > self.id) self.send(self.next, { type, id });
  },
});
