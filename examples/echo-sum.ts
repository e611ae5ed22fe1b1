// An algorithm that is no election, judged by properties of its own: one initiator adds up all the ids.
//
//   ringleader run examples/echo-sum.ts -n 12 --topology grid
//   ringleader check examples/echo-sum.ts --exhaustive
import { always, defineAlgorithm, eventually, type Self } from "ringleader";

type Message = { type: "explore" } | { type: "echo"; sum: number };
/** `parent` is the port by which the wave first came. */
type State = { parent: number | null; heard: number; sum: number };
type Total = { sum: number };

export default defineAlgorithm<Message, State, Total>({
  name: "echo-sum",
  network: "graph",
  initiators: "one",
  problem: { name: "sum of the ids", properties: [] },
  properties: [
    always("the sum is right", ({ processes }) => {
      const sum = processes.reduce((total, { id }) => total + id, 0);
      const wrong = processes.find(({ decision }) => decision && decision.sum !== sum);
      return !wrong || `process ${wrong.name} made it ${wrong.decision?.sum}, not ${sum}`;
    }),
    eventually("everyone halts", ({ processes }) => processes.every(({ halted }) => halted)),
  ],
  state: (self) => ({ parent: null, heard: 0, sum: self.id }),
  start(self) {
    self.broadcast({ type: "explore" });
    echoIfDone(self);
  },
  receive(self, message, port) {
    const { state } = self;
    if (!self.initiator && state.parent === null) {
      state.parent = port;
      self.broadcast({ type: "explore" }, port);
    }
    if (message.type === "echo") state.sum += message.sum;
    state.heard++;
    echoIfDone(self);
  },
});

function echoIfDone(self: Self<Message, State, Total>): void {
  const { parent, heard, sum } = self.state;
  if (heard < self.degree) return;
  if (parent === null) self.decide({ sum });
  else self.send(parent, { type: "echo", sum });
  self.halt();
}
