// Corners of what a search may do, and of what a run must do, each on the least algorithm that shows it.
import { always, atEnd, check, defineAlgorithm, eventually, graph, ring, run, shrink, within } from "ringleader";
import { expect, test } from "vitest";

const base = { name: "least", network: "graph", initiators: "all", problem: { name: "none", properties: [] } };
const star = graph([
  [1, 2, 1],
  [1, 3, 1],
]);

test("a handler that a crash cuts reads back what it decided", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    start(self) {
      self.broadcast({ type: "vote" });
      self.decide({ leader: 1 });
      self.log(`${self.decision.leader}`);
    },
    receive() {},
  });
  const result = await check(algorithm, { network: ring([1, 2]), exhaustive: true, budget: { crashes: 1 } });
  expect(result).toMatchObject({ verdict: "ok", complete: true });
});

test("a crash can cut the broadcast of a restart", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    start() {},
    restart: (self) => self.id === 1 && self.broadcast({ type: "back" }),
    receive: (self) => self.claim({ heard: true }),
    properties: [
      atEnd("both or neither", ({ processes: [first, second, third] }) => {
        return first.alive || second.claims.length === third.claims.length;
      }),
    ],
  });
  const search = (crashes) => check(algorithm, { network: star, exhaustive: true, budget: { crashes, restarts: 1 } });
  expect((await search(1)).verdict).toBe("ok");
  const { counterexample } = await search(2);
  expect(counterexample.steps.join()).toMatch(/1 restarts, sends back to \d and crashes before finishing the step/);
});

test("a process can restart in a round in which nothing else happens", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    synchronous: true,
    start: (self) => self.setAlarm("end", 6),
    alarm() {},
    restart: (self) => self.claim({ at: self.now }),
    receive() {},
    properties: [always("not in 3", ({ processes }) => processes.every(({ claims }) => claims[0]?.at !== 3))],
  });
  const budget = { crashes: 1, restarts: 1 };
  const { verdict, coverage } = await check(algorithm, { network: ring([1, 2]), exhaustive: true, budget });
  expect(verdict).toBe("violated");
  expect(coverage).toContain("No process restarts later than the last round in which anything else happens.");
});

test("a sample keeps to its budget of crashes where a message comes before a start", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    start: (self) => self.broadcast({ type: "hello" }),
    restart: (self) => self.claim({ back: true }),
    receive() {},
    properties: [always("down once", ({ processes }) => processes.every((it) => it.alive || it.claims.length === 0))],
  });
  const options = { network: star, runs: 1000, seed: 1, budget: { crashes: 1, restarts: 1 } };
  expect((await check(algorithm, options)).verdict).toBe("ok");
});

test("leases that a blocking receive times out do not overlap in a run", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    state: () => ({ holds: false }),
    *process(self) {
      yield* self.receive({ timeout: 40 * self.id });
      self.state.holds = true;
      yield* self.receive({ timeout: 10 });
      self.state.holds = false;
    },
    properties: [always("one holder", ({ processes }) => processes.filter(({ state }) => state.holds).length < 2)],
  });
  expect((await run(algorithm, { network: star, engine: "sim" })).verdict).toBe("ok");
});

test("a loop that no property sees does not keep a search from the other processes", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    start: (self) => self.id === 2 && self.claim({ wrong: true }),
    receive() {},
    actions: { idle: { do() {} } },
    properties: [always("no claim", ({ processes }) => processes[1].claims.length === 0)],
  });
  const network = graph({ ids: [1, 2], from: [], to: [] });
  expect((await check(algorithm, { network, exhaustive: true })).verdict).toBe("violated");
});

test("a fault that is out of bounds at first is tried later", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    start: (self) => (self.id === 1 ? self.send(0, { type: "hello" }) : self.claim({ up: true })),
    receive: (self) => self.halt(),
    properties: [
      within(({ processes: [first, second] }) => second.alive && (first.alive || second.claims.length > 0)),
      eventually("heard", ({ processes }) => processes[1].halted),
    ],
  });
  const options = { network: ring([1, 2]), exhaustive: true, budget: { crashes: 1 } };
  expect((await check(algorithm, options)).verdict).toBe("stuck");
});

test.each([
  ["now and then need never", (self) => self.state.light, "stuck"],
  ["throughout has to", () => true, "ok"],
])("an action that is enabled %s be taken", async (_, when, verdict) => {
  const algorithm = defineAlgorithm({
    ...base,
    state: () => ({ light: true }),
    receive() {},
    actions: {
      blink: { do: (self) => Object.assign(self.state, { light: !self.state.light }) },
      finish: { when, do: (self) => self.halt() },
    },
    properties: [eventually("finished", ({ processes }) => processes[0].halted)],
  });
  expect((await check(algorithm, { network: ring([1]), exhaustive: true })).verdict).toBe(verdict);
});

test("shrinking counts what a crashed process lost both before and after", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    start: (self) => self.broadcast({ type: "hello" }),
    receive: (self) => self.halt(),
    properties: [eventually("heard", ({ processes }) => processes.every(({ halted }) => halted))],
  });
  const faults = { crashes: [{ process: 1, at: 0 }] };
  const { recording } = await run(algorithm, { network: star, faults, engine: "sim", record: true });
  const { before, counterexample } = await shrink(algorithm, recording);
  expect([before.deliveries, counterexample.deliveries]).toEqual([2, 2]);
});

test("with sequence numbers, a message is in flight, as it was sent, until a handler has it", async () => {
  const algorithm = defineAlgorithm({
    ...base,
    state: () => ({ coins: 2 }),
    start(self) {
      for (; self.state.coins > 0; self.state.coins--) self.send(0, { type: "coin" });
    },
    receive: (self) => self.state.coins++,
    properties: [
      always("four coins", ({ processes: [first, second], inFlight }) => {
        const coins = inFlight.filter(({ message }) => JSON.stringify(message) === '{"type":"coin"}');
        return first.state.coins + second.state.coins + coins.length === 4;
      }),
    ],
  });
  const options = { network: ring([1, 2]), channels: "non-fifo", repair: "sequence-numbers" };
  expect(await check(algorithm, { ...options, exhaustive: true })).toMatchObject({ verdict: "ok", complete: true });
  for (let seed = 0; seed < 10; seed++)
    expect((await run(algorithm, { ...options, engine: "sim", seed })).verdict).toBe("ok");
});

test.each([{ exhaustive: true }, { runs: 5 }])(
  "a bound that leaves nothing to judge is no pass, with %o",
  async (how) => {
    const properties = [within("someone has halted", ({ processes }) => processes.some(({ halted }) => halted))];
    const algorithm = defineAlgorithm({ ...base, start: (self) => self.halt(), receive() {}, properties });
    await expect(check(algorithm, { network: star, ...how })).rejects.toThrow(
      'even begins within "someone has halted"',
    );
  },
);
