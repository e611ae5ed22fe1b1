import { defineAlgorithm, election } from "ringleader";

/** What goes wrong when this id's token arrives anywhere. */
export const CURSED = { throws: 101, exits: 102, circles: 103, multiplies: 104, loops: 105 };

/** LCR, unless the ring holds a cursed id. */
export const mischief = defineAlgorithm({
  name: "mischief",
  network: "ring",
  initiators: "all",
  problem: election({ winner: "max" }),
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },
  receive(self, message) {
    const { id } = message;
    if (id === CURSED.throws) throw new Error("cursed");
    if (id === CURSED.exits) process.exit(0);
    while (id === CURSED.loops);
    if (id === CURSED.multiplies) self.broadcast(message);
    else if (id === CURSED.circles || (message.type === "token" && id > self.id)) self.send(self.next, message);
    else if (message.type === "elected" || id === self.id) {
      self.send(self.next, { type: "elected", id });
      self.decide({ leader: id });
      self.halt();
    }
  },
});
