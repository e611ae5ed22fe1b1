const TYPES = `
// The messages that processes send, and what each process remembers. Every message needs a \`type\`.
type Message = { type: "token"; id: number } | { type: "elected"; id: number };
type State = { largest: number };
`;

/** The source that `ringleader new` writes, in TypeScript if `typed`. */
export function starter(name: string, typed: boolean): string {
  return `// Leader election on a ring. Every process sends its id round the ring, and passes on only the largest id
// that it has seen. The process whose own id comes back is the leader, and tells the others.
import { defineAlgorithm, election } from "ringleader";
${typed ? TYPES : ""}
export default defineAlgorithm${typed ? "<Message, State>" : ""}({
  name: ${JSON.stringify(name)},
  // The kind of network: "ring", "complete", or "graph" for any shape. A process sends through its ports.
  // On a ring they are self.next and self.previous. Otherwise they are numbered from 0 to self.degree - 1.
  network: "ring",
  // Which processes start on their own: "all", "one", or "any" of them. The others sleep until a message comes.
  initiators: "all",
  // What a correct run must achieve: the largest id becomes the only leader, and everyone learns that and halts.
  // The "elected" messages only announce the result, so they are counted separately.
  problem: election({ winner: "max", announcement: ["elected"] }),

  // A process's initial state, which the handlers read and change as self.state.
  // Keep everything that a process remembers here, and never in a top-level variable.
  state: (self) => ({ largest: self.id }),

  // Runs on each initiator, before it receives anything.
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },

  // Runs once for each message that arrives, and must not be async. A third argument gives the port of arrival.
  // For random numbers, call self.random(). For a timeout, call self.setAlarm(name, ms) and add alarm(self, name).
  receive(self, message) {
    if (message.type === "elected" || message.id === self.id) {
      self.send(self.next, { type: "elected", id: message.id });
      // A decision is final. Once a process has halted, it ignores all further messages.
      self.decide({ leader: message.id });
      self.halt();
    } else if (message.id > self.state.largest) {
      // To see a counterexample, remove the condition above, so that every token is passed on, and run \`ringleader check\`.
      self.state.largest = message.id;
      self.send(self.next, message);
    }
  },
});
`;
}
