// Hirschberg-Sinclair as textbooks print it. It has gaps: find them, and mend them.
//
//   ringleader check examples/as-printed/hirschberg-sinclair.ts
import { defineAlgorithm, election } from "ringleader";

type Message =
  { type: "probe"; id: number; phase: number; distance: number } | { type: "reply"; id: number; phase: number };

/** The sides from which this phase's reply has come. */
type State = { replied: Set<number> };

export default defineAlgorithm<Message, State>({
  name: "hirschberg-sinclair-as-printed",
  network: "ring",
  initiators: "all",
  problem: election({ winner: "max" }),
  state: () => ({ replied: new Set() }),
  start(self) {
    self.broadcast({ type: "probe", id: self.id, phase: 0, distance: 1 });
  },
  receive(self, message, port) {
    const onward = port === self.next ? self.previous : self.next;
    const { id, phase } = message;
    if (message.type === "probe") {
      if (id === self.id) {
        self.decide({ leader: self.id });
        self.halt();
      } else if (id > self.id) {
        if (message.distance < 2 ** phase) self.send(onward, { ...message, distance: message.distance + 1 });
        else self.send(port, { type: "reply", id, phase });
      }
    } else if (id !== self.id) self.send(onward, message);
    else if (self.state.replied.add(port).size === 2) {
      self.state.replied.clear();
      self.broadcast({ type: "probe", id, phase: phase + 1, distance: 1 });
    }
  },
});
