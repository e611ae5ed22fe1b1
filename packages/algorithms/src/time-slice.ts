import { defineAlgorithm, election } from "ringleader/core";
import { announce, type Elected } from "./announce.js";

export const timeSlice = defineAlgorithm<Elected>({
  name: "time-slice",
  network: "ring",
  initiators: "all",
  synchronous: true,
  uniform: false,
  smallestId: 0,
  // The winner's message is all there is to the election, so it does not count as an announcement.
  problem: election({ winner: "min" }),
  about: {
    summary: "Id i speaks in round n·i, unless it has heard a smaller one",
    bound: { formula: "n", atMost: ({ n }) => n },
  },
  start(self) {
    self.setAlarm("slot", self.n * self.id);
  },
  alarm(self) {
    announce(self, self.id);
  },
  receive(self, message) {
    announce(self, message.id);
  },
});
