import * as fc from "fast-check";
import { graph } from "ringleader/core";
import { treeToCsv, treeToDot } from "ringleader/formats";
import { expect, test } from "vitest";
import { describeGraph, describeNetwork } from "./describe.js";

function pathThrough(names: string[], weights: number[]) {
  const edges = weights.map((weight, from) => ({ from, to: from + 1, weight }));
  const [from, to] = [edges.map((edge) => edge.from), edges.map((edge) => edge.to)];
  return { network: graph({ ids: names.map((_, at) => at), names, from, to, weights }), edges };
}

test("names stay text, and DOT keeps isolated nodes", () => {
  const { network, edges } = pathThrough(["=1+1", 'a"\\', "alone"], [-2.5]);
  expect(treeToCsv(network, edges)).toBe(`source,target,"weight"\n"'=1+1","a""\\",-2.5\n`);
  expect(treeToDot(network, edges)).toBe(String.raw`graph tree {
  // A tree from Ringleader
  "=1+1";
  "a\"\\";
  "alone";
  "=1+1" -- "a\"\\" [weight="-2.5", label="-2.5"];
}
`);
});

test.each([[[2, 3e9]], [[9e7, 9e7]]])("DOT keeps the weights %j from Graphviz's layout", async (weights) => {
  const { network, edges } = pathThrough(["a", "b", "c"], weights);
  const dot = treeToDot(network, edges);
  expect(dot).not.toContain("weight=");
  expect(await describeGraph(dot)).toBe(describeNetwork(network));
});

test("a node called NA among numbers reads back", async () => {
  const { network, edges } = pathThrough(["NA", "1"], [2]);
  expect(await describeGraph(treeToCsv(network, edges))).toBe("1-NA:2");
});

test("a saved tree reads back as the same tree", async () => {
  const piece = fc.constantFrom(..."\"'\\,;|#%=+-@{}<> \t\n10aé", "1.0", "//", "node", "source", "weight");
  const name = fc.string({ unit: piece, minLength: 1, maxLength: 4 });
  const weight = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true })).map((value) => value + 0);
  const names = fc.uniqueArray(name, { minLength: 2, maxLength: 6 });
  const property = fc.property(names, fc.array(weight, { minLength: 5, maxLength: 5 }), async (names, weights) => {
    const { network, edges } = pathThrough(names, weights.slice(0, names.length - 1));
    expect(await describeGraph(treeToDot(network, edges))).toBe(describeNetwork(network));
    expect(await describeGraph(treeToCsv(network, edges))).toBe(describeNetwork(network));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
