import { defineAlgorithm, eventually, type Finding, type Outcome, type Self, selfStabilisation } from "ringleader/core";

// The K-state machines of Dijkstra, "Self-stabilizing Systems in Spite of Distributed Control" (1974), with K = n + 1.
// In place of being read, a process tells the next one of each value that it takes. The initiator is the bottom machine.

type Message = { type: "value"; value: number };

/** As it wakes, a process takes any value at all. */
type State = { value: number; awake: boolean };

export const dijkstraRing = defineAlgorithm<Message, State>({
  name: "dijkstra-ring",
  network: "ring",
  initiators: "one",
  uniform: false,
  // The n first values, and at most n+1 from the bottom machine, each go at most once round the ring.
  problem: selfStabilisation({ legitimate: hasOnePrivilege, horizon: 1000, steps: (n) => 2 * n * (n + 2) }),
  properties: [eventually("the privilege keeps moving", isOnItsWay)],
  about: {
    summary: "From any state, the ring comes to have exactly one privilege, which goes round for ever",
    needsFifo: true,
    bound: { formula: "O(n²) to stabilise" },
  },
  state: () => ({ value: 0, awake: false }),
  show: ({ value }) => ({ label: value, colour: value }),
  start: wake,
  receive(self, { value }) {
    if (!self.state.awake) wake(self);
    if (self.initiator && value === self.state.value) take(self, (value + 1) % (self.n + 1));
    else if (!self.initiator && value !== self.state.value) take(self, value);
  },
});

function wake(self: Self<Message, State>): void {
  self.state.awake = true;
  take(self, self.choose(Array.from({ length: self.n + 1 }, (_, value) => value)));
}

function take(self: Self<Message, State>, value: number): void {
  self.state.value = value;
  self.send(self.next, { type: "value", value });
}

/** The bottom machine is privileged when it equals the one before it, and any other when it differs. */
function privilegedIn({ processes }: Outcome<State>): number[] {
  return processes
    .filter(({ initiator, state }, at) => (state.value === processes.at(at - 1)?.state.value) === initiator)
    .map(({ id }) => id);
}

function hasOnePrivilege(outcome: Outcome<State>): Finding {
  const { length } = privilegedIn(outcome);
  return length === 1 || `${length} processes are privileged`;
}

function isOnItsWay(outcome: Outcome<State>): Finding {
  const privileged = new Set(privilegedIn(outcome));
  return outcome.inFlight.some(({ to }) => privileged.has(to)) || "no message is on its way to a privileged process";
}
