import { defineAlgorithm, election, type Self } from "ringleader/core";

/** `phase` is there to be counted and shown. No process looks at it, which is why the channels must be FIFO. */
type Message = { type: "one" | "two"; id: number; phase: number } | { type: "smal"; id: number };

type State = {
  active: boolean;
  /** The id that this process stands for. */
  current: number;
  /** The id that its nearest active predecessor stands for. */
  predecessor: number;
  /** The `receive` at which the pseudocode is waiting. A passive process takes `smal` in place of `two`. */
  awaits: Message["type"];
  phase: number;
};

type Process = Self<Message, State>;

export const peterson = defineAlgorithm<Message, State>({
  name: "peterson",
  network: "ring",
  initiators: "any",
  problem: election({ winner: "min", announcement: ["smal"] }),
  about: {
    summary: "Peterson and Dolev-Klawe-Rodeh: only local minima survive a phase",
    needsFifo: true,
    bound: { formula: "n(2⌊lg k⌋+1)", atMost: ({ n, initiators }) => n * (2 * Math.floor(Math.log2(initiators)) + 1) },
  },
  state: (self) => ({ active: self.initiator, current: self.id, predecessor: self.id, awaits: "one", phase: 0 }),
  show: ({ active }) => ({ role: active ? "active" : "passive" }),
  phaseOf: (message) => (message.type === "smal" ? undefined : message.phase),
  start: beginPhase,
  receive(self, message) {
    const { active, awaits } = self.state;
    const awaited = message.type === awaits || (!active && awaits === "two" && message.type === "smal");
    if (!awaited) return self.postpone();
    if (active) doActive(self, message);
    else doPassive(self, message);
    if (message.type === "smal") {
      self.decide({ leader: message.id });
      self.halt();
    }
  },
});

function beginPhase(self: Process): void {
  const { state } = self;
  self.enterPhase(++state.phase);
  self.send(self.next, { type: "one", id: state.current, phase: state.phase });
}

function doActive(self: Process, { type, id }: Message): void {
  const { state } = self;
  if (type === "one" && id === state.current) {
    self.send(self.next, { type: "smal", id });
    state.awaits = "smal";
  } else if (type === "one") {
    state.predecessor = id;
    self.send(self.next, { type: "two", id, phase: state.phase });
    state.awaits = "two";
  } else if (type === "two") {
    state.awaits = "one";
    state.active = state.predecessor < state.current && state.predecessor < id;
    if (!state.active) return;
    state.current = state.predecessor;
    beginPhase(self);
  }
}

function doPassive(self: Process, message: Message): void {
  self.send(self.next, message);
  self.state.awaits = message.type === "one" ? "two" : "one";
}
