import { defineAlgorithm } from "ringleader";

export default defineAlgorithm({
  name: "waits with an alarm",
  network: "ring",
  initiators: "all",
  problem: { name: "none", properties: [] },
  state: () => ({ rings: 0, heard: false }),
  start: (self) => self.setAlarm("wait", 0),
  alarm(self) {
    if (++self.state.rings === 20) self.send(self.next, { type: "stop" });
    if (self.state.rings < 20 || !self.state.heard) self.setAlarm("wait", 0);
  },
  receive(self) {
    self.state.heard = true;
  },
});
