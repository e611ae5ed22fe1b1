import * as fc from "fast-check";
import { generate, graph, InputError, type Network } from "ringleader/core";
import { ORDERS, TOPOLOGIES } from "ringleader/internal/core";
import { expect, test } from "vitest";

const degrees = (network: Network) => Array.from(network.ids, (_, process) => network.degree(process));

test.each([
  ["ascending", [1, 2, 3, 4, 5, 6, 7, 8]],
  ["descending", [8, 7, 6, 5, 4, 3, 2, 1]],
  ["bit-reversal", [1, 5, 3, 7, 2, 6, 4, 8]],
])("the %s order", (order, ids) => {
  expect([...generate({ n: 8, order }).ids]).toEqual(ids);
});

test.each([
  ["ring", [2, 2, 2, 2, 2, 2, 2]],
  ["line", [1, 2, 2, 2, 2, 2, 1]],
  ["star", [6, 1, 1, 1, 1, 1, 1]],
  ["grid", [2, 3, 2, 3, 3, 2, 1]],
  ["complete", [6, 6, 6, 6, 6, 6, 6]],
])("the degrees of a %s", (topology, expected) => {
  expect(degrees(generate({ n: 7, topology }))).toEqual(expected);
});

test("every network is connected, has the ids 1 to n, and is the same for the same seed", async () => {
  const options = fc.record({
    n: fc.integer({ min: 1, max: 40 }),
    topology: fc.constantFrom(...TOPOLOGIES),
    order: fc.constantFrom(...ORDERS.filter((order) => order !== "bit-reversal")),
    seed: fc.nat(),
  });
  const holds = fc.property(options, (each) => {
    const network = generate(each);
    expect(generate(each)).toEqual(network);
    expect(network.components().count).toBe(1);
    expect([...network.ids.toSorted()]).toEqual(Array.from({ length: each.n }, (_, at) => at + 1));
  });
  await fc.assert(holds, { seed: 1, numRuns: 200 });
});

test("given ids take the place of 1 to n", () => {
  for (const topology of ["ring", "complete"])
    expect([...generate({ n: 3, ids: [30, 5, 7], topology }).ids]).toEqual([30, 5, 7]);
  expect(() => generate({ n: 2, ids: [1] })).toThrow("as many ids");
  expect(() => generate({ n: 2, ids: [1, 1] })).toThrow("repeated");
});

test("processes given by id are told by name, where they have one", () => {
  const pair = { ids: [7, 3], from: [0], to: [1] };
  expect(graph({ ...pair, names: ["Ayr", "Bath"] }).namesOf([3, 7])).toEqual(["Bath", "Ayr"]);
  expect(graph(pair).namesOf([3, 7])).toEqual(["3", "7"]);
});

test("another seed gives another network", () => {
  for (const topology of TOPOLOGIES) {
    expect(generate({ n: 20, topology, seed: 1 })).not.toEqual(generate({ n: 20, topology, seed: 2 }));
  }
});

test.each([1.9, 2, 2.5, 10, 18, 19])("a random graph has the mean degree %f", (degree) => {
  expect(generate({ n: 20, topology: "random", degree, seed: 1 }).edges).toBe(10 * degree);
});

test.each([
  [{ n: 0 }, "at least 1"],
  [{ n: 2.5 }, "whole number"],
  [{ n: 1e12 }, "more than the limit"],
  [{ n: 1e6, topology: "complete" }, "more than the limit"],
  [{ n: 3e7, topology: "grid" }, "more than the limit"],
  [{ n: 1e7, topology: "random", degree: 100 }, "more than the limit"],
  [{ n: 5, topology: "torus" }, "choose from ring"],
  [{ n: 5, order: "sorted" }, "choose from random"],
  [{ n: 6, order: "bit-reversal" }, "power of two"],
  [{ n: 5, degree: 2 }, "Only the random topology"],
  [{ n: 5, topology: "random", degree: 5 }, "at most 4"],
  [{ n: 5, topology: "random", degree: 1 }, "too low"],
  [{ n: 5, topology: "random", degree: Number.NaN }, "a number"],
  [{ n: 5, seed: -1 }, "seed"],
])("%j is refused", (options, cause) => {
  expect(() => generate(options)).toThrow(InputError);
  expect(() => generate(options)).toThrow(cause);
});
