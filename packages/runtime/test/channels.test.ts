import * as fc from "fast-check";
import { graph, ring } from "ringleader";
import { expect, test } from "vitest";
import { complete, seeds, simulate } from "./arbitraries.js";
import { claimsOf, onEveryEngine } from "./engines.js";
import { burst, dice, walk } from "./fixtures/traffic.js";

const COUNT = 40;
const inOrder = Array.from({ length: COUNT }, (_, number) => number);
const triangle = graph([
  [1, 2, COUNT],
  [2, 3, COUNT],
  [1, 3, COUNT],
]);
const arrivals = (result, from, to) => claimsOf(result)[to - 1].filter((claim) => claim.from === from);
const numbers = (result, from, to) => arrivals(result, from, to).map(({ number }) => number);
const LINKS = [
  [1, 2],
  [2, 1],
  [1, 3],
  [3, 1],
  [2, 3],
  [3, 2],
];
const DELAYS = [undefined, "0..2", "exp:0.5", "heavy:0.1", "50us..200us"];

onEveryEngine(({ run, sim }) => {
  test("FIFO never reorders a link, whatever the delays and faults", async () => {
    const faults = fc.constantFrom({}, { drop: 0.2, duplicate: 0.3 }, { slow: [{ process: 2, delay: "0..1" }] });
    await fc.assert(
      fc.property(seeds, fc.constantFrom(...DELAYS), faults, async (seed, delay, faults) => {
        const result = await run(burst, { network: triangle, seed, delay, faults });
        expect(result.messages).toMatchObject({ overtakes: 0, inFlight: 0 });
        for (const [from, to] of LINKS) {
          const received = numbers(result, from, to);
          expect(received).toEqual(faults.drop ? received.toSorted((one, other) => one - other) : inOrder);
        }
      }),
      { seed: 7, numRuns: 30 },
    );
  });

  test.each(DELAYS)("non-FIFO reorders, counts the overtakes and loses nothing, with delay %s", async (delay) => {
    const result = await run(burst, { network: triangle, channels: "non-fifo", delay });
    const all = LINKS.map(([from, to]) => numbers(result, from, to));
    const overtakes = all.flatMap((received) =>
      received.filter((number, at) => Math.min(...received.slice(at)) < number),
    );
    for (const received of all) expect(received.toSorted((one, other) => one - other)).toEqual(inOrder);
    expect(overtakes.length).toBeGreaterThan(0);
    expect(result.messages.overtakes).toBe(overtakes.length);
  });

  test("links have their own models and delays, and the last rule that matches wins", async () => {
    const links = [
      { from: 1, channels: "non-fifo" },
      { to: 3, channels: "fifo" },
      { from: 3, to: 1, delay: 15 },
    ];
    const result = await run(burst, { network: triangle, links });
    expect(LINKS.filter(([from, to]) => String(numbers(result, from, to)) !== String(inOrder))).toEqual([[1, 2]]);
    expect(arrivals(result, 3, 1)[0].at).toBeGreaterThanOrEqual(15);
    if (sim) expect(arrivals(result, 3, 2).at(-1).at).toBe(0);
  });

  test.each([0.25, ...DELAYS.slice(1)])("no message comes sooner than its seeded delay of %s", async (delay) => {
    const options = { network: triangle, channels: "non-fifo", delay, seed: 3 };
    const [result, exact] = [await run(burst, options), simulate(burst, options)];
    for (const [from, to] of LINKS) {
      const due = new Map(arrivals(exact, from, to).map(({ number, at }) => [number, at]));
      for (const { number, at } of arrivals(result, from, to)) expect(at).toBeGreaterThanOrEqual(due.get(number));
    }
  });

  test("each process has a random stream of its own, wherever it runs", async () => {
    const draws = claimsOf(await run(dice, { network: complete(4) }));
    expect(draws).toEqual(claimsOf(simulate(dice, { network: complete(4), seed: 1 })));
    expect(draws).not.toEqual(claimsOf(simulate(dice, { network: complete(4), seed: 2 })));
    expect(new Set(draws.flatMap(([claim]) => claim.draws)).size).toBe(8);
  });

  test("a run ends exactly when its last message has arrived", async () => {
    const hops = fc.uniqueArray(fc.integer({ min: 1, max: 40 }), { minLength: 4, maxLength: 4 });
    const model = fc.constantFrom({}, {}, { channels: "non-fifo" }, { delay: "0..10us" }, { rounds: true });
    await fc.assert(
      fc.property(hops, seeds, model, async (ids, seed, options) => {
        const total = ids.reduce((sum, id) => sum + id);
        const result = await run(walk, { network: ring(ids), seed, ...options });
        expect(result).toMatchObject({ ending: "rest", messages: { total, delivered: total, inFlight: 0 } });
      }),
      { seed: 7, numRuns: 150 },
    );
  });
});

test.each([
  ["2", 2, 2, 2],
  ["200us", 0.2, 0.2, 0.2],
  ["1..3", 1, 2, 2.8],
  ["50..150us", 0.05, 0.1, 0.14],
  ["exp:2", 0, 2 * Math.LN2, 2 * Math.LN10],
  ["heavy:3", 1, 2 ** (2 / 3), 10 ** (2 / 3)],
])("the delay %s has the least value, median and ninth decile of its distribution", (delay, least, median, decile) => {
  const options = { network: graph([[1, 2, 20_000]]), initiators: [1], channels: "non-fifo", delay, seed: 1 };
  const times = arrivals(simulate(burst, options), 1, 2).map(({ at }) => at);
  expect(times[0]).toBeCloseTo(least, 2);
  expect(times[10_000] / median).toBeCloseTo(1, 1);
  expect(times[18_000] / decile).toBeCloseTo(1, 1);
});
