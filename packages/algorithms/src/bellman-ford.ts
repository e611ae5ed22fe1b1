import { defineAlgorithm, shortestPaths } from "ringleader/core";

// Section 4.3 of Lynch, "Distributed Algorithms" (1996). A process speaks only in rounds in which its distance falls,
// and these are handlers so that the silent rounds cost nothing.

type Message = { type: "distance"; distance: number };
type State = { distance: number; parent: number | null };

export const bellmanFord = defineAlgorithm<Message, State, State>({
  name: "bellman-ford",
  network: "graph",
  initiators: "one",
  synchronous: true,
  uniform: false,
  problem: shortestPaths(),
  about: {
    summary: "After k rounds, each process knows its shortest path of up to k edges",
    bound: { formula: "2En", atMost: ({ n, edges }) => 2 * edges * n },
  },
  state: ({ initiator }) => ({ distance: initiator ? 0 : Infinity, parent: null }),
  show: ({ distance, parent }) => ({
    label: distance < Infinity ? distance : "∞",
    branches: parent === null ? [] : [parent],
  }),
  start(self) {
    self.setAlarm("tell", 0);
    self.setAlarm("decide", self.n);
  },
  receive(self, message, port) {
    if (self.weight(port) < 0)
      throw new RangeError(
        "an edge has a negative weight, so there are no shortest paths: crossing it back and forth always gives a shorter one",
      );
    const distance = message.distance + self.weight(port);
    if (distance >= self.state.distance) return;
    if (self.state.distance === Infinity) self.setAlarm("decide", Math.max(0, self.n - self.now));
    self.state = { distance, parent: port };
    // A round's alarms come after its messages.
    self.setAlarm("tell", 0);
  },
  alarm(self, name) {
    if (name === "tell") return self.broadcast({ type: "distance", distance: self.state.distance });
    self.decide(self.state);
    self.halt();
  },
});
