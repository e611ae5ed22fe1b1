import * as fc from "fast-check";
import { graph, resolveSetup, ring, Simulation } from "ringleader";
import { echoExtinction, franklin } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { channels, seeds, simulate } from "../../packages/runtime/test/arbitraries.js";

const idLists = fc.uniqueArray(fc.integer({ min: -50, max: 50 }), { minLength: 1, maxLength: 20 });
const models = fc.record({ seed: seeds, channels, delay: fc.constantFrom(undefined, "0..5", "heavy:1") });

test("franklin elects the largest initiator within its bound, on FIFO channels or not", async () => {
  const rings = idLists.chain((ids) => fc.tuple(fc.constant(ids), fc.subarray(ids, { minLength: 1 })));
  let overtakes = 0;
  await fc.assert(
    fc.property(rings, models, ([ids, initiators], model) => {
      const result = simulate(franklin, { network: ring(ids), initiators, ...model });
      expect(result).toMatchObject({ verdict: "ok", leaders: [Math.max(...initiators)] });
      expect(result.messages.election).toBeLessThanOrEqual(franklin.about.bound.atMost(result));
      overtakes += result.messages.overtakes;
    }),
    { seed: 7, numRuns: 500 },
  );
  expect(overtakes).toBeGreaterThan(0);
});

test("franklin at least halves its candidates in each phase, at 2n messages a phase", () => {
  const setup = resolveSetup(franklin, { network: ring([8, 1, 5, 2, 7, 3, 6, 4]), seed: 1 });
  expect(new Simulation(franklin, setup, { phases: true }).run().phases).toEqual(
    [8, 4, 2, 1].map((survivors, phase) => ({ phase, survivors, messages: 16 })),
  );
});

test("echo-extinction elects the largest initiator of each component within its bound", async () => {
  const pairs = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 40, size: "max" });
  await fc.assert(
    fc.property(idLists, pairs, fc.func(fc.boolean()), models, (ids, ends, initiates, model) => {
      const sorted = ends.map((pair) => pair.map((end) => end % ids.length).sort((one, other) => one - other));
      const edges = [...new Map(sorted.map((pair) => [String(pair), pair])).values()].filter(([from, to]) => from < to);
      const network = graph({ ids, from: edges.map(([from]) => from), to: edges.map(([, to]) => to) });
      const groups = Array.from({ length: network.components().count }, (_, component) =>
        ids
          .filter((_id, at) => network.components().of(at) === component)
          .filter((id, at) => at === 0 || initiates(id)),
      );
      const result = simulate(echoExtinction, { network, initiators: groups.flat(), ...model });
      expect(result.verdict).toBe("ok");
      expect(new Set(result.leaders)).toEqual(new Set(groups.map((group) => Math.max(...group))));
      expect(result.messages.election).toBeLessThanOrEqual(echoExtinction.about.bound.atMost(result));
    }),
    { seed: 7, numRuns: 500 },
  );
});

test.each([[[1]], [[1, 2]], [[3, 1, 2]]])("echo-extinction runs on the ring %j", (ids) => {
  expect(simulate(echoExtinction, { network: ring(ids) })).toMatchObject({ verdict: "ok", leaders: [ids.length] });
});
