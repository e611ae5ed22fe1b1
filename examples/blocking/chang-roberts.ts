// Chang and Roberts' election, with the control flow of Tel's "Introduction to Distributed Algorithms", chapter 7.
//
//   ringleader check examples/blocking/chang-roberts.ts --exhaustive --channels non-fifo
import { defineAlgorithm, election } from "ringleader";

export default defineAlgorithm<{ type: "token"; id: number }>({
  name: "chang-roberts",
  network: "ring",
  initiators: "any",
  // Only the leader ever leaves its loop.
  problem: election({ winner: "min", everyoneLearns: false, everyoneHalts: false }),
  *process(self) {
    while (!self.initiator) self.send(self.next, yield* self.receive("token"));
    self.send(self.next, { type: "token", id: self.id });
    while (!self.decision?.elected) {
      const token = yield* self.receive("token");
      if (token.id === self.id) self.decide({ elected: true });
      else if (token.id < self.id) {
        self.decide({ elected: false });
        self.send(self.next, token);
      }
    }
  },
});
