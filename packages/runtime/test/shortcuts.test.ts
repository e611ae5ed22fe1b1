// Each way of sparing work is held against the plain way.
import * as fc from "fast-check";
import { generate, resolveSetup, ring, run as runOn, Simulation } from "ringleader";
import { expect, test } from "vitest";
import { SortedSet } from "../src/choosers/sorted-set.js";
import { TimerHeap } from "../src/choosers/timer-heap.js";
import { complete, crashes, seeds, simulate } from "./arbitraries.js";
import { claimsOf, expectBalance, onEveryEngine } from "./engines.js";
import { lockServer, mixedCargo, numbered } from "./fixtures/shortcuts.js";

onEveryEngine(({ run }) => {
  test("rounds that skip the links go as those on the links do", async () => {
    const property = fc.property(seeds, fc.constantFrom(5, 8), crashes(5, 2), async (seed, n, crashes) => {
      const network = generate({ n, topology: "random", degree: 3, seed });
      const options = { network, rounds: true, seed, faults: { crashes } };
      const onLinks = new Simulation(mixedCargo, resolveSetup(mixedCargo, options), { record: true }).run();
      for (const record of [false, true]) {
        const result = await run(mixedCargo, { ...options, record });
        const { verdict, messages, rounds, depth } = onLinks;
        expect(result).toMatchObject({ verdict, messages, rounds, depth });
        expect(claimsOf(result)).toEqual(claimsOf(onLinks));
        if (record) expect(result.recording.script).toEqual(onLinks.recording.script);
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 25 });
  });

  test("the same messages are lost and doubled, in order, whether or not they skip their links", async () => {
    const byPort = (result) => claimsOf(result).map((claims) => claims.toSorted((a, b) => a.port - b.port));
    const property = fc.property(seeds, async (seed) => {
      const options = { network: complete(4), seed, faults: { drop: 0.2, duplicate: 0.2 } };
      const result = await run(numbered, options);
      expectBalance(result);
      expect(byPort(result)).toEqual(byPort(simulate(numbered, options)));
    });
    await fc.assert(property, { seed: 4, numRuns: 15 });
  });
});

test.each([
  [[1, 2]],
  [[-0, 1]],
  [[1, 0.5]],
  [[2 ** 31, 1]],
  [["1", 2]],
  [Array(2)],
  [[1, 2, 3]],
  [[]],
  [{ length: 2 }],
])("after a list of integers, %j arrives as it was sent", async (second) => {
  const lists = {
    ...numbered,
    start(self) {
      for (const list of [[5, 6], second, [7, 8]]) self.send(0, { type: "item", list });
    },
    receive: (self, { list }) => self.claim({ list }),
  };
  const [claims] = claimsOf(await runOn(lists, { network: ring([1]), engine: "sim" }));
  expect(claims.map(({ list }) => list)).toStrictEqual([[5, 6], second, [7, 8]]);
});

const star = (n) => ({ network: generate({ n, topology: "star", seed: 1 }), rounds: true, seed: 1 });

test.each([
  ["a flag", ({ state }) => state.busy],
  ["a list", ({ state }) => state.holders.length > 0],
  ["a flag and a turn", ({ state }, { id }) => state.busy || (id % 2 === 0 && state.served < 700)],
  ["a count in the state", ({ state }) => state.tries++ >= 0 && state.busy],
  ["a count in the message", ({ state }, message) => message.tries++ >= 0 && state.busy],
  ["the time", (self, { id }) => self.state.busy || (id % 2 === 0 && self.now < 1000)],
  ["chance", (self) => self.random() < 0.5 || self.state.busy],
  [
    "a key that comes later",
    ({ state }, { id }) =>
      Object.assign(state, state.served > 600 && { open: 1 }).busy || (id % 2 === 0 && !state.open),
  ],
])("a hub that postpones on %s serves as if every retry were made", (_, waits) => {
  // Reading the time makes each retry one that might change something.
  const plain = lockServer((self, message) => self.now >= 0 && waits(self, message));
  const served = claimsOf(simulate(lockServer(waits), star(1500))).flat();
  expect(served.length).toBeGreaterThan(700);
  expect(served).toEqual(claimsOf(simulate(plain, star(1500))).flat());
});

test("a hub's retries grow as its messages do", () => {
  const tries = [2000, 8000].map((n) => {
    let count = 0;
    simulate(
      lockServer(
        ({ state }) => state.busy,
        () => count++,
      ),
      star(n),
    );
    return count;
  });
  expect(tries[1]).toBeLessThan(6 * tries[0]);
});

test("timers come out by time, and those due together in the order added", async () => {
  const dues = fc.oneof(
    fc.nat(5),
    fc.nat(5000).map((us) => us / 1000),
    fc.constantFrom(Infinity, -1, 2 ** 60),
  );
  const property = fc.property(fc.array(fc.option(dues, { freq: 3 }), { size: "large" }), (moves) => {
    const heap = new TimerHeap();
    let waiting = [];
    for (const [at, due] of [...moves, ...moves.map(() => null)].entries()) {
      if (due !== null) {
        heap.add(due, at);
        waiting = [...waiting, { due, at }].sort(
          (one, other) => Number(one.due > other.due) - Number(one.due < other.due),
        );
      } else if (waiting.length > 0) expect(heap.take()).toBe(waiting.shift().at);
      expect(heap.nextDue()).toBe(waiting[0]?.due);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test("a sorted set gives each number once, in order, and is then empty", async () => {
  const property = fc.property(fc.constantFrom(1, 32, 33, 1024, 50_000), fc.array(fc.nat()), (bound, numbers) => {
    const set = new SortedSet(bound);
    const added = numbers.map((number) => number % bound);
    for (const number of added) set.add(number);
    const list = new Int32Array(added.length);
    expect([...list.subarray(0, set.moveTo(list))]).toEqual([...new Set(added)].sort((a, b) => a - b));
    expect(set.moveTo(list)).toBe(0);
  });
  await fc.assert(property, { seed: 6 });
});
