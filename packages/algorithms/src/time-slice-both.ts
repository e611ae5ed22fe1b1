import { defineAlgorithm, election } from "ringleader/core";
import { announceToAll, type Elected } from "./announce.js";

export const timeSliceBoth = defineAlgorithm<Elected>({
  name: "time-slice-both",
  network: "ring",
  initiators: "all",
  synchronous: true,
  uniform: false,
  smallestId: 0,
  problem: election({ winner: "min" }),
  about: {
    summary: "Time-slice in both directions, with slots half as long",
    bound: { formula: "n+1", atMost: ({ n }) => n + 1 },
  },
  start(self) {
    // Just long enough: the farthest process hears in the round of its slot, and messages come before alarms.
    const slot = Math.max(1, Math.floor(self.n / 2));
    self.setAlarm("slot", slot * self.id);
  },
  alarm(self) {
    announceToAll(self, self.id);
  },
  receive(self, message, port) {
    announceToAll(self, message.id, port);
  },
});
