import * as fc from "fast-check";
import { generate, InputError, ring } from "ringleader";
import { catalogue, findAlgorithm } from "ringleader/algorithms";
import { describe, expect, test } from "vitest";
import {
  anyDelay,
  anyPlacement,
  anySeed,
  arrangements,
  harmonic,
  mean,
  PLACEMENTS,
  runOn,
  simulation,
  upTo,
} from "./support.js";

const VECTORS = [
  { name: "lcr", ids: [27, 4, 42, 15, 63, 9], leader: 63, election: 13 },
  { name: "chang-roberts", ids: [27, 4, 42, 15, 63, 9], leader: 4, election: 13 },
  { name: "chang-roberts", ids: [27, 4, 42, 15, 63, 9], initiators: [27, 42, 63], leader: 27, election: 12 },
  { name: "lelann", ids: [5, 3, 8, 1, 9], initiators: [5, 8, 3], leader: 3, election: 15 },
  { name: "lelann-robust", ids: [5, 3, 8, 1, 9], initiators: [5, 8, 3], leader: 3, election: 15 },
  { name: "peterson", ids: [3, 4, 5, 1, 2], leader: 1, election: 15 },
  { name: "hirschberg-sinclair", ids: [1], leader: 1, election: 2 },
  { name: "hirschberg-sinclair", ids: [1, 2], leader: 2, election: 10 },
  { name: "hirschberg-sinclair", ids: [1, 2, 3], leader: 3, election: 23 },
];

const RING_ELECTIONS = ["lcr", "lelann", "lelann-robust", "chang-roberts", "peterson", "hirschberg-sinclair"];

describe.each(PLACEMENTS)("placed as %s", (placement) => {
  const count = async (name, network, options?) => {
    const result = await runOn(placement, name, network, options);
    expect(result).toMatchObject({ verdict: "ok", messages: { announcement: network.n } });
    return result.messages.election;
  };

  test.each(VECTORS)("$name on $ids elects $leader", async ({ name, ids, initiators, leader, election }) => {
    expect(await runOn(placement, name, ring(ids), { initiators })).toMatchObject({
      verdict: "ok",
      leaders: [leader],
      messages: { election, announcement: ids.length },
    });
  });

  test.each([1, 2, 3, 8])("best and worst cases for n = %i", async (n) => {
    const [ascending, descending] = [generate({ n, order: "ascending" }), generate({ n, order: "descending" })];
    expect(await count("lcr", ascending)).toBe(2 * n - 1);
    expect(await count("lcr", descending)).toBe((n * (n + 1)) / 2);
    for (const k of upTo(n)) {
      const options = { initiators: upTo(k) };
      expect(await count("chang-roberts", descending, options)).toBe(n + k - 1);
      expect(await count("chang-roberts", ascending, options)).toBe(n * k - (k * (k - 1)) / 2);
      expect(await count("lelann", ascending, options)).toBe(n * k);
      expect(await count("lelann-robust", descending, options)).toBe(n * k);
    }
  });

  test.each(placement === "each" ? [3] : [3, 4, 5, 6, 7, 8, 9, 10])("the bit-reversal ring of 2^%i", async (lg) => {
    const n = 2 ** lg;
    const network = generate({ n, order: "bit-reversal" });
    expect(await count("lcr", network)).toBe((n * (lg + 2)) / 2);
    expect(await count("peterson", network)).toBe(n * (2 * lg + 1));
  });

  test("peterson's phases cost 2n, the last n, and halve the survivors", async () => {
    const { phases } = await runOn(placement, "peterson", generate({ n: 8, order: "bit-reversal" }), { phases: true });
    expect(phases).toEqual([
      { phase: 1, survivors: 8, messages: 16 },
      { phase: 2, survivors: 4, messages: 16 },
      { phase: 3, survivors: 2, messages: 16 },
      { phase: 4, survivors: 1, messages: 8 },
    ]);
  });

  test("a phase of hirschberg-sinclair can cost over 4n", async () => {
    const network = ring([9, 1, 2, 3, 4, 10, 5, 6, 7, 8]);
    // In lock step, no probe is cut off by the announcement.
    const { phases } = await runOn(placement, "hirschberg-sinclair", network, { phases: true, rounds: true });
    expect(phases?.find(({ phase }) => phase === 3)).toMatchObject({ survivors: 2, messages: 42 });
  });
});

test("the means over all rings of 7", () => {
  const meanOf = (name, options?) =>
    mean(arrangements(7).map((ids) => simulation(name, ring(ids), options).run().messages.election));
  expect(meanOf("lcr")).toBeCloseTo(363 / 20, 9);
  expect(meanOf("peterson")).toBeCloseTo(1547 / 45, 9);
  expect(meanOf("chang-roberts")).toBeCloseTo(7 * harmonic(7), 9);
  expect(meanOf("chang-roberts", { initiators: [2, 5, 6] })).toBeCloseTo(7 * harmonic(3), 9);
});

test("the announcement can cut off a probe of hirschberg-sinclair, even on FIFO channels", () => {
  const counts = new Set();
  for (let seed = 0; counts.size < 2 && seed < 10_000; seed++) {
    counts.add(
      simulation("hirschberg-sinclair", ring([1, 3, 2, 4]), { seed, delay: "heavy:1" }).run().messages.election,
    );
  }
  expect(counts).toEqual(new Set([31, 32]));
});

test("in peterson, the process that detects the end need not win", () => {
  const announcers: number[] = [];
  const { leaders } = simulation("peterson", ring([3, 1, 2]), {
    onStep: ({ sent }) =>
      announcers.push(...sent.filter(({ message }) => message.type === "smal").map(({ from }) => from)),
  }).run();
  expect(announcers[0]).toBe(2);
  expect(leaders).toEqual([1]);
});

test.each(RING_ELECTIONS)("%s elects the best initiator within its bound, however it is run", async (name) => {
  const { about, problem, initiators: who } = findAlgorithm(name);
  const rings = fc
    .uniqueArray(fc.oneof(fc.integer({ min: -20, max: 20 }), fc.maxSafeInteger()), { minLength: 1, maxLength: 8 })
    .chain((ids) => fc.tuple(fc.constant(ids), who === "all" ? fc.constant(ids) : fc.subarray(ids, { minLength: 1 })));
  const model = fc.record({
    seed: anySeed,
    delay: anyDelay,
    channels: about.needsFifo ? fc.constant("fifo") : fc.constantFrom("fifo", "non-fifo"),
  });
  const holds = fc.property(rings, model, anyPlacement, async ([ids, initiators], options, placement) => {
    const [n, k] = [ids.length, initiators.length];
    const result = await runOn(placement, name, ring(ids), { ...options, initiators, phases: true });
    expect(result).toMatchObject({ verdict: "ok", leaders: [Math[problem.winner](...initiators)] });
    expect(result.messages).toMatchObject({ announcement: n, inFlight: 0 });
    expect(result.messages.election).toBeLessThanOrEqual(about.bound.atMost({ n, edges: n, initiators: k }));
    if (name.startsWith("lelann")) expect(result.messages.election).toBe(n * k);
    if (name === "peterson") {
      for (const { phase, survivors } of result.phases) expect(survivors).toBeLessThanOrEqual(k / 2 ** (phase - 1));
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 50 });
});

test.each(RING_ELECTIONS)("%s takes linear time under unit delays", (name) => {
  const sim = simulation(name, generate({ n: 100, seed: 2 }), { delay: 1 });
  expect(sim.run().verdict).toBe("ok");
  expect(sim.now).toBeLessThanOrEqual(7 * 100);
});

test("the catalogue finds each algorithm by name, and lists them for an unknown one", () => {
  for (const algorithm of catalogue) expect(findAlgorithm(algorithm.name.toUpperCase())).toBe(algorithm);
  expect(() => findAlgorithm("petersen")).toThrow(InputError);
  expect(() => findAlgorithm("petersen")).toThrow(/"petersen".*peterson/);
});
