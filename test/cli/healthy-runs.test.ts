// Runs that are large, and that no default limit may stop.
import { expect, test } from "vitest";
import { ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

const FLOODS = `network: "graph", state: (self) => new Set([self.id]),
  start(self) { self.broadcast({ type: "id", id: self.id }); },
  receive(self, message, port) {
    if (self.state.has(message.id)) return;
    self.broadcast(message, port);
    if (self.state.add(message.id).size < 140) return;
    self.decide({ leader: 140 });
    self.halt();
  },`;
const CIRCLES = `start(self) { if (self.id === 3) self.send(self.next, { type: "token", left: 3000 }); },
  receive(self, { type, left }) {
    if (left > 0) self.send(self.next, { type, left: left - 1 });
    if (left >= 3) return;
    self.decide({ leader: 3 });
    self.halt();
  },`;

test.each([
  ["floods every id", FLOODS, "run mine.js -n 140 --topology complete --engine sim --seed 1"],
  ["takes 1,000 laps", CIRCLES, "check mine.js -n 3 --runs 2"],
])("an election that %s is not stopped", async (_, parts, words) => {
  const { json } = await ringleader(`${words} --json`, { cwd: scratchFolder({ "mine.js": userAlgorithm(parts) }) });
  expect(json.verdict).toBe("ok");
});
