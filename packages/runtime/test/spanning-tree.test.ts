import { defineAlgorithm, graph, run, spanningTree, treeEdges } from "ringleader";
import { expect, test } from "vitest";

/** On a triangle whose edges 1-2, 2-3 and 1-3 have `weights`, each process decides on branches to the ids given. */
function decide(neighbours, { weights = [1, 2, 3], minimum = true, decision = {} } = {}) {
  const algorithm = defineAlgorithm({
    name: "told",
    network: "graph",
    initiators: "all",
    knowsNeighbours: true,
    problem: spanningTree({ minimum }),
    start(self) {
      const branches = [0, 1].filter((port) => neighbours[self.id - 1].includes(self.neighbourId(port)));
      self.decide({ leader: 1, branches, ...decision });
      self.halt();
    },
    receive() {},
  });
  const network = graph({ ids: [1, 2, 3], from: [0, 1, 0], to: [1, 2, 2], weights });
  return run(algorithm, { network, engine: "sim" });
}

const PATH = [[2], [1, 3], [2]];
const FORK = [[2, 3], [1], [1]];

test("the minimum tree passes, and its edges can be read", async () => {
  const result = await decide(PATH);
  expect(result).toMatchObject({ verdict: "ok", leaders: [1], tree: { weight: 3, components: 1 } });
  expect(treeEdges(result.outcome)).toEqual([
    { from: 0, to: 1, weight: 1 },
    { from: 1, to: 2, weight: 2 },
  ]);
});

test("any of several minimum trees passes, and any tree where none is asked for", async () => {
  expect((await decide(FORK, { weights: [1, 2, 2] })).verdict).toBe("ok");
  expect((await decide(FORK, { minimum: false })).verdict).toBe("ok");
});

// biome-ignore format: a case a line
test.each([
  [FORK, {}, "an edge of weight 3 where Kruskal's has one of 2"],
  // The two trees' sums are the same double.
  [FORK, { weights: [-1e17, 2, 3] }, "an edge of weight 3 where Kruskal's has one of 2"],
  [[[2], [1, 3], []], {}, "2 has a branch to 3, which has none back"],
  [[[2, 3], [1, 3], [1, 2]], {}, "the edge 2-3 closes one"],
  [[[2], [1], []], {}, "no branches connect 1 with its neighbour 3"],
  [PATH, { decision: { branches: [2] } }, "not a list of its ports"],
  [PATH, { decision: { branches: undefined } }, "not a list of its ports"],
])("%j with %j is violated: %s", async (neighbours, options, complaint) => {
  expect(await decide(neighbours, options)).toMatchObject({ verdict: "violated", problems: expect.arrayContaining([expect.stringContaining(complaint)]) });
});
