import * as fc from "fast-check";
import { raftElection } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { channels, complete, crashes, partitions, seeds, simulate } from "../../packages/runtime/test/arbitraries.js";

const scenarios = fc.integer({ min: 2, max: 7 }).chain((n) =>
  fc.record({
    network: fc.constant(complete(n)),
    seed: seeds,
    channels,
    delay: fc.constantFrom(undefined, "0..10", 10),
    faults: fc.record({
      drop: fc.constantFrom(0, 0.1, 0.5),
      duplicate: fc.constantFrom(0, 0.5),
      crashes: crashes(n, 150),
      partitions: partitions(n, 400),
    }),
  }),
);

test("holds under loss, duplicates, crashes, partitions and reordering", async () => {
  await fc.assert(
    fc.property(scenarios, (options) => {
      expect(simulate(raftElection, options)).toMatchObject({ verdict: "ok", problems: [] });
    }),
    { seed: 7, numRuns: 200 },
  );
});

test.each([1, 2, 3, 5, 20])("elects one leader among %i, whom everyone names", (n) => {
  const { verdict, ending, leaders, outcome } = simulate(raftElection, { network: complete(n), seed: n });
  expect([verdict, ending, leaders.length]).toEqual(["ok", "horizon", 1]);
  for (const { claims } of outcome.processes) expect(claims.at(-1).leader).toBe(leaders[0]);
});

test("a leader cut off from the majority is succeeded, and is no longer the result's leader", () => {
  const options = { network: complete(5), seed: 1 };
  const [first] = simulate(raftElection, options).leaders;
  const result = simulate(raftElection, { ...options, faults: { partitions: [{ side: [first], at: 300 }] } });
  expect(result.verdict).toBe("ok");
  expect(result.leaders).toHaveLength(1);
  expect(result.leaders).not.toContain(first);
});

test.each([
  { partitions: [{ side: [1, 2] }] },
  { crashes: [1, 2].map((process) => ({ process, at: 0 })) },
  { partitions: [{ side: [1, 2], oneWay: true }] },
])("no leader is asked for where no majority can talk: %j", (faults) => {
  expect(simulate(raftElection, { network: complete(4), seed: 1, faults })).toMatchObject({
    verdict: "ok",
    leaders: [],
  });
});

test.each(["crashes", "restarts", "is cut off"])(
  "a variant that never elects again is stuck if its leader %s",
  (fate) => {
    const once = {
      ...raftElection,
      alarm: (self, name) => (name === "heartbeat" || self.state.term === 0) && raftElection.alarm(self, name),
    };
    const options = { network: complete(5), seed: 1 };
    const [process] = simulate(once, options).leaders;
    const faults = {
      crashes: { crashes: [{ process, at: 300 }] },
      restarts: { crashes: [{ process, at: 300, restartAt: 310 }] },
      "is cut off": { partitions: [{ side: [process], at: 300 }] },
    }[fate];
    expect(simulate(once, { ...options, faults })).toMatchObject({
      verdict: "stuck",
      failed: ["a leader emerges once faults stop"],
    });
  },
);

test("with its vote forgotten on restart, two lead one term", () => {
  // 1 and 3 cannot hear each other, and 2 restarts again and again.
  const restarts = Array.from({ length: 40 }, (_, turn) => ({ process: 2, at: 5 * turn, restartAt: 5 * turn }));
  const faults = { partitions: [{ side: [1], other: [3] }], crashes: restarts };
  const options = { network: complete(3), seed: 1, faults };
  expect(simulate(raftElection, options).verdict).toBe("ok");
  expect(simulate({ ...raftElection, durable: ["term"] }, options)).toMatchObject({
    verdict: "violated",
    problems: ['"at most one leader a term" fails: 1 and 3 both lead term 1.'],
  });
});
