import { defineAlgorithm, election, type Self } from "ringleader/core";
import type { Elected } from "./announce.js";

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
    spread(self, self.id);
  },
  receive(self, message, port) {
    spread(self, message.id, port);
  },
});

function spread(self: Self<Elected>, leader: number, fromPort?: number): void {
  self.broadcast({ type: "elected", id: leader }, fromPort);
  self.decide({ leader });
  self.halt();
}
