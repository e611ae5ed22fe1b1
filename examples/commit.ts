// Two-phase commit, with roles, inputs and an action: the coordinator may give up at any time before it has decided.
//
//   ringleader run examples/commit.ts --inputs true,true,false,true
//   ringleader check examples/commit.ts --exhaustive
//   ringleader check examples/commit.ts --exhaustive --max-crashes 1
import { always, defineAlgorithm, eventually, sometimes } from "ringleader";

type Message = { type: "vote"; yes: boolean } | { type: "outcome"; commit: boolean };

export default defineAlgorithm({
  name: "commit",
  network: "complete",
  initiators: "all",
  roles: { coordinator: 1, participant: 3 },
  inputs: [true, false],
  types: {} as { message: Message; decision: { commit: boolean } },
  state: () => ({ yeses: 0 }),
  problem: { name: "atomic commit", properties: [] },
  properties: [
    always(
      "all decide alike",
      ({ processes }) => new Set(processes.flatMap(({ decision }) => decision?.commit ?? [])).size <= 1,
    ),
    always(
      "a commit needs every vote",
      ({ processes }) => processes.every(({ input }) => input) || !processes.some(({ decision }) => decision?.commit),
    ),
    eventually("the living decide", ({ processes }) => processes.every(({ alive, decision }) => !alive || !!decision)),
    sometimes("there is a decision", ({ processes }) => processes.some(({ decision }) => decision)),
  ],
  start(self) {
    for (const port of self.portsOf("coordinator")) self.send(port, { type: "vote", yes: self.input });
  },
  receive(self, message) {
    if (message.type === "outcome") self.decide({ commit: message.commit });
    else if (message.yes) self.state.yeses++;
  },
  actions: {
    commit: {
      when: (self) => self.role === "coordinator" && !self.decision && self.input && self.state.yeses === self.degree,
      do(self) {
        self.decide({ commit: true });
        self.broadcast({ type: "outcome", commit: true });
      },
    },
    abort: {
      when: (self) => self.role === "coordinator" && !self.decision,
      do(self) {
        self.decide({ commit: false });
        self.broadcast({ type: "outcome", commit: false });
      },
    },
  },
});
