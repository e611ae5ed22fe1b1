import {
  check,
  decodeRecording,
  defineAlgorithm,
  encodeRecording,
  eventually,
  generate,
  replay,
  ring,
} from "ringleader";
import { describe, expect, test } from "vitest";
import { complete, simulate } from "./arbitraries.js";
import { claimsOf, expectBalance, onEveryEngine } from "./engines.js";
import { chooser, counting, given, picky } from "./fixtures/textbook.js";
import { anything } from "./fixtures/traffic.js";

onEveryEngine(({ run, engine }) => {
  test("roles and inputs go in order of id, and parameters keep their defaults", async () => {
    const network = generate({ ids: [30, 10, 20], n: 3, topology: "complete", seed: 1 });
    const result = await run(given, { network, inputs: ["a", "b", { c: 1 }], params: { need: 3 } });
    const byId = Object.fromEntries(result.outcome.processes.map(({ id, claims }) => [id, claims[0]]));
    expect(byId).toEqual({
      10: { role: "server", input: "a", need: 3, word: "x", servers: 0 },
      20: { role: "client", input: "b", need: 3, word: "x", servers: 1 },
      30: { role: "client", input: { c: 1 }, need: 3, word: "x", servers: 1 },
    });
    expect(result.outcome.processes.map(({ role }) => role)).toEqual(["client", "server", "client"]);
  });

  test.each([{}, { rounds: true }, { channels: "non-fifo", delay: "0..1" }])(
    "choices, actions and messages to oneself are recorded and replayed, with %o",
    async (model) => {
      const result = await run(chooser, { network: complete(3), record: true, ...model });
      const claims = claimsOf(result).flat();
      expect([claims.filter(({ turns }) => turns).length, claims.filter(({ thankedBy }) => thankedBy).length]).toEqual([
        7, 7,
      ]);
      expectBalance(result);
      // The seed would choose otherwise.
      const recording = decodeRecording(
        encodeRecording({ ...result.recording, setup: { ...result.recording.setup, seed: 99 } }),
      );
      expect(claimsOf(await replay(chooser, recording, engine(3)))).toEqual(claimsOf(result));
    },
  );

  test("a blocking receive takes the oldest message that fits, and can time out", async () => {
    const result = await run(picky, { network: complete(3) });
    expect(claimsOf(result)[0]).toEqual([
      { type: "a", from: 3, port: 1 },
      { type: "a", from: 2, port: 0 },
      ...Array(4).fill({ type: true }),
      { late: undefined },
    ]);
    expect(result.outcome.processes.map(({ halted }) => halted)).toEqual([true, true, true]);
  });

  test("round runs in every round on every process, initiator or not", async () => {
    const result = await run(counting, { network: complete(3) });
    expect(claimsOf(result)[2]).toEqual([[], [0, 1], []].map((ports, round) => ({ round, ports, initiator: false })));
    expect(result).toMatchObject({ rounds: 2, initiators: 1 });
  });
});

test("drawn inputs vary with the seed, and keep to where", () => {
  const drawn = Array.from({ length: 40 }, (_, seed) => simulate(given, { network: complete(3), seed }).inputs);
  expect(new Set(drawn.map(([first]) => JSON.stringify(first)))).toEqual(new Set(['"a"', '{"c":1}']));
  const traitors = {
    ...given,
    roles: undefined,
    start() {},
    inputs: { values: [0, 1], where: (all) => all.filter(Boolean).length === 1 },
  };
  expect(simulate(traitors, { network: complete(100), seed: 1 }).inputs.filter(Boolean)).toEqual([1]);
});

test("the network never loses what a process sends to itself", () => {
  const result = simulate(chooser, { network: complete(3), faults: { drop: 1 }, seed: 1 });
  expect(claimsOf(result)[0]).toContainEqual({ thankedBy: 1 });
});

test("a stuck process says where it waits, and goes on unharmed by being asked", async () => {
  const waiting = defineAlgorithm({
    ...anything,
    name: "waiting",
    network: "ring",
    properties: [eventually("it ends", ({ processes }) => processes.every(({ halted }) => halted))],
    *process(self) {
      try {
        yield* self.receive(["yes", "no"], { port: self.previous });
      } finally {
        self.decide({ leader: 0 });
      }
    },
  });
  const result = simulate(waiting, { network: ring([5, 6]) });
  expect(result.waiting.blocked[0]).toMatchObject({ process: "5", waitsFor: "yes or no from 6" });
  expect(result.outcome.decision(0)).toBeUndefined();
  const { counterexample } = await check(waiting, { seed: 1, exhaustive: true });
  expect(counterexample.story.join("\n")).toMatch(/Process 1 waits for yes or no from . at .*textbook\.test\.ts:\d+/);
});

describe("a mistake is named", () => {
  const bare = (parts) => ({ ...anything, name: "mine", start() {}, receive() {}, ...parts });
  const blocking = (process) => ({ ...anything, name: "mine", process });

  test.each([
    [bare({ start: (self) => self.input }), /declare inputs/],
    [bare({ start: (self) => self.params }), /declare params/],
    [bare({ params: { f: 1 }, start: (self) => self.params.f++ }), /read only/],
    [bare({ roles: { a: 2 }, start: (self) => self.portsOf("b") }), /no role "b": there are a/],
    [bare({ start: (self) => self.choose([]) }), /at least one value/],
    [bare({ state: (self) => self.choose([1]) }), /state function cannot call self\.choose/],
    [bare({ start: (self) => self.sendTo(3 - self.id, { type: "m" }) }), /declare knowsNeighbours/],
    [bare({ knowsNeighbours: true, start: (self) => self.sendTo(9, { type: "m" }) }), /no neighbour with the id 9/],
    [bare({ start: (self) => self.send(self.degree, { type: "m" }) }), /there is no port 1/],
    [bare({ start: (self) => self.receive("m") }), /only \*process can wait/],
    [bare({ alarm() {}, start: (self) => self.setAlarm("a", [5, 1]) }), /a name and a time/],
    [
      bare({ actions: { late: { when: (self) => self.now > 5, do() {} } } }),
      /action "late" is enabled.*cannot use self\.now/,
    ],
    [
      blocking(function* (self) {
        yield self.receive("m");
      }),
      /with the star/,
    ],
    [
      blocking(function* (self) {
        self.receive("m");
        yield* [];
      }),
      /with the star/,
    ],
    [
      blocking(function* (self) {
        yield* self.receive("m", { from: 0 });
      }),
      /are \{ port, timeout \}, not from/,
    ],
  ])("in a handler: %#", (algorithm, cause) => {
    const { verdict, problems } = simulate(algorithm, { network: complete(2) });
    expect([verdict, problems[0]]).toEqual(["error", expect.stringMatching(cause)]);
  });

  test.each([
    [given, { inputs: ["a"] }, /1 input for 3 processes/],
    [given, { inputs: ["a", "a", "z"] }, /"z" is not an input of given/],
    [given, { inputs: ["b", "a", "a"] }, /does not allow these inputs/],
    [given, { params: { nede: 1 } }, /no parameter "nede": it has need and word/],
    [given, { params: { need: "2" } }, /need must be a number/],
    [given, { roles: { client: 5 } }, /are for 6 processes, but the network has 3/],
    [given, { roles: { clients: 2 } }, /no role "clients"/],
    [picky, { inputs: [1, 2, 3] }, /declares no inputs/],
    [chooser, { initiators: [1, 2] }, /exactly one initiator, not 2/],
    [bare({ inputs: [] }), {}, /a list of values/],
    [bare({ inputs: [undefined] }), {}, /must be finite numbers/],
    [bare({ process: picky.process }), {}, /cannot also have start or receive/],
    [blocking(() => {}), {}, /must be a generator/],
  ])("in a set-up: %#", (algorithm, options, cause) => {
    expect(() => simulate(algorithm, { network: complete(3), ...options })).toThrow(cause);
  });
});

test("a process with many messages waiting takes each type in the order in which it came", () => {
  const counts = Array.from({ length: 50 }, (_, count) => count);
  const sorter = defineAlgorithm({
    ...anything,
    name: "sorter",
    *process(self) {
      for (const count of counts) for (const type of ["a", "b"]) self.sendTo(self.id, { type, count });
      self.sendTo(self.id, { type: "go" });
      yield* self.receive("go");
      const taken = [];
      for (const _ of counts) {
        const message = yield* self.receive(["b", "go"]);
        taken.push(message.count);
        message.type = "a";
        self.sendTo(self.id, { type: "pause" });
        yield* self.receive("pause");
      }
      for (const _ of counts) taken.push((yield* self.receive("a")).count);
      self.decide({ taken });
    },
  });
  expect(simulate(sorter, { network: ring([1]) }).outcome.decision(0)).toEqual({ taken: [...counts, ...counts] });
});
