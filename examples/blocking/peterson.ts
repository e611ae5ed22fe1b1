// The election of Peterson and of Dolev, Klawe and Rodeh, with the control flow of Tel's "Introduction to Distributed
// Algorithms", chapter 7. It sends the same messages as the built-in `peterson`, which is written as handlers.
//
//   ringleader check examples/blocking/peterson.ts --exhaustive
//   ringleader check examples/blocking/peterson.ts --channels non-fifo
import { defineAlgorithm, election } from "ringleader";

/** `phase` is there to be counted and shown. No process looks at it. */
type Message = { type: "one" | "two"; id: number; phase: number } | { type: "smal"; id: number };

export default defineAlgorithm<Message>({
  name: "peterson",
  network: "ring",
  initiators: "any",
  problem: election({ winner: "min", announcement: ["smal"] }),
  *process(self) {
    let active = self.initiator;
    let current = self.id;
    let winner: number | undefined;
    for (let phase = 1; winner === undefined; phase++) {
      if (active) {
        self.send(self.next, { type: "one", id: current, phase });
        const { id: predecessor } = yield* self.receive("one");
        if (predecessor === current) {
          self.send(self.next, { type: "smal", id: current });
          winner = (yield* self.receive("smal")).id;
        } else {
          self.send(self.next, { type: "two", id: predecessor, phase });
          const { id } = yield* self.receive("two");
          if (predecessor < current && predecessor < id) current = predecessor;
          else active = false;
        }
      } else {
        self.send(self.next, yield* self.receive("one"));
        const message = yield* self.receive(["two", "smal"]);
        self.send(self.next, message);
        if (message.type === "smal") winner = message.id;
      }
    }
    self.decide({ leader: winner });
  },
});
