// Itai and Rodeh's synchronous election. A phase is two laps of n rounds: in the first, each process learns whether
// its random value is unique; in the second, the largest unique value wins. If none is, the second lap is silent.
import { defineAlgorithm, election, type Self } from "ringleader/core";

type Message = { type: "draw"; value: number; hops: number } | { type: "bid"; value: number } | { type: "elected" };

type State = { phase: number; value: number; unique: boolean };

type Process = Self<Message, State>;

export const itaiRodeh = defineAlgorithm<Message, State>({
  name: "itai-rodeh",
  network: "ring",
  initiators: "all",
  synchronous: true,
  anonymous: true,
  uniform: false,
  problem: election({ winner: "any", announcement: ["elected"] }),
  about: {
    summary: "Anonymous processes draw values until one is unique",
    bound: { formula: "2n² a phase" },
  },
  state: () => ({ phase: 0, value: 0, unique: false }),
  start: draw,
  alarm: draw,
  receive(self, message) {
    const { state } = self;
    if (message.type === "elected") finish(self, false);
    else if (message.type === "bid") {
      self.cancelAlarm("silence");
      if (message.value === state.value) finish(self, true);
      else if (message.value > state.value || !state.unique) self.send(self.next, message);
    } else if (message.hops === self.n) {
      state.unique = true;
      self.send(self.next, { type: "bid", value: state.value });
    } else if (message.value !== state.value) {
      self.send(self.next, { type: "draw", value: message.value, hops: message.hops + 1 });
    }
  },
});

function draw(self: Process): void {
  const { state } = self;
  self.enterPhase(++state.phase);
  state.value = 1 + Math.floor(self.random() * Math.max(2, self.n - 1));
  self.send(self.next, { type: "draw", value: state.value, hops: 1 });
  self.setAlarm("silence", 2 * self.n);
}

function finish(self: Process, elected: boolean): void {
  self.send(self.next, { type: "elected" });
  self.decide({ elected });
  self.halt();
}
