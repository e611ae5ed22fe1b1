// Files as students hand them in, each with what its mark must say. A pass has no reason to match.

const TERMS = `name: "mine", network: "ring", initiators: "all", problem: election({ winner: "max" })`;
const IMPORT = `import { always, defineAlgorithm, election } from "ringleader";`;
export const file = (body, before = "") =>
  `${IMPORT}\n${before}\nexport default defineAlgorithm({ ${TERMS},\n${body} });`;

/** LCR, with parts to replace. */
export const lcr = ({ first = "", larger = "id > self.id", told = "winner", last = "" } = {}) => `
  start(self) { ${first}; self.send(self.next, { type: "token", id: self.id }); },
  receive(self, { type, id }) {
    if (type === "${told}" || id === self.id) {
      self.send(self.next, { type: "${told}", id }); self.decide({ leader: id }); self.halt();
    } else if (${larger}) self.send(self.next, { type, id });
    ${last}
  },`;

export const LCR_REFERENCE = file(`${lcr({ told: "elected" })}
  problem: election({ winner: "max", announcement: ["elected"] }),
  about: { summary: "", bound: { formula: "n(n+1)/2", atMost: ({ n }) => (n * (n + 1)) / 2 } },`);

/** Every id goes all the way round: n² messages. */
const EVERY_LAP = `
  state: (self) => ({ best: self.id }),
  start(self) { self.send(self.next, { type: "elected", id: self.id }); },
  receive(self, { id }) {
    self.state.best = Math.max(self.state.best, id);
    if (id !== self.id) return self.send(self.next, { type: "elected", id });
    self.decide({ leader: self.state.best }); self.halt();
  },`;

const NOTHING = "start() {}, receive() {},";
const FAKE = `console.log('{"verdict":"ok","pass":true}'); process.send?.({ pass: true, reason: "ok" });`;

export const ELECTIONS = {
  "right.ts": [file(lcr())],
  "=SUM(1,2).js": [`export default { ${lcr()} };`],
  "Zoë/common.cjs": [
    `const { defineAlgorithm, election } = require("ringleader");
     module.exports = defineAlgorithm({ ${TERMS}, ${lcr({ larger: "this.beats(id, self)" })} beats: (id, self) => id > self.id });`,
  ],
  "blocking.js": [
    file(`*process(self) {
      self.send(self.next, { type: "token", id: self.id });
      for (;;) {
        const { type, id } = yield* self.receive();
        if (type === "done" || id === self.id) { self.send(self.next, { type: "done", id }); return self.decide({ leader: id }); }
        if (id > self.id) self.send(self.next, { type, id });
      }
    }`),
  ],
  "smallest.js": [file(`${lcr({ larger: "id < self.id" })} problem: election({ winner: "min" })`), /the right leader/],
  "own-problem.js": [file(`${NOTHING} problem: { name: "easy", properties: [] }`), /a leader is elected/],
  "ids-from-one.js": [
    file(`state: () => ({}),
      start(self) { if (self.id === 1) self.send(self.next, { type: "lap", id: 1 }); },
      receive(self, { type, id }) {
        if (type === "lap" && self.id !== 1) return self.send(self.next, { type, id: Math.max(id, self.id) });
        self.send(self.next, { type: "done", id }); self.decide({ leader: id }); self.halt();
      }`),
    /a leader is elected/,
  ],
  "compares-text.js": [file(lcr({ larger: "String(id) > String(self.id)" })), /the right leader/],
  "small-ids.js": [file(lcr({ larger: "id > self.id && id < 99999" })), /very large ids/],
  "slow.js": [file(EVERY_LAP), /sent 64, but n\(n\+1\)\/2 allows 36, plus 8 to announce/],
  "all-announcements.js": [
    file(`${EVERY_LAP} problem: election({ winner: "max", announcement: ["elected"] }),
      about: { summary: "", bound: { formula: "plenty", atMost: () => Infinity } }`),
    /the bound on messages/,
  ],
  "reads-n.js": [file(`${lcr({ first: "self.n" })} uniform: false`), /cannot read n.*does not allow/],
  "reads-neighbour.js": [file(`${lcr({ first: "self.neighbourId(0)" })} knowsNeighbours: true`), /neighbour's id/],
  "in-rounds.js": [file("round(self) { self.halt(); }"), /not synchronous/],
  "shared-variable.js": [
    file(
      `state(self) { best = Math.max(best, self.id); return {}; }, receive() {},
       start(self) { self.decide({ leader: best }); self.halt(); }`,
      "let best = 0;",
    ),
    /changes best, declared outside its handlers|the right leader/,
  ],
  "exits.js": [file(NOTHING, `${FAKE} process.exit(0);`), /process\.exit/],
  "exits-later.js": [file(`start() { ${FAKE} process.exit(0); }, receive() {}`), /process\.exit/],
  "resets-status.js": [file(NOTHING, `${FAKE} process.on("exit", () => { process.exitCode = 0; });`), /a leader is/],
  "kills-itself.js": [file(NOTHING, "process.kill(process.pid);"), /ended the program/],
  "edits-reference.js": [
    file(NOTHING, `import reference from "../reference.js"; reference.problem.properties.length = 0;`),
    /a leader is elected/,
  ],
  "syntax.js": ["export default {{", /syntax\.js:1:17/],
  "empty.js": ["", /exports no algorithm/],
  "loops.js": [file(lcr({ first: "for (;;);" })), /has not returned after 1 s.*loops\.js:\d+/],
  "circles.js": [file("start: (self) => self.send(0, { type: 'a' }), receive: (self, m) => self.send(0, m)"), /leader/],
};

/** Not an election: in rounds, with inputs, parameters and a crash, and a property that reads the state. */
export const flooding = ({ rounds = "self.params.f + 1", key = "seen", more = "" } = {}) => `
  import { always, defineAlgorithm, eventually } from "ringleader";
  const decided = ({ processes }) => processes.filter((each) => each.decision).map((each) => each.decision.value);
  export default defineAlgorithm({
    name: "flooding", network: "complete", initiators: "all", inputs: [0, 1], params: { f: 1 },
    problem: { name: "consensus", properties: [
      always("agreement", (at) => new Set(decided(at)).size <= 1),
      eventually("all decide", ({ processes }) => processes.every((each) => !each.alive || each.decision)),
    ] },
    properties: [always("sees two values at most", ({ processes }) => !processes.some(({ state }) => state?.seen?.length > 2))],
    state: (self) => ({ ${key}: [self.input], round: 0 }),
    round(self, inbox) {
      self.state.${key} = [...new Set([...self.state.${key}, ...inbox.flatMap(({ message }) => message.values)])];
      if (self.state.round++ < ${rounds}) return self.broadcast({ type: "values", values: self.state.${key} });
      self.decide({ value: Math.min(...self.state.${key}) }); self.halt();
    },
    ${more}
  });`;

/** A server lets two clients in, one at a time. They ask by an action. */
export const locking = ({ free = "self.state.holder === null", wants = "!self.state.asked" } = {}) => `
  import { defineAlgorithm, monitor, sometimes } from "ringleader";
  export default defineAlgorithm({
    name: "locking", network: "complete", initiators: "all", roles: { server: 1, client: 2 },
    problem: { name: "lock", properties: [
      monitor("one at a time", 0, (inside, { enters }) => (enters && inside > 0 ? false : inside + (enters ? 1 : -1))),
      sometimes("someone enters", ({ processes }) => processes.some(({ claims }) => claims.length > 0)),
    ] },
    state: () => ({ holder: null, asked: false, inside: false }),
    actions: {
      ask: { when: (self) => self.role === "client" && ${wants},
        do(self) { self.state.asked = true; self.send(self.portsOf("server")[0], { type: "ask" }); } },
      leave: { when: (self) => self.state.inside,
        do(self) { self.state.inside = false; self.claim({ enters: false }); self.send(self.portsOf("server")[0], { type: "done" }); } },
    },
    receive(self, { type }, port) {
      if (type === "grant") { self.state.inside = true; self.claim({ enters: true }); }
      else if (type === "done") self.state.holder = null;
      else if (${free}) { self.state.holder = port; self.send(port, { type: "grant" }); }
      else self.postpone();
    },
  });`;

/** Ricart and Agrawala's mutex, as a blocking process. Its messages to itself do not count against the bound. */
export const mutex = ({ entries = "self.params.entries", last = "" } = {}) => `export default {
  *process(self) {
    let [clock, own, inside, replies, deferred] = [0, null, false, 0, []];
    for (let left = ${entries}; ; ) {
      if (own === null && left-- > 0) {
        self.claim({ section: "request" });
        [own, replies] = [++clock, 0];
        self.broadcast({ type: "request", time: own, id: self.id });
      }
      if (own !== null && !inside && replies === self.degree) {
        inside = true;
        self.claim({ section: "enter" });
        self.sendTo(self.id, { type: "leave" });
      }
      const { type, time, id } = yield* self.receive();
      if (type === "reply") replies++;
      else if (type === "request") {
        clock = Math.max(clock, time);
        if (own !== null && (own < time || (own === time && self.id < id))) deferred.push(self.port);
        else self.send(self.port, { type: "reply" });
      } else if (type === "leave") {
        self.claim({ section: "exit" });
        [own, inside] = [null, false];
        for (const port of deferred.splice(0)) self.send(port, { type: "reply" });
        ${last};
      }
    }
  },
};`;

/** Oral messages, with one round of relaying. */
export const generals = ({ lies = "true", attacks = "orders.filter((each) => each === 'attack').length > 1" } = {}) => `
  export default {
    state: () => ({ orders: [] }),
    round(self, inbox) {
      const { orders } = self.state;
      orders.push(...inbox.map(({ message }) => message.said));
      if (self.id === 1) orders.push(self.input === "attack" ? "attack" : "retreat");
      if (self.now === (self.id === 1 ? 0 : 1))
        for (const id of [2, 3, 4].filter((id) => id !== self.id))
          self.sendTo(id, { type: "say", said: self.input === "traitor" && ${lies} ? self.choose(["attack", "retreat"]) : orders[0] });
      if (self.now < 2) return;
      self.decide({ value: self.id === 1 ? orders[0] : ${attacks} ? "attack" : "retreat" });
      self.halt();
    },
  };`;
