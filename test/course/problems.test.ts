// Each problem, held against solutions that are wrong, lazy, or right in another style.
import * as fc from "fast-check";
import {
  always,
  consensus,
  graph,
  linearizableRegister,
  monitor,
  replicatedLog,
  resolveSetup,
  Simulation,
  selfStabilisation,
  snapshot,
  standingElection,
  termElection,
  terminationDetection,
} from "ringleader";
import { findAlgorithm } from "ringleader/algorithms";
import { describe, expect, test } from "vitest";
import { complete, PROVED, search, simulate, solving, variant } from "./support.js";

const NON_FIFO = { channels: "non-fifo" };
const RESTART = { crashes: 1, restarts: 1 };
const ports = (self) => Array.from({ length: self.degree }, (_, port) => port);

/** A built-in whose messages are changed as they arrive. */
const misreading = (name, change) =>
  variant(name, ({ receive }) => ({ receive: (self, message, port) => receive(self, change(message, self), port) }));

describe("a planted bug is caught", () => {
  test.each([
    [
      "a snapshot that ignores colours",
      misreading("lai-yang", (message) => ({ ...message, red: false })),
      NON_FIFO,
      /consistent/,
    ],
    [
      "a snapshot that claims the first balance",
      solving("chandy-lamport", {
        initiators: "all",
        start(self) {
          if (self.degree > 0) self.send(0, { type: "transfer", amount: 5 });
          self.claim({ snapshot: "state", balance: 100 });
        },
        receive: (self, message, port) => self.claim({ snapshot: "channel", port, messages: [message] }),
      }),
      {},
      /balance of 100, .* its balance was 95/,
    ],
    [
      "a snapshot that invents a message",
      solving("chandy-lamport", {
        start(self) {
          self.claim({ snapshot: "state", balance: 100 });
          self.claim({ snapshot: "channel", port: 0, messages: [{ type: "transfer", amount: 0 }] });
        },
        receive() {},
      }),
      {},
      /as in transit from 1, but it was not/,
    ],
    [
      "a mutex that yields on a tie",
      misreading("ricart-agrawala", (message) => ({ ...message, id: 0 })),
      {},
      /both in it/,
    ],
    [
      "a mutex that defers on a tie",
      misreading("ricart-agrawala", (message) => ({ ...message, id: 9 })),
      {},
      /never entered/,
    ],
    [
      "a detector that answers every task at once",
      variant("dijkstra-scholten", ({ receive }) => ({
        receive(self, message, port) {
          if (message.type === "signal") return receive(self, message, port);
          self.state.active = true;
          self.send(port, { type: "signal" });
        },
      })),
      {},
      /announced termination, but . is still active/,
    ],
    [
      "a detector that overlooks messages",
      solving("dijkstra-scholten", {
        state: () => ({ active: false }),
        start(self) {
          self.broadcast({ type: "task" });
          self.decide({ terminated: true });
        },
        receive() {},
      }),
      {},
      /task.* is on its way/,
    ],
    [
      "paths that keep the first offer",
      misreading("bellman-ford", (message, self) =>
        self.state.distance < Infinity ? { ...message, distance: 99 } : message,
      ),
      { network: graph({ ids: [1, 2, 3], from: [0, 1, 0], to: [1, 2, 2], weights: [1, 1, 5] }) },
      /distance 5, but the path through 2 has the length 2/,
    ],
    [
      "paths that are too short",
      misreading("bellman-ford", (message) => ({ ...message, distance: 0 })),
      {},
      /not the length of the path/,
    ],
    [
      "a set that takes everyone",
      solving("luby", { round: (self) => [self.decide({ member: true }), self.halt()] }),
      {},
      /independent/,
    ],
    [
      "a set that takes nobody",
      solving("luby", { round: (self) => [self.decide({ member: false }), self.halt()] }),
      {},
      /maximal/,
    ],
    [
      "a ring with two values",
      variant("dijkstra-ring", () => ({
        receive(self, { value }) {
          const take = (taken) => {
            self.state.value = taken;
            self.send(self.next, { type: "value", value: taken });
          };
          if (!self.state.awake) take(self.choose([0, 1]));
          self.state.awake = true;
          if (self.initiator ? value === self.state.value : value !== self.state.value)
            take(self.initiator ? (value + 1) % 2 : value);
        },
      })),
      {},
      /processes are privileged/,
    ],
    [
      "consensus on a constant",
      solving("floodset", { round: (self) => [self.decide({ value: 0 }), self.halt()] }),
      {},
      /validity/,
    ],
    [
      "consensus on one's own input",
      solving("floodset", { round: (self) => [self.decide({ value: self.input }), self.halt()] }),
      {},
      /agreement/,
    ],
    [
      "Paxos that ignores what was accepted",
      misreading("paxos", (message) => ({ ...message, accepted: null })),
      {},
      /agreement/,
    ],
    [
      "Paxos that forgets",
      variant("paxos", () => ({ durable: ["ballot"] })),
      { roles: { acceptor: 1 }, budget: RESTART },
      /agreement/,
    ],
    [
      "generals who always retreat",
      solving("oral-messages", { round: (self) => [self.decide({ value: "retreat" }), self.halt()] }),
      {},
      /validity/,
    ],
    [
      "a commit that ignores votes",
      misreading("two-phase-commit", (message) => ({ ...message, yes: true })),
      {},
      /agreement|every vote/,
    ],
    [
      "a commit that always aborts",
      solving("two-phase-commit", { start: (self) => self.decide({ commit: false }), receive() {} }),
      {},
      /nothing failed/,
    ],
    [
      "a register whose reads do not write back",
      variant("abd", ({ receive }) => ({
        knowsNeighbours: true,
        receive(self, message, port) {
          const isWriteBack = message.type === "update" && message.version.tag[1] !== self.neighbourId(port);
          if (isWriteBack) self.send(port, { type: "ack", operation: message.operation });
          else receive(self, message, port);
        },
      })),
      { roles: { client: 3 }, exhaustive: false, runs: 20_000 },
      /linearizable/,
    ],
    [
      "a log whose voters ignore logs",
      misreading("raft", (message) => ({ ...message, last: [9, 9] })),
      {},
      /entry 1 is/,
    ],
    [
      "a log whose voters forget",
      variant("raft", () => ({ durable: ["term", "log"] })),
      { params: { terms: 1 }, budget: RESTART },
      /both lead term 1/,
    ],
    [
      "a log of made-up commands",
      solving("raft", { start: (self) => self.claim({ index: 1, command: "x" }), receive() {} }),
      {},
      /nobody had submitted/,
    ],
  ])("%s", async (_, algorithm, options, why) => {
    const { verdict, problems, counterexample } = await search(algorithm, options);
    expect(problems.join()).toMatch(why);
    expect([verdict, counterexample?.verdict]).toEqual(
      verdict === "stuck" ? ["stuck", "stuck"] : ["violated", "violated"],
    );
  });
});

const NAMES =
  "chandy-lamport lamport-mutex dijkstra-scholten bellman-ford luby dijkstra-ring floodset paxos oral-messages two-phase-commit abd raft";

test.each(NAMES.split(" "))("doing nothing does not solve the problem of %s", async (name) => {
  const idle = solving(name, { state: () => ({ value: 0 }), start() {}, receive() {} });
  expect((await search(idle)).verdict).toMatch(/stuck|violated/);
});

test.each([
  ["chandy-lamport", { initiators: "all", start: (self) => self.claim({ snapshot: "state", balance: 100 }) }],
  ["dijkstra-scholten", { state: () => ({ active: false }), start: (self) => self.decide({ terminated: true }) }],
  ["abd", { start: (self) => [self.claim({ register: "read" }), self.claim({ register: "return", value: null })] }],
  ["raft", { start: (self) => [self.claim({ submit: "x" }), self.claim({ index: 1, command: "x" })] }],
  [
    "lamport-mutex",
    {
      start: (self) =>
        self.id === 1 && [
          self.claim({ section: "request" }),
          self.claim({ section: "enter" }),
          self.sendTo(1, { type: "done" }),
        ],
      receive: (self) => self.claim({ section: "exit" }),
    },
  ],
])("a solution that avoids all that is hard in %s is an empty pass", async (name, parts) => {
  const { verdict, problems } = await search(solving(name, { receive() {}, ...parts }));
  expect([verdict, problems.join()]).toEqual(["violated", expect.stringContaining("never holds")]);
});

test.each([
  ["lamport-mutex", ["request", "enter", "exit"].map((section) => ({ section })), /"exit" in a later step/],
  ["lamport-mutex", [{ section: "enter" }], /"request" } before each "enter"/],
  ["lamport-mutex", [{ section: "leave" }], /not "leave"/],
  ["chandy-lamport", [{ snapshot: "state" }], /record the state with/],
  ["chandy-lamport", [{ snapshot: "chanel" }], /not "chanel"/],
  ["raft", [{ term: 1, leader: true }], /the leader is an id/],
  ["raft", [{ leader: 1 }], /the term is a number/],
  ["abd", [{ register: "return" }], /before each "return"/],
  ["raft", [{ index: 0, command: "x" }], /first index is 1/],
])("a claim that cannot be judged is an error at its line (%s, %#)", (name, claims, why) => {
  const algorithm = solving(name, { start: (self) => claims.map((claim) => self.claim(claim)), receive() {} });
  expect(simulate(algorithm, complete(5))).toMatchObject({
    verdict: "error",
    error: { message: expect.stringMatching(why) },
  });
});

describe("a right solution in another style is proved", () => {
  const token = { type: "token" };

  test.each([
    [
      "a blocking mutex with a central server",
      solving("lamport-mutex", {
        knowsNeighbours: true,
        *process(self) {
          while (self.id === 1) {
            yield* self.receive("ask");
            self.send(self.port, { type: "grant" });
            yield* self.receive("free");
          }
          self.claim({ section: "request" });
          self.sendTo(1, { type: "ask" });
          yield* self.receive("grant");
          self.claim({ section: "enter" });
          yield* self.receive("nothing", { timeout: 1 });
          self.claim({ section: "exit" });
          self.sendTo(1, { type: "free" });
        },
      }),
      { network: complete(3) },
    ],
    [
      "a blocking snapshot of a token",
      solving("chandy-lamport", {
        network: "ring",
        initiators: "all",
        problem: snapshot({ basic: ["token"] }),
        *process(self) {
          self.send(self.next, { ...token, from: self.id });
          const isLate = self.choose([true, false]);
          if (isLate) yield* self.receive("token");
          self.claim({ snapshot: "state" });
          if (isLate) return;
          const message = yield* self.receive("token");
          self.claim({ snapshot: "channel", port: self.port, messages: [message] });
        },
      }),
      {},
    ],
    [
      "a snapshot in rounds, which records in the middle of its inbox",
      solving("chandy-lamport", {
        initiators: "all",
        synchronous: true,
        round(self, inbox) {
          if (self.now === 0) return self.broadcast({ type: "transfer", amount: self.id });
          const counted = inbox.splice(0, self.choose([0, 1]));
          const received = counted.reduce((sum, { message }) => sum + message.amount, 0);
          self.claim({ snapshot: "state", balance: 100 - self.id * self.degree + received });
          for (const { message, port } of inbox) self.claim({ snapshot: "channel", port, messages: [message] });
          self.halt();
        },
      }),
      {},
    ],
    [
      "an echo as a detector, with no word on who is active",
      solving("dijkstra-scholten", {
        problem: terminationDetection({ basic: ["wave"] }),
        *process(self) {
          if (!self.initiator) yield* self.receive("wave");
          const parent = self.initiator ? undefined : self.port;
          self.broadcast({ type: "wave" }, parent);
          for (const port of ports(self)) if (port !== parent) yield* self.receive({ port });
          if (self.initiator) self.decide({ terminated: true });
          else self.send(parent, { type: "echo" });
        },
      }),
      {},
    ],
    [
      "asynchronous shortest paths, which never decide",
      solving("bellman-ford", {
        synchronous: false,
        state: () => ({ best: Infinity }),
        start: (self) => offer(self, 0, undefined),
        receive: (self, { length }, port) => offer(self, length + self.weight(port), port),
      }),
      NON_FIFO,
    ],
    [
      "a greedy set without rounds",
      solving("luby", {
        synchronous: false,
        knowsNeighbours: true,
        *process(self) {
          let member = true;
          for (const port of ports(self))
            if (self.neighbourId(port) > self.id && (yield* self.receive({ port })).member) member = false;
          self.decide({ member });
          self.broadcast({ type: "mine", member });
        },
      }),
      {},
    ],
    [
      "a silent stabiliser, whose first states are its inputs",
      solving("dijkstra-ring", {
        initiators: "all",
        inputs: [0, 1, 2],
        problem: selfStabilisation({
          legitimate: ({ processes }) => new Set(processes.map(({ state }) => state.value)).size === 1,
        }),
        state: ({ input }) => ({ value: input }),
        start: (self) => self.send(self.next, { type: "value", ...self.state }),
        receive(self, { value }) {
          if (value <= self.state.value) return;
          self.state.value = value;
          self.send(self.next, { type: "value", value });
        },
      }),
      { upTo: 3 },
    ],
    [
      "consensus in which only the living agree",
      solving("floodset", {
        problem: consensus({ uniform: false }),
        state: ({ input }) => ({ value: input }),
        round(self, inbox) {
          if (inbox.length > 0) self.state.value = inbox[0].message.value;
          if (self.now !== self.id - 1) return;
          self.decide(self.state);
          self.broadcast({ type: "mine", ...self.state });
          self.halt();
        },
      }),
      { budget: { crashes: 2 } },
    ],
    [
      "a register on one server, with blocking clients",
      solving("abd", {
        roles: { client: 2, replica: 1 },
        *process(self) {
          for (let value = null; self.role === "replica";) {
            value = (yield* self.receive()).value ?? value;
            self.send(self.port, { type: "done", value });
          }
          for (const value of [self.id, undefined]) {
            self.claim(value ? { register: "write", value } : { register: "read" });
            self.send(self.portsOf("replica")[0], { type: "do", value });
            self.claim({ register: "return", value: (yield* self.receive("done")).value });
          }
        },
      }),
      {},
    ],
  ])("%s", async (_, algorithm, options) => {
    const result = await search(algorithm, options);
    expect({ ...result, problems: result.problems.join() }).toMatchObject({ ...PROVED, problems: "" });
  });

  function offer(self, distance, parent) {
    if (distance >= self.state.best) return;
    self.state.best = distance;
    self.claim({ distance, parent });
    self.broadcast({ type: "offer", length: distance });
  }
});

test("a register's reads may not go back in time, even while the write is under way", async () => {
  const reading = (values) =>
    solving("abd", {
      roles: { client: 2, replica: 0 },
      start(self) {
        if (self.id === 1) [self.claim({ register: "write", value: 1 }), self.send(0, { type: "begun" })];
      },
      receive(self, { type }) {
        if (type === "read") return self.claim({ register: "return" });
        for (const value of values) [self.claim({ register: "read" }), self.claim({ register: "return", value })];
        self.send(0, { type: "read" });
      },
    });
  const verdictOf = (values) => simulate(reading(values), complete(2)).verdict;
  expect([[null, null], [null, 1], [1, 1], [1, null], [2]].map(verdictOf)).toEqual([
    "ok",
    "ok",
    "ok",
    "violated",
    "violated",
  ]);
});

test("progress without faults is asked of exactly those executions", async () => {
  const idle = solving("paxos", { start: (self) => self.broadcast({ type: "hello" }), receive() {} });
  const verdictOf = (faults) => simulate(idle, complete(5), { faults }).verdict;
  expect([{}, { drop: 1 }, { crashes: [{ process: 5, at: 0 }] }].map(verdictOf)).toEqual(["stuck", "ok", "ok"]);
  const lone = { roles: { proposer: 1, acceptor: 1 }, budget: { drops: 1 } };
  expect([(await search(idle, lone)).verdict, (await search("paxos", lone)).verdict]).toEqual(["stuck", "ok"]);
});

test("the register's verdict is that of trying every order", async () => {
  const { fold } = linearizableRegister().properties[0];
  const turn = fc.record({
    id: fc.integer({ min: 1, max: 4 }),
    isWrite: fc.boolean(),
    value: fc.constantFrom(null, 1, 2, 3),
    restarts: fc.constantFrom(false, false, false, false, true),
  });
  const canOrder = (operations, held) =>
    operations.every(({ end }) => end === Infinity) ||
    operations.some(
      (next) =>
        operations.every(({ end }) => end > next.begin) &&
        (next.isWrite || next.value === held) &&
        canOrder(
          operations.filter((each) => each !== next),
          next.value,
        ),
    );
  const verdicts = new Set();
  const property = fc.property(fc.array(turn, { minLength: 6, maxLength: 18 }), (turns) => {
    const operations = [];
    let state = fold.initial;
    for (const [time, turn] of turns.entries()) {
      const { id, isWrite, restarts } = turn;
      if (restarts) for (const each of operations) if (each.id === id) each.id = null;
      const open = operations.find((each) => each.id === id && each.end === Infinity);
      // Reads mostly return something that was written, so that long histories hold.
      const written = [null, ...operations.filter((each) => each.isWrite).map((each) => each.value)];
      const value = open ? written.at(-1 - (turn.value % written.length)) : turn.value;
      if (open) Object.assign(open, { end: time }, !open.isWrite && { value });
      else operations.push({ id, isWrite, value, begin: time, end: Infinity });
      state = fold.step(state, { register: open ? "return" : isWrite ? "write" : "read", value }, { id, name: "" });
      verdicts.add(typeof state);
      expect(typeof state !== "string").toBe(canOrder(operations, null));
      if (typeof state === "string") return;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(verdicts.size).toBe(2);
});

test("a register is judged with many clients at once, even if they write few values", () => {
  const many = { roles: { client: 40 }, params: { operations: 2 }, maxMoments: 100 };
  expect(simulate(findAlgorithm("abd"), complete(43), many).verdict).toBe("ok");
  const bits = solving("abd", {
    roles: { client: 10, replica: 1 },
    *process(self) {
      for (let value = null; self.role === "replica";) {
        value = (yield* self.receive()).value ?? value;
        self.send(self.port, { type: "done", value });
      }
      for (let left = 3; left > 0; left--) {
        const value = self.choose([0, 1, undefined]);
        self.claim(value === undefined ? { register: "read" } : { register: "write", value });
        self.send(self.portsOf("replica")[0], { type: "do", value });
        self.claim({ register: "return", value: (yield* self.receive("done")).value });
      }
    },
  });
  expect(simulate(bits, complete(11), { maxMoments: 100 }).verdict).toBe("ok");
});

test("a client cannot hide an operation that never returns behind another", () => {
  const claims = [{ register: "write", value: 1 }, { register: "read" }, { register: "return", value: null }];
  const hasty = solving("abd", { start: (self) => claims.map((claim) => self.claim(claim)), receive() {} });
  expect(simulate(hasty, complete(5)).failed).toEqual(["a client has one operation at a time"]);
});

test("a single run sees a command that is committed before it is submitted", () => {
  const early = solving("raft", {
    start(self) {
      self.claim({ index: 1, command: "x" });
      if (self.id === 1) self.broadcast({ type: "submit" });
    },
    receive: (self) => self.claim({ submit: "x" }),
  });
  expect(simulate(early, complete(2)).failed).toEqual(["only submitted commands are committed"]);
});

test("a Raft whose leader gets nothing committed is stuck", () => {
  const deaf = misreading("raft", (message) => ({ ...message, length: 0 }));
  expect(simulate(deaf, complete(3)).failed).toEqual(["everyone commits a command"]);
});

test("a ring whose privilege stands still does not pass for Dijkstra's", async () => {
  const still = variant("dijkstra-ring", () => ({
    start: (self) => self.send(self.next, { type: "value", value: 0 }),
    receive: (self, message) => self.send(self.next, message),
  }));
  expect((await search(still)).problems.join()).toMatch(/the privilege keeps moving/);
});

test("users see only their own claims in a snapshot", async () => {
  const isOwn = (claim) => claim.snapshot !== undefined;
  const watched = variant("chandy-lamport", () => ({
    properties: [
      always("own claims", (at) =>
        at.processes.every(({ claims }, process) => [...claims, ...at.claims(process)].every(isOwn)),
      ),
      monitor("own claims, in order", 0, (count, claim) => isOwn(claim) && count + 1),
    ],
  }));
  expect(await search(watched, { upTo: 2 })).toMatchObject(PROVED);
  const simulation = new Simulation(watched, resolveSetup(watched, { network: complete(3), seed: 1 }));
  expect([simulation.run().verdict, simulation.inspect(0).claims.every(isOwn)]).toEqual(["ok", true]);
});

test("states are copied at each step only for a property that could read them", () => {
  const copiesWith = (properties) => {
    let copies = 0;
    const counting = variant("ricart-agrawala", ({ state }) => ({
      properties,
      state: (self) => Object.defineProperty(state(self), "watched", { enumerable: true, get: () => ++copies > 0 }),
    }));
    expect(simulate(counting, complete(3)).moments.complete).toBe(true);
    return copies;
  };
  expect(copiesWith([])).toBeLessThanOrEqual(3);
  expect(
    copiesWith([always("clocks", ({ processes }) => processes.every(({ state }) => state.clock < 9))]),
  ).toBeGreaterThan(9);
});

describe("an election under faults", () => {
  const standing = standingElection({ winner: "max", horizon: 100 });
  const byTerms = termElection({ horizon: 100 });
  /** Each of two processes makes some claims as it starts, and more at 10 ms. */
  const claiming = (problem, first, later = () => []) =>
    simulate(
      solving("bully", {
        problem,
        initiators: "all",
        start(self) {
          for (const claim of first(self)) self.claim(claim);
          self.setAlarm("later", 10);
        },
        alarm(self) {
          for (const claim of later(self)) self.claim(claim);
        },
        receive() {},
      }),
      complete(2),
    );

  test.each([{ note: "started" }, null])("ignores the claim %j, which neither ends a reign nor hides one", (other) => {
    const bothLead = ({ id, now }) => [{ leader: id, since: now }, other];
    expect(claiming(standing, bothLead, ({ now }) => [{ leader: 2, since: now }]).verdict).toBe("violated");
    expect(claiming(standing, ({ now }) => [{ leader: 2, since: now }, other]).verdict).toBe("ok");
    expect(claiming(byTerms, () => [{ term: 1, leader: 2 }, other]).verdict).toBe("ok");
  });

  test("refuses a leader's stepping down with no time, which would hide an overlap", () => {
    const leadsFirst = ({ id, now }) => (id === 1 ? [{ leader: 1, since: now }] : []);
    const { verdict, error } = claiming(standing, leadsFirst, () => [{ leader: null }]);
    expect([verdict, error]).toMatchObject(["error", { process: "1", message: expect.stringMatching(/steps down/) }]);
    const follows = ({ now }) => [{ leader: 2, since: now }];
    const doubts = (self) => (self.id === 1 ? [{ leader: null }, ...follows(self)] : []);
    expect(claiming(standing, follows, doubts).verdict).toBe("ok");
  });

  test.each([
    [standing, { leader: 2 }, /since: self.now/],
    [standing, { leader: "2", since: 0 }, /the leader is an id/],
    [standing, { leader: null, since: "now" }, /since: self.now/],
    [byTerms, { leader: 2 }, /the term is a number/],
  ])("refuses a malformed claim: %#", (problem, claim, advice) => {
    const { verdict, error } = claiming(problem, ({ id }) => (id === 1 ? [claim] : []));
    expect([verdict, error?.message]).toEqual(["error", expect.stringMatching(advice)]);
  });
});

test.each([
  [true, "stuck"],
  [false, "ok"],
  ["nobody leads", "ok"],
])("a log with no commit, whose provided gives %j, is %s", (finding, verdict) => {
  const problem = replicatedLog({ provided: () => finding });
  expect(simulate(solving("bully", { problem, start() {}, receive() {} }), complete(2)).verdict).toBe(verdict);
});
