// Ricart and Agrawala's mutex on FIFO links, in which each process enters once. The twin of mutex.pml.
import { always, defineAlgorithm } from "ringleader";

type Message = { type: "request"; time: number } | { type: "ok" };

export default defineAlgorithm({
  name: "mutex",
  network: "complete",
  initiators: "all",
  knowsNeighbours: true,
  types: {} as { message: Message },
  state: () => ({ mode: "idle", clock: 0, time: 0, oks: 0, deferred: 0 }),
  problem: { name: "mutual exclusion", properties: [] },
  properties: [
    always(
      "at most one is inside",
      ({ processes }) => processes.filter(({ state }) => state.mode === "inside").length <= 1,
    ),
  ],
  actions: {
    request: {
      when: ({ state }) => state.mode === "idle",
      do(self) {
        const { state } = self;
        state.mode = "waiting";
        state.time = state.clock + 1;
        state.clock = 0;
        self.broadcast({ type: "request", time: state.time });
      },
    },
    leave: {
      when: ({ state }) => state.mode === "inside",
      do(self) {
        for (let port = 0; port < self.degree; port++)
          if (self.state.deferred & (1 << port)) self.send(port, { type: "ok" });
        self.state = { mode: "done", clock: 0, time: 0, oks: 0, deferred: 0 };
      },
    },
  },
  start() {},
  receive(self, message, port) {
    const { state } = self;
    if (message.type === "ok") {
      if (++state.oks === self.degree) state.mode = "inside";
      return;
    }
    if (state.mode === "idle") state.clock = Math.max(state.clock, message.time);
    const isFirst = (state.time - message.time || self.id - self.neighbourId(port)) < 0;
    if (state.mode === "inside" || (state.mode === "waiting" && isFirst)) state.deferred |= 1 << port;
    else self.send(port, { type: "ok" });
  },
});
