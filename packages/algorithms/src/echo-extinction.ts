import { defineAlgorithm, election, type Self } from "ringleader/core";
import { announceToAll, type Elected } from "./announce.js";

// Extinction applied to the echo algorithm: section 7.3.1 of Tel, "Introduction to Distributed Algorithms".

type Message = { type: "wave"; id: number } | Elected;

/** The largest wave so far, the port that it came by unless it began here, and how many ports it has been heard on. */
type State = { wave: number | null; parent: number | undefined; heard: number };

export const echoExtinction = defineAlgorithm<Message, State>({
  name: "echo-extinction",
  network: "graph",
  initiators: "any",
  problem: election({ winner: "max", announcement: ["elected"] }),
  about: {
    summary: "Each initiator starts an echo wave, and only the largest comes back",
    bound: { formula: "2Ek", atMost: ({ edges, initiators }) => 2 * edges * initiators },
  },
  state: () => ({ wave: null, parent: undefined, heard: 0 }),
  show: ({ wave, parent }) => ({
    role: parent === undefined ? "candidate" : "passive",
    branches: parent === undefined ? [] : [parent],
    fragment: wave ?? undefined,
  }),
  start(self) {
    join(self, self.id, undefined);
    echoIfHeardAll(self, self.id);
  },
  receive(self, { type, id }, port) {
    const { state } = self;
    if (type === "elected") return announceToAll(self, id, port);
    if (state.wave === null || id > state.wave) join(self, id, port);
    if (id !== state.wave) return;
    state.heard++;
    echoIfHeardAll(self, id);
  },
});

function join(self: Self<Message, State>, id: number, parent: number | undefined): void {
  self.state.wave = id;
  self.state.parent = parent;
  self.state.heard = 0;
  self.broadcast({ type: "wave", id }, parent);
}

function echoIfHeardAll(self: Self<Message, State>, id: number): void {
  const { heard, parent } = self.state;
  if (heard < self.degree) return;
  if (parent === undefined) announceToAll(self, id);
  else self.send(parent, { type: "wave", id });
}
