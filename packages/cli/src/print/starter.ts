const TYPES = `
// Messages and states are plain data. A message needs a \`type\`.
type Message = { type: "token"; id: number } | { type: "elected"; id: number };
type State = { largest: number };
`;

/** The source that `ringleader new` writes, in TypeScript if `typed`. */
export function starter(name: string, typed: boolean): string {
  return `// An election on a ring. Every process sends its id round, and only the largest gets home.
import { defineAlgorithm, election } from "ringleader";
${typed ? TYPES : ""}
export default defineAlgorithm${typed ? "<Message, State>" : ""}({
  name: ${JSON.stringify(name)},
  // Or "graph", for any network, or "complete". There the ports are 0 to self.degree - 1.
  network: "ring",
  // With "any", only some processes may start, and the others sleep until a message comes.
  initiators: "all",
  // Every run is judged by this: one leader, with the largest id, whom everyone knows before halting.
  problem: election({ winner: "max", announcement: ["elected"] }),

  // Keep all that a process remembers here, as self.state: variables outside it cannot be replayed.
  state: (self) => ({ largest: self.id }),

  // Runs on each initiator, before it receives anything.
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },

  // Runs for each message, one at a time, and is never async. A third argument is the port that it came by.
  // For chance use self.random(), and for timeouts self.setAlarm(name, ms) with an alarm(self, name) handler.
  receive(self, message) {
    if (message.type === "elected" || message.id === self.id) {
      self.send(self.next, { type: "elected", id: message.id });
      // A decision cannot be taken back. After halting, a process handles nothing more.
      self.decide({ leader: message.id });
      self.halt();
    } else if (message.id > self.state.largest) {
      // Make this happen for every token, and \`ringleader check\` shows the shortest run that goes wrong.
      self.state.largest = message.id;
      self.send(self.next, message);
    }
  },
});
`;
}
