// Corners of what a search may do, and of what a run must do, each on the least algorithm that shows it.
import { always, atEnd, check, defineAlgorithm, graph, ring, run } from "ringleader";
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
  expect(counterexample.steps.join()).toMatch(/1 restarts, sends back to \d and crashes in mid-step/);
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
