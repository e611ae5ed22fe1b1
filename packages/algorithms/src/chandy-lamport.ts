import { defineAlgorithm, type Knowledge, type Self } from "ringleader/core";
import { type Account, type Banking, bankSnapshot, canPay, openAccount, withdraw } from "./bank.js";
import { allPorts, byPort } from "./ports.js";

// Chandy and Lamport, "Distributed Snapshots: Determining Global States of Distributed Systems" (1985).

type Message = { type: "transfer"; amount: number } | { type: "marker" };

/** `listening` says, once the process has recorded its state, on which ports the marker has yet to come. */
type State = Account & { listening: boolean[] | null };

export const chandyLamport = defineAlgorithm({
  name: "chandy-lamport",
  types: {} as { message: Message },
  network: "graph",
  initiators: "one",
  params: { transfers: 1 },
  problem: bankSnapshot,
  about: {
    summary: "A marker on each channel divides what came before the snapshot from what came after",
    needsFifo: true,
    bound: { formula: "2E + transfers", atMost: ({ n, edges, params }) => 2 * edges + n * params.transfers },
  },
  state: (self: Knowledge<Banking>): State => ({ ...openAccount(self), listening: null }),
  show: ({ balance, listening }) => ({ role: listening ? "recorded" : undefined, label: balance }),
  actions: {
    pay: {
      when: canPay,
      do: (self) => self.send(self.choose(allPorts(self)), { type: "transfer", amount: withdraw(self.state) }),
    },
    record: { when: ({ initiator, state }) => initiator && !state.listening, do: record },
  },
  receive(self, message, port) {
    const { state } = self;
    if (message.type === "marker") {
      (state.listening ?? record(self))[port] = false;
      return;
    }
    state.balance += message.amount;
    if (state.listening?.[port]) self.claim({ snapshot: "channel", port, messages: [message] });
  },
});

function record(self: Self<Message, State, unknown, Banking>): boolean[] {
  self.claim({ snapshot: "state", balance: self.state.balance });
  self.broadcast({ type: "marker" });
  self.state.listening = byPort(self, true);
  return self.state.listening;
}
