import { type Declared, defineAlgorithm, mutualExclusion, type Self } from "ringleader/core";
import { byPort } from "./ports.js";
import { isBefore, type Stamp } from "./stamp.js";

// Ricart and Agrawala, "An Optimal Algorithm for Mutual Exclusion in Computer Networks" (1981).

type Message = { type: "request"; time: number; id: number } | { type: "reply" };

/** `deferred` says on which ports a reply is owed. */
type State = { clock: number; own: Stamp | null; replies: number; deferred: boolean[]; left: number };

export const ricartAgrawala = defineAlgorithm({
  name: "ricart-agrawala",
  types: {} as { message: Message },
  network: "complete",
  initiators: "all",
  params: { entries: 1 },
  problem: mutualExclusion(),
  about: {
    summary: "A process enters once all have replied, and holds back its replies to later requests",
    bound: { formula: "2(n-1) an entry", atMost: ({ n, params }) => 2 * (n - 1) * n * params.entries },
  },
  state: (self): State => ({
    clock: 0,
    own: null,
    replies: 0,
    deferred: byPort(self, false),
    left: self.params.entries,
  }),
  actions: {
    request: {
      when: ({ state }) => !state.own && state.left > 0,
      do(self) {
        const { state } = self;
        self.claim({ section: "request" });
        state.own = [++state.clock, self.id];
        self.broadcast({ type: "request", time: state.clock, id: self.id });
        enterIfAllReplied(self);
      },
    },
    exit: {
      when: ({ state, degree }) => state.own !== null && state.replies === degree,
      do(self) {
        const { clock, deferred, left } = self.state;
        self.claim({ section: "exit" });
        self.state = { clock, own: null, replies: 0, deferred: byPort(self, false), left: left - 1 };
        for (const [port, isOwed] of deferred.entries()) if (isOwed) self.send(port, { type: "reply" });
      },
    },
  },
  receive(self, message, port) {
    const { state } = self;
    if (message.type === "reply") {
      state.replies++;
      return enterIfAllReplied(self);
    }
    state.clock = Math.max(state.clock, message.time);
    if (state.own && isBefore(state.own, [message.time, message.id])) state.deferred[port] = true;
    else self.send(port, { type: "reply" });
  },
});

function enterIfAllReplied(self: Self<Message, State, unknown, Declared>): void {
  if (self.state.own && self.state.replies === self.degree) self.claim({ section: "enter" });
}
