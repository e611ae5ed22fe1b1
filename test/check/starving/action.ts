import { defineAlgorithm } from "ringleader";

export default defineAlgorithm({
  name: "waits with an action",
  network: "ring",
  initiators: "all",
  problem: { name: "none", properties: [] },
  start: (self) => self.send(self.next, { type: "stop" }),
  receive: (self) => self.halt(),
  actions: { wait: { do() {} } },
});
