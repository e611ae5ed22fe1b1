// The register of Attiya, Bar-Noy and Dolev, whose readers skip the write-back. With --param bug=none it is right.
import { defineAlgorithm, monitor } from "ringleader";

type Message =
  | { type: "query"; request: number }
  | { type: "store"; request: number; version: number }
  | { type: "answer"; request: number; version: number };
type Claim = { begins: true } | { ends: number };

export default defineAlgorithm({
  name: "abd",
  network: "complete",
  initiators: "all",
  roles: { writer: 1, reader: 2, replica: 3 },
  params: { bug: "no-write-back" },
  types: {} as { message: Message; claim: Claim },
  state: () => ({ version: 0, request: 0, answers: 0 }),
  problem: { name: "atomic register", properties: [] },
  properties: [
    monitor("no read goes back in time", { newest: 0, floors: {} as Record<number, number> }, (seen, claim, { id }) => {
      if ("begins" in claim) return { ...seen, floors: { ...seen.floors, [id]: seen.newest } };
      if (claim.ends < seen.floors[id]) return `${id} read version ${claim.ends} after ${seen.floors[id]} was returned`;
      return { ...seen, newest: Math.max(seen.newest, claim.ends) };
    }),
  ],
  start(self) {
    if (self.role === "replica") return;
    self.claim({ begins: true });
    if (self.role === "writer") Object.assign(self.state, { version: 1, request: 1 });
    const { version, request } = self.state;
    for (const port of self.portsOf("replica"))
      self.send(port, request === 1 ? { type: "store", request, version } : { type: "query", request });
  },
  receive(self, message, port) {
    const { state } = self;
    if (self.role === "replica") {
      if (message.type === "store") state.version = Math.max(state.version, message.version);
      return self.send(port, { type: "answer", request: message.request, version: state.version });
    }
    if (message.type !== "answer" || message.request !== state.request) return;
    const replicas = self.portsOf("replica");
    if (state.request === 0) state.version = Math.max(state.version, message.version);
    if (2 * ++state.answers <= replicas.length) return;
    state.answers = 0;
    if (++state.request === 1 && self.params.bug === "none")
      for (const to of replicas) self.send(to, { type: "store", request: 1, version: state.version });
    else {
      self.claim({ ends: state.version });
      self.halt();
    }
  },
});
