import * as fc from "fast-check";
import { bully } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { channels, complete, crashes, seeds, simulate } from "../../packages/runtime/test/arbitraries.js";

const bound = bully.delayBound;

test("the highest living process leads, under crashes and restarts, while delays keep to the bound", async () => {
  const scenarios = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.constantFrom(2, 8, 20)).chain(([n, gap]) =>
    fc.record({
      network: fc.constant(complete(n)),
      seed: seeds,
      channels,
      delay: fc.constantFrom(undefined, `0..${bound}`, bound),
      faults: fc.record({ crashes: crashes(n, gap * bound) }),
    }),
  );
  await fc.assert(
    fc.property(scenarios, (options) => {
      const result = simulate(bully, options);
      const living = result.outcome.processes.filter(({ alive }) => alive).map(({ id }) => id);
      expect(result).toMatchObject({ verdict: "ok", problems: [], leaders: living.slice(-1) });
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("a partition gives two leaders", () => {
  const result = simulate(bully, {
    network: complete(4),
    seed: 1,
    faults: { partitions: [{ side: [1, 2], at: 500 }] },
  });
  expect(result).toMatchObject({ verdict: "violated", leaders: [2, 4] });
  expect(result.problems[0]).toBe('"at most one leader at a time" fails: 2 took the lead while 4 had it.');
});

test("two leaders are a violation even if one steps down after the partition heals", () => {
  const faults = { partitions: [{ side: [1, 2], at: 500, healAt: 1500 }] };
  expect(simulate(bully, { network: complete(4), seed: 1, faults })).toMatchObject({
    verdict: "violated",
    failed: ["at most one leader at a time"],
    leaders: [4],
  });
});

test("delays far beyond the bound give two leaders", () => {
  expect(simulate(bully, { network: complete(3), seed: 1, delay: 10 * bound }).verdict).toBe("violated");
});

test("a variant that never notices its leader's crash is stuck", () => {
  const trusting = { ...bully, alarm: (self, name) => self.state.stage !== "following" && bully.alarm(self, name) };
  const result = simulate(trusting, { network: complete(3), seed: 1, faults: { crashes: [{ process: 3, at: 500 }] } });
  expect(result).toMatchObject({ verdict: "stuck", leaders: [] });
});
