// LeLann's election, with the control flow of Tel's "Introduction to Distributed Algorithms", chapter 7.
//
//   ringleader check examples/blocking/lelann.ts --exhaustive
//   ringleader check examples/blocking/lelann.ts --channels non-fifo
import { defineAlgorithm, election } from "ringleader";

export default defineAlgorithm<{ type: "token"; id: number }>({
  name: "lelann",
  network: "ring",
  initiators: "any",
  // Nobody is told who has won, and a process that is no initiator relays tokens for ever.
  problem: election({ winner: "min", everyoneLearns: false, everyoneHalts: false }),
  *process(self) {
    while (!self.initiator) self.send(self.next, yield* self.receive("token"));
    const seen = [self.id];
    self.send(self.next, { type: "token", id: self.id });
    let token = yield* self.receive("token");
    while (token.id !== self.id) {
      seen.push(token.id);
      self.send(self.next, token);
      token = yield* self.receive("token");
    }
    self.decide({ elected: seen.every((id) => self.id <= id) });
  },
});
