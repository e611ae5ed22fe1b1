import { defineAlgorithm, type Knowledge, type Self } from "ringleader/core";
import { type Account, type Banking, bankSnapshot, canPay, openAccount, withdraw } from "./bank.js";
import { allPorts } from "./ports.js";

// Lai and Yang, "On Distributed Snapshots" (1987), with a control message on each channel, so that a process records
// even if no red transfer reaches it.

type Message = { type: "transfer"; amount: number; red: boolean } | { type: "control" };

/** A process is white until it records its state, and red from then on. */
type State = Account & { red: boolean };

export const laiYang = defineAlgorithm({
  name: "lai-yang",
  types: {} as { message: Message },
  network: "graph",
  initiators: "one",
  params: { transfers: 1 },
  problem: bankSnapshot,
  about: {
    summary: "Each message says whether its sender had recorded, so no order is needed",
    bound: { formula: "2E + transfers", atMost: ({ n, edges, params }) => 2 * edges + n * params.transfers },
  },
  state: (self: Knowledge<Banking>): State => ({ ...openAccount(self), red: false }),
  show: ({ balance, red }) => ({ role: red ? "recorded" : undefined, label: balance }),
  actions: {
    pay: {
      when: canPay,
      do(self) {
        const { state } = self;
        self.send(self.choose(allPorts(self)), { type: "transfer", amount: withdraw(state), red: state.red });
      },
    },
    record: { when: ({ initiator, state }) => initiator && !state.red, do: record },
  },
  receive(self, message, port) {
    const { state } = self;
    if (!state.red && (message.type === "control" || message.red)) record(self);
    if (message.type === "control") return;
    state.balance += message.amount;
    if (state.red && !message.red) self.claim({ snapshot: "channel", port, messages: [message] });
  },
});

function record(self: Self<Message, State, unknown, Banking>): void {
  const { state } = self;
  self.claim({ snapshot: "state", balance: state.balance });
  state.red = true;
  self.broadcast({ type: "control" });
}
