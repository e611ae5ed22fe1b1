import * as fc from "fast-check";
import { generate, graph, run, treeEdges } from "ringleader";
import { findAlgorithm, ghs } from "ringleader/algorithms";
import { Random, TOPOLOGIES } from "ringleader/internal";
import { describe, expect, test } from "vitest";
import { anyDelay, anyPlacement, anySeed, PLACEMENTS, runOn, simulation, upTo } from "./support.js";

const MST_ALGORITHMS = ["ghs", "sync-kruskal"];

// biome-ignore format: one edge after another
const EXAMPLE = graph([[0, 1, 3], [1, 2, 1], [2, 3, 6], [3, 4, 2], [4, 5, 5], [0, 5, 4], [1, 4, 7], [2, 5, 8]]);

describe.each(PLACEMENTS)("placed as %s", (placement) => {
  test("ghs sends the expected messages on the example", async () => {
    expect(await runOn(placement, "ghs", EXAMPLE)).toMatchObject({
      verdict: "ok",
      leaders: [5],
      tree: { weight: 15, components: 1 },
      messages: {
        election: 54,
        announcement: 5,
        byType: { connect: 8, initiate: 12, accept: 5, report: 12, "change-root": 2 },
      },
    });
  });

  test("sync-kruskal merges the example's six fragments into two, then one", async () => {
    const { tree, phases } = await runOn(placement, "sync-kruskal", EXAMPLE, { phases: true });
    expect(tree).toEqual({ weight: 15, components: 1 });
    expect(phases.map(({ survivors }) => survivors)).toEqual([6, 2]);
  });

  test("a message that ghs postpones does not block its channel", async () => {
    // biome-ignore format: one edge after another
    const result = await runOn(placement, "ghs", graph([[1, 2, 1], [1, 3, 2]]));
    expect(result).toMatchObject({ verdict: "ok", tree: { weight: 3 } });
  });

  test.each(MST_ALGORITHMS)("%s spans rings, those of one and two included", async (name) => {
    for (const n of [1, 2, 3, 7]) {
      for (const order of ["ascending", "descending"] as const) {
        const result = await runOn(placement, name, generate({ n, order }));
        expect(result).toMatchObject({ verdict: "ok", tree: { weight: n - 1, components: 1 } });
      }
    }
  });
});

test("whether two tests cross, and so save a reject, depends on the schedule", () => {
  const splits = upTo(30).map((seed) => {
    const { byType } = simulation("ghs", EXAMPLE, { seed }).run().messages;
    return `${byType.test} tests, ${byType.reject} rejects`;
  });
  expect(new Set(splits)).toEqual(new Set(["12 tests, 3 rejects", "13 tests, 2 rejects"]));
});

/** Edges as [lower id, higher id, weight]. With ties broken by ids, the minimum forest is unique. */
function kruskal(ids: number[], edges: number[][]) {
  const component = new Map(ids.map((id) => [id, id]));
  const forest = edges
    .toSorted((one, other) => one[2] - other[2] || one[0] - other[0] || one[1] - other[1])
    .filter(([low, high]) => {
      const [kept, merged] = [component.get(low), component.get(high)];
      for (const [id, label] of component) if (label === merged) component.set(id, kept);
      return kept !== merged;
    });
  return { forest, roots: [...new Set(component.values())] };
}

const anyWeight = fc.oneof(
  fc.integer({ min: -2, max: 2 }),
  fc.constantFrom(0.1, 0.2, 0.3, 1e-300, 1e17, -1e17),
  fc.nat(),
);

/** Often disconnected, with ties. */
const anyGraph = fc
  .uniqueArray(fc.integer({ min: -50, max: 50 }), { minLength: 1, maxLength: 24, size: "max" })
  .chain((ids) => {
    const pairs = ids.flatMap((low) => ids.filter((high) => high > low).map((high) => [low, high]));
    return fc.record({
      ids: fc.constant(ids),
      pairs: fc.shuffledSubarray(pairs, { maxLength: Math.min(pairs.length, 3 * ids.length) }),
      weights: fc.iterator(anyWeight, { minLength: Infinity }),
      eager: fc.subarray(ids),
    });
  });

test.each(MST_ALGORITHMS)("%s finds Kruskal's forest within its bounds, however it is run", async (name) => {
  const model = fc.record({ delay: anyDelay, seed: anySeed });
  const holds = fc.property(
    anyGraph,
    model,
    anyPlacement,
    async ({ ids, pairs, weights, eager }, options, placement) => {
      const n = ids.length;
      const edges = pairs.map(([low, high]) => [low, high, weights.next().value]);
      const [from, to] = [0, 1].map((end) => edges.map((edge) => ids.indexOf(edge[end])));
      const network = graph({ ids, from, to, weights: edges.map((edge) => edge[2]) });
      const { forest, roots } = kruskal(ids, edges);
      const initiators = name === "ghs" ? [...new Set([...roots, ...eager])] : undefined;
      const result = await runOn(placement === "each" && n > 8 ? "packed" : placement, name, network, {
        ...options,
        initiators,
        phases: true,
      });
      expect(result).toMatchObject({ verdict: "ok", tree: { components: roots.length } });
      expect(result.leaders).toHaveLength(roots.length);
      const found = treeEdges(result.outcome).map((edge) => {
        const ends = [ids[edge.from], ids[edge.to]];
        return [Math.min(...ends), Math.max(...ends), edge.weight];
      });
      expect(found.sort()).toEqual(forest.sort());
      expect(result.messages.announcement).toBe(forest.length);
      const bound = findAlgorithm(name).about.bound.atMost({ n, edges: edges.length, initiators: n });
      expect(result.messages.election).toBeLessThanOrEqual(bound);
      if (name === "ghs") expect(bound).toBe(Math.floor(5 * n * Math.log2(n) + 2 * edges.length));
      else expect(result.phases.length).toBeLessThanOrEqual(Math.ceil(Math.log2(n)));
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 120 });
});

test.each(TOPOLOGIES)("both find the same tree on a larger %s", async (topology) => {
  const network = generate({ n: topology === "complete" ? 60 : 600, topology, seed: 3 });
  const results = [await runOn("packed", "ghs", network), await runOn("packed", "sync-kruskal", network)];
  expect(results.map(({ verdict }) => verdict)).toEqual(["ok", "ok"]);
  expect(treeEdges(results[0].outcome)).toEqual(treeEdges(results[1].outcome));
});

test("sync-kruskal needs all lg n phases where fragments only pair off", () => {
  const line = graph(Array.from({ length: 15 }, (_, at) => [at, at + 1, (at + 1) & -(at + 1)]));
  const { verdict, phases } = simulation("sync-kruskal", line, { phases: true }).run();
  expect(verdict).toBe("ok");
  expect(phases.map(({ survivors }) => survivors)).toEqual([16, 8, 4, 2]);
});

test("ghs is right where every process is a hub, whatever the schedule", () => {
  for (const seed of upTo(20)) {
    const network = generate({ n: 40, topology: "random", degree: 33, seed });
    expect(simulation("ghs", network, { seed, delay: "heavy:1" }).run().verdict).toBe("ok");
  }
});

test("the hub of a wheel does not go through its waiting requests after every message", async () => {
  const [spokes, random] = [2000, new Random(1)];
  const wheel = upTo(spokes).flatMap((id) => [
    [0, id, 1 + random.next()],
    [id, (id % spokes) + 1, random.next()],
  ]);
  let calls = 0;
  const counting = {
    ...ghs,
    receive(self, message, port) {
      calls++;
      ghs.receive(self, message, port);
    },
  };
  const { verdict, messages } = await run(counting, { network: graph(wheel), engine: "sim", seed: 1 });
  expect(verdict).toBe("ok");
  expect(calls).toBeLessThan(2 * messages.total);
});
