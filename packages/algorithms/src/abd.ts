import { type Declared, defineAlgorithm, linearizableRegister, type Self } from "ringleader/core";
import { makesMajority } from "./quorum.js";
import { FIRST_STAMP, isBefore, type Stamp } from "./stamp.js";

// Attiya, Bar-Noy and Dolev, "Sharing Memory Robustly in Message-Passing Systems" (1995), for many writers. Each client
// chooses, for each of its operations, whether to read or to write.

type Version = { tag: Stamp; value: string | null };
type Message =
  | { type: "query"; operation: number }
  | { type: "reply"; operation: number; version: Version }
  | { type: "update"; operation: number; version: Version }
  | { type: "ack"; operation: number };

interface State {
  /** A replica's copy, or the latest that a client has heard of. */
  version: Version;
  /** A client's: how many operations it has begun, what the present one writes, and which answer it waits for. */
  operation: number;
  writes: string | null;
  awaits: "reply" | "ack" | null;
  answered: number[];
}

export const abd = defineAlgorithm({
  name: "abd",
  types: {} as { message: Message },
  network: "complete",
  initiators: "all",
  roles: { client: 2, replica: 3 },
  params: { operations: 1 },
  // A client that forgot its last tag could give the same one to another value.
  durable: ["version", "operation"],
  problem: linearizableRegister({ progress: "without faults" }),
  about: {
    summary: "Each operation asks a majority for the latest value, and then writes to a majority",
    bound: {
      formula: "4 × replicas an operation",
      atMost: ({ roles, params }) => 4 * roles.replica * roles.client * params.operations,
    },
  },
  state: (): State => {
    return { version: { tag: FIRST_STAMP, value: null }, operation: 0, writes: null, awaits: null, answered: [] };
  },
  start: beginNext,
  receive(self, message, port) {
    const { state } = self;
    const { type, operation } = message;
    const isAnswer = type === "reply" || type === "ack";
    if (isAnswer && (type !== state.awaits || operation !== state.operation)) return;
    if ("version" in message && isBefore(state.version.tag, message.version.tag)) state.version = message.version;
    if (type === "query") return self.send(port, { type: "reply", operation, version: state.version });
    if (type === "update") return self.send(port, { type: "ack", operation });
    if (!makesMajority(state.answered, port, self.portsOf("replica").length)) return;
    if (type === "ack") {
      self.claim({ register: "return", value: state.version.value });
      return beginNext(self);
    }
    if (state.writes) state.version = { tag: [state.version.tag[0] + 1, self.id], value: state.writes };
    // A read writes back what it will return, so that no later read returns anything older.
    ask(self, { type: "update", operation, version: state.version }, "ack");
  },
});

type Process = Self<Message, State, unknown, Declared<unknown, { operations: number }, "client" | "replica">>;

function beginNext(self: Process): void {
  const { state } = self;
  Object.assign(state, { writes: null, awaits: null, answered: [] });
  if (self.role !== "client" || state.operation >= self.params.operations) return;
  state.operation++;
  state.writes = self.choose(["read", "write"]) === "write" ? `${self.id}.${state.operation}` : null;
  self.claim(state.writes ? { register: "write", value: state.writes } : { register: "read" });
  ask(self, { type: "query", operation: state.operation }, "reply");
}

function ask(self: Process, message: Message, answer: State["awaits"]): void {
  self.state.awaits = answer;
  self.state.answered = [];
  for (const port of self.portsOf("replica")) self.send(port, message);
}
