// The variable-speeds election as textbooks tell it: hold the id j for 2^j rounds before passing it on, and discard any
// greater ids that you are holding. It has a gap: find it, and mend it.
//
//   ringleader check examples/as-printed/variable-speeds.ts
import { defineAlgorithm, election } from "ringleader";

type Message = { type: "token"; id: number };

/** Each id that is held has an alarm of its own name. */
type State = { held: Set<number> };

export default defineAlgorithm<Message, State>({
  name: "variable-speeds-as-printed",
  network: "ring",
  initiators: "all",
  synchronous: true,
  smallestId: 0,
  // Nobody announces the result here.
  problem: election({ winner: "min", everyoneLearns: false, everyoneHalts: false }),
  state: () => ({ held: new Set() }),
  start(self) {
    self.send(self.next, { type: "token", id: self.id });
  },
  receive(self, { id }) {
    if (id === self.id) {
      self.decide({ leader: id });
      self.halt();
      return;
    }
    const { held } = self.state;
    for (const other of held) if (other > id && held.delete(other)) self.cancelAlarm(String(other));
    held.add(id);
    // The link takes the last of the rounds.
    self.setAlarm(String(id), 2 ** id - 1);
  },
  alarm(self, name) {
    self.state.held.delete(Number(name));
    self.send(self.next, { type: "token", id: Number(name) });
  },
});
