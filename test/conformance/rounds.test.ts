import * as fc from "fast-check";
import { generate, graph, InputError, ring, run } from "ringleader";
import { timeSliceBoth, variableSpeeds } from "ringleader/algorithms";
import { describe, expect, test } from "vitest";
import { anyDelay, anyPlacement, anySeed, mean, PLACEMENTS, runOn, simulation, upTo } from "./support.js";

const VECTORS = [
  { name: "time-slice", ids: [7, 3, 9, 5], leader: 3, election: 4, rounds: 16 },
  { name: "time-slice", ids: [0], leader: 0, election: 1, rounds: 1 },
  { name: "time-slice", ids: [2 ** 51, 2 ** 52], leader: 2 ** 51, election: 2, rounds: 2 ** 52 + 2 },
  { name: "time-slice-both", ids: [0, 2, 1, 3], leader: 0, election: 5, rounds: 3 },
  { name: "time-slice-both", ids: [4], leader: 4, election: 2, rounds: 5 },
  { name: "variable-speeds", ids: [0, 2, 3, 1, 4, 5], leader: 0, election: 13, rounds: 12 },
  { name: "variable-speeds", ids: [41, 40, 45, 42], leader: 40, election: 7, rounds: 3 * 2 ** 40 + 5 },
  { name: "variable-speeds", ids: [0, 2, 1], leader: 0, election: 5, rounds: 6 },
  // 5001 holds the token 5000 with an alarm that could never be reached.
  { name: "variable-speeds", ids: [5000, 5001, 1], leader: 1, election: 5, rounds: 8 },
];

describe.each(PLACEMENTS)("placed as %s", (placement) => {
  test.each(VECTORS)("$name on $ids elects $leader", async ({ name, ids, leader, election, rounds }) => {
    const result = await runOn(placement, name, ring(ids));
    expect(result).toMatchObject({ verdict: "ok", leaders: [leader], rounds, messages: { election } });
  });

  test.each([
    ["variable-speeds", [5000, 5001]],
    ["variable-speeds", [53, 54]],
    ["variable-speeds", [52, 53, 54]],
    ["time-slice", [2 ** 52, 2 ** 52 + 1]],
    ["time-slice", [2 ** 52 - 1, 2 ** 52]],
  ])("%s on %j is refused, since its rounds would pass 2^53", async (name, ids) => {
    await expect(runOn(placement, name, ring(ids))).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining("2^53"),
    });
  });

  test("an asynchronous algorithm runs in lock step, a hop a round", async () => {
    const lcr = await runOn(placement, "lcr", ring([27, 4, 42, 15, 63, 9]), { rounds: true, delay: "0..1" });
    expect(lcr).toMatchObject({ verdict: "ok", rounds: 12, messages: { election: 13 } });
    const ghs = await runOn(placement, "ghs", graph([[1, 2]]), { rounds: true });
    expect(ghs).toMatchObject({ verdict: "ok", rounds: 4 });
  });

  test("the barrier waits for a delayed message", async () => {
    const result = await runOn(placement, "time-slice", ring([0, 2, 1]), { links: [{ from: 2, to: 1, delay: 20 }] });
    expect(result).toMatchObject({ verdict: "ok", leaders: [0], rounds: 3 });
  });
});

test.each(["time-slice", "time-slice-both", "variable-speeds"])("%s refuses a negative id", (name) => {
  expect(() => simulation(name, ring([3, -1]))).toThrow(InputError);
});

test("a slot of time-slice-both that is one round shorter elects twice", async () => {
  const hasty = { ...timeSliceBoth, start: (self) => self.setAlarm("slot", (self.n / 2 - 1) * self.id) };
  const result = await run(hasty, { network: ring([0, 2, 1, 3]), engine: "sim" });
  expect(result).toMatchObject({ verdict: "violated", leaders: [0, 1] });
});

test("variable-speeds elects twice if a process forgets the ids that it no longer holds", async () => {
  const forgetful = {
    ...variableSpeeds,
    state: () => ({ least: Infinity }),
    receive(self, message, port) {
      if (message.id === self.id) self.decide({ leader: self.id });
      else variableSpeeds.receive(self, message, port);
    },
    alarm(self, name) {
      variableSpeeds.alarm(self, name);
      self.state.least = Infinity;
    },
  };
  const result = await run(forgetful, { network: ring([0, 2, 1]), engine: "sim" });
  expect(result.failed).toContain("at most one leader");
});

test("the synchronous elections meet their formulas, whatever the delays within rounds", async () => {
  const rings = fc.uniqueArray(fc.nat(30), { minLength: 1, maxLength: 8 });
  const holds = fc.property(rings, anyPlacement, anyDelay, anySeed, async (ids, placement, delay, seed) => {
    const [n, m] = [ids.length, Math.min(...ids)];
    const elect = async (name) => {
      const result = await runOn(placement, name, ring(ids), { delay, seed });
      expect(result).toMatchObject({ verdict: "ok", leaders: [m] });
      return result;
    };
    expect(await elect("time-slice")).toMatchObject({ rounds: n * (m + 1), messages: { total: n } });
    const half = Math.floor(n / 2);
    expect(await elect("time-slice-both")).toMatchObject({
      rounds: Math.max(1, half) * m + half + 1,
      messages: { total: n + 1 },
    });
    const { rounds, messages } = await elect("variable-speeds");
    expect(rounds).toBe(1 + (n - 1) * 2 ** m + n);
    expect(messages.election).toBeGreaterThanOrEqual(2 * n - 1);
    expect(messages.election).toBeLessThan(3 * n);
  });
  await fc.assert(holds, { seed: 1, numRuns: 60 });
});

describe("itai-rodeh", () => {
  // The published expectations: QComp, leader_sync, with n - 1 values.
  test.each([
    [3, 4 / 3],
    [4, 27 / 20],
    [5, 256 / 225],
  ])("on %i processes takes %f phases on average", (n, expected) => {
    const network = ring(upTo(n));
    const phases = upTo(2000).map(
      (seed) => simulation("itai-rodeh", network, { seed, phases: true }).run().phases.length,
    );
    const standardError = Math.sqrt((expected * (expected - 1)) / phases.length);
    expect(Math.abs(mean(phases) - expected)).toBeLessThan(3 * standardError);
  });

  test("elects one leader, which the seed alone decides", async () => {
    const holds = fc.property(fc.integer({ min: 1, max: 8 }), anySeed, anyPlacement, async (n, seed, placement) => {
      const network = generate({ n, seed });
      const { leaders, rounds } = simulation("itai-rodeh", network, { seed }).run();
      const result = await runOn(placement, "itai-rodeh", network, { seed, phases: true });
      expect(result).toMatchObject({ verdict: "ok", leaders, rounds });
      for (const { messages } of result.phases) expect(messages).toBeLessThanOrEqual(2 * n * n);
    });
    await fc.assert(holds, { seed: 1, numRuns: 40 });
  });
});
