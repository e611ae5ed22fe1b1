import { type Declared, defineAlgorithm, mutualExclusion, type Self } from "ringleader/core";
import { byPort } from "./ports.js";
import { isBefore, type Stamp } from "./stamp.js";

// Lamport, "Time, Clocks, and the Ordering of Events in a Distributed System" (1978). Only requests move the clock, so
// the later message that a process needs from each other one is the acknowledgement.

type Message = { type: "request"; time: number; id: number } | { type: "ack" } | { type: "release" };

/** `queue` has the others' requests, by port. */
type State = { clock: number; queue: (Stamp | null)[]; own: Stamp | null; acks: number; inside: boolean; left: number };

export const lamportMutex = defineAlgorithm({
  name: "lamport-mutex",
  types: {} as { message: Message },
  network: "complete",
  initiators: "all",
  params: { entries: 1 },
  problem: mutualExclusion(),
  about: {
    summary: "Everyone keeps a queue of the requests, in the order of their timestamps",
    needsFifo: true,
    bound: { formula: "3(n-1) an entry", atMost: ({ n, params }) => 3 * (n - 1) * n * params.entries },
  },
  state: (self): State => {
    return { clock: 0, queue: byPort(self, null), own: null, acks: 0, inside: false, left: self.params.entries };
  },
  actions: {
    request: {
      when: ({ state }) => !state.own && state.left > 0,
      do(self) {
        const { state } = self;
        self.claim({ section: "request" });
        state.own = [++state.clock, self.id];
        self.broadcast({ type: "request", time: state.clock, id: self.id });
        enterIfFirst(self);
      },
    },
    exit: {
      when: ({ state }) => state.inside,
      do(self) {
        self.claim({ section: "exit" });
        self.state = { ...self.state, own: null, acks: 0, inside: false, left: self.state.left - 1 };
        self.broadcast({ type: "release" });
      },
    },
  },
  receive(self, message, port) {
    const { state } = self;
    if (message.type === "request") {
      state.clock = Math.max(state.clock, message.time);
      state.queue[port] = [message.time, message.id];
      self.send(port, { type: "ack" });
    } else if (message.type === "ack") state.acks++;
    else state.queue[port] = null;
    enterIfFirst(self);
  },
});

function enterIfFirst(self: Self<Message, State, unknown, Declared>): void {
  const { own, acks, inside, queue } = self.state;
  if (!own || inside || acks < self.degree || queue.some((other) => other && isBefore(other, own))) return;
  self.state.inside = true;
  self.claim({ section: "enter" });
}
