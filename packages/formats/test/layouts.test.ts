import * as fc from "fast-check";
import { parseGraph } from "ringleader/formats";
import { expect, test } from "vitest";
import { describeGraph, describeNetwork } from "./describe.js";

async function reading(text: string, options = {}) {
  const { format, network } = await parseGraph(text, options);
  return [format, describeNetwork(network)];
}

test.each([
  ["A: B C\nB: A C\nC: A B", "A-B:1 A-C:1 B-C:1"],
  ["A:B,C\nB:A\nC:A", "A-B:1 A-C:1"],
  ["A: B C\nB: D", "A-B:1 A-C:1 B-D:1"],
  ["My graph\n3\nA: [B]\nB: ['A']\nC: []", "A-B:1 C"],
  ["Vertex 0: 1 2\nVertex 1: 0\nVertex 2: 0", "0-1:1 0-2:1"],
  ["1: 2 3\n2: 1 3\n3: 1 2", "1-2:1 1-3:1 2-3:1"],
  ["A -> B, C\nB -> A\nC -> A\nD", "A-B:1 A-C:1 D"],
  ["0 -> 1 -> 2 -> NULL\n1 -> 0 -> NULL\n2 -> 0 -> NULL", "0-1:1 0-2:1"],
  ["New York: Rome, Los Angeles\nRome: New York", "Los Angeles-New York:1 New York-Rome:1"],
  ["# from NetworkX\n0 1 2\n1 2\n2\n3", "0-1:1 0-2:1 1-2:1 3"],
  ["0,1,2,3\n1,2,3\n2,3\n3", "0-1:1 0-2:1 0-3:1 1-2:1 1-3:1 2-3:1"],
  ["Lab report\nA,B,C\nB,A\nC,A", "A-B:1 A-C:1"],
  ["a b\nb\nc", "a-b:1 c"],
  ["0\n1 2\n2", "1-2:1 0"],
  ["A B C\nB A C\nC A B", "A-B:1 A-C:1 B-C:1"],
  ["A B C D\nB A\nC A\nD A", "A-B:1 A-C:1 A-D:1"],
  ['node,neighbours\nA,"B,C"\nB,A\nC,A', "A-B:1 A-C:1"],
  ["A: B 5, C 3\nB: A 5", "A-B:5 A-C:3"],
  ["A: B 5 C 3\nB: A 5", "A-B:5 A-C:3"],
  ["A: B(5) C (3)\nB: A:5", "A-B:5 A-C:3"],
  ["1: (2,5) (3, 0.5)\n2: [(1, 5)]", "1-2:5 1-3:0.5"],
  ["1: 2 5, 3 7\n2: 1 5", "1-2:5 1-3:7"],
  ["1: 2 5 3 7\n2: 1 5\n3: 1 7", "1-2:5 1-3:7"],
  ["1\t2,5\t3,7\n2\t1,5\n3\t1,7\n4", "1-2:5 1-3:7 4"],
  ["graph = {\n  'A': {'B': 5, 'C': 3},\n  'B': {'A': 5},\n}", "A-B:5 A-C:3"],
  ['{"A": ["B", "C"], "B": ["A"], "D": []}', "A-B:1 A-C:1 D"],
  ['{"A": [["B", 5]], "B": {"A": {"weight": 5}, "C": {"weight": 2}}}', "A-B:5 B-C:2"],
  ['{"graph": [], "nodes": [{"id": "a"}, {"id": "b"}], "adjacency": [[{"id": "b", "weight": 4}], []]}', "a-b:4"],
  ["[[1, 2], [0], [0]]", "0-1:1 0-2:1"],
])("reads the adjacency lists %j", async (text, expected) => {
  expect(await reading(text)).toEqual(["adjacency-list", expected]);
});

test.each([
  "(1,2) 5\n(2,3) 7",
  "(1, 2, 5)\n(2, 3, 7)",
  "(1,2): 5, (2,3): 7",
  "3\n(1 2) = 5\n(2 3) = 7",
  'Edge,Cost\n"(1,2)",5\n"(2,3)",7',
  '"(1","2) 5"\n"(2","3) 7"',
  "(u, v, w)\n(1, 2, 5)\n(2, 3, 7)",
  "E = {(1,2,5), (2,3,7)}",
  "{(1, 2): 5, (2, 3): 7}",
  "edges = [\n  [1, 2, 5],\n  [2, 3, 7],\n]",
  "[(1, 2, {'weight': 5}), ('2', '3', {'weight': 7})]",
])("reads the pairs %j", async (text) => {
  expect(await reading(text)).toEqual(["pairs", "1-2:5 2-3:7"]);
});

test.each(["1-2:5,2-3:7", "1-2:5 2-3:7", "1-2:5\n2-3:7", "Roads\n1 - 2 : 5\n2 -> 3: 7"])(
  "reads the typed edges %j",
  async (text) => {
    expect(await reading(text)).toEqual(["typed-edges", "1-2:5 2-3:7"]);
  },
);

test.each([
  "1 2 3\n2 3 1\n3 1 2",
  "1 2 3\n2 3 4\n3 4 5",
  "1 2 5\n3 1 4\n2 3 1",
  "1 2\n2 1",
  "3\n2\n0 1\n1 2",
  "2 0 1\n3 0 1\n4 1 1",
  "source,target,weight\n0,1,5\n1,0,2\n5,2,0",
  "1 2 5 100\n2 3 4 101\n1 3 7 102\n3 4 1 103",
  "1 -2\n3 -4",
  "us-east,eu-west\nus-east,ap-south",
  "host-1,4\nhost-2,4",
  "0-0 0-1\n0-1 1-1",
  "web-1:80 db-1:5432\nweb-2:80 db-1:5432",
  "fe80::1 fe80::2\nfe80::2 fe80::3",
  "http://a.example http://b.example\nhttp://b.example http://c.example",
  "(0, 0)\t(0, 1)\n(0, 1)\t(1, 1)",
  "1 t 5\n2 t 6\n1 2 3",
  "1 <-> 2\n2 <-> 3",
  "id,one,other,weight\n0,1,2,3\n1,0,2,3\n2,0,3,1\n3,1,2,0",
  "Roads\n(in km)\na,b,1\nb,c,2",
  "5,0,1\n6,1,0",
  "3, 1, 2\n2, 1, 5\n3, 2, 7",
  "0|-2\n1|-2",
  'Jean-Luc "New York" 6',
  '"New York" -> Ayr 3',
  "10.0.0.2:80, 10.0.0.1:80\n10.0.0.1:80, 10.0.0.3:80",
])("takes %j for a table of edges", async (text) => {
  expect((await parseGraph(text)).format).toBe("edge-list");
});

test.each([
  ["0 2 3\n0 0 1\n0 0 0", "matrix", "1-2:2 1-3:3 2-3:1"],
  ["0 5\n5 0", "matrix", "1-2:5"],
  ["[[0,1,5],[2,0,3],[1,2,0]]", "matrix", "1-2:1 1-3:1 2-3:2"],
  ["1 2 4\n2 1 3\n3 2 4\n4 1 3", "adjacency-list", "1-2:1 1-4:1 2-3:1 3-4:1"],
  ["[[1,2,3],[0,2],[0,1,3],[0,2]]", "adjacency-list", "0-1:1 0-2:1 0-3:1 1-2:1 2-3:1"],
  ["1-2 5\n2-3 7", "typed-edges", "1-2:5 2-3:7"],
  ["Edge,Cost\nA-B,4\nB-C,3", "typed-edges", "A-B:4 B-C:3"],
])("asks for the layout of %j, and takes either answer", async (text, format, expected) => {
  await expect(parseGraph(text)).rejects.toThrow(new RegExp(`^Line 1 .* --format ${format} or --format edge-list\\.$`));
  expect(await reading(text, { format })).toEqual([format, expected]);
  expect((await reading(text, { format: "edge-list", weight: "none" }))[1]).not.toBe(expected);
});

test.each([
  ["1: 2 5\n2: 3 7", /^Line 1 .* may have weights among its neighbours/, "adjacency-list"],
  ["a -> b -> c\nc -> d", /^Line 1 .* may be a path/, "adjacency-list"],
  ["Graph:\nA: B\nB: A", /^Line 1 .* "Graph" may be a title or a node/, "adjacency-list"],
  ["A: B 5 C\nB: A", /^Line 1 .* "5" does not look like a node/, "adjacency-list"],
  ["1 a.example 5001\n2 b.example 5002\n1 2 5", /^Line 1 .* start a list of nodes/, "edge-list"],
  ["1 a\n2 b\n3 c\n#\n1 2\n2 3", /^Line 1 .* start a list of nodes/, "edge-list"],
  ["1 5001\n2 5002\n1 2 5", /^Line 1 .* start a list of nodes/, "edge-list"],
  ["1 2 5, 2 3 7", /^Line 1 .* "1 2 5" does not look like a node/, "edge-list"],
  ["0: 0 1 1\n1: 1 0\n2: 1 1 0", /^Line 1 .* names a node twice/, "adjacency-list"],
  ["A: B-5, C-3\nB: A-5", /^Line 1 .* no neighbour has a list of its own/, "adjacency-list"],
  ["A\nB\nC\nD\nA B 5\nB C 3", /^Line 4 .* "D" may be a title or a node with no edge/, "edge-list"],
  ["3\n6 90 11\n6 90 15\n6 11 3", /^Line 2 .* start a list of nodes/, "edge-list"],
  ["1,2,5;2,3,7", /^Line 1 .* "1,2,5" does not look like a node/, "edge-list"],
  ["(u,v)\n(a,b)\n(b,c)", /^Line 1 .* may be a heading or an edge/, "pairs"],
])("doubts %j until its layout is named", async (text, message, format) => {
  await expect(parseGraph(text)).rejects.toThrow(message);
  await expect(parseGraph(text)).rejects.toThrow("--format NAME");
  expect((await parseGraph(text, { format })).format).toBe(format);
});

test.each([
  ["2\n6 a.example 5001\n90 b.example 5002\n(6,90) 5", /^Line 2 .* is not written as the lines below it are/],
  ["(1,2) 5\n(2,3 7\n(3,4) 1", /^Line 2 .* is not an edge such as/],
  ["A B 5\n(B,C) 1\n(A,C) 2", /^Line 1 .* is not written as/],
  ["V = {a, b, c}\nE = {(a,b)}", /^Line 1 .* is not written as/],
  ["1-2:5\n2-3-4\n4-5:1\n5-6:1\n6-7:1", /^Line 2 .* "2-3-4" is not an edge/],
  ["A: B\nB C\nC: A\nD: A", /^Line 2 .* is not a node with its neighbours/],
  ["4\nA: B\nB: A", /^Line 1 .* the count of nodes is 4, but the file lists 2/],
  ["2\na b\nb c", /^Line 3 .* "c" is not among the 2/],
  ["A B C D\nB C\nC D", /^Line 1 .* "C" is not a number.* --format NAME chooses among/],
])("refuses %j", async (text, message) => {
  await expect(parseGraph(text)).rejects.toThrow(message);
});

test("checks the options", async () => {
  await expect(reading("1 2", { format: "csv" })).rejects.toThrow(/no format "csv": the formats are graphml, /);
  await expect(reading("graph { a }", { noEdge: 0 })).rejects.toThrow("--no-edge is for an adjacency matrix");
  await expect(reading("1 2", { format: "edge-list", noEdge: 0 })).rejects.toThrow("is for an adjacency matrix");
});

test("a long file of unmarked lists is no table of edges", async () => {
  const ring = Array.from({ length: 500 }, (_, node) => `${node} ${(node + 1) % 500} ${(node + 499) % 500}`);
  await expect(parseGraph(ring.join("\n"))).rejects.toThrow("--format adjacency-list or --format edge-list");
  expect((await parseGraph(`${ring.join("\n")}\n500`)).network).toMatchObject({ n: 501, edges: 500 });
});

test("each layout of a graph gives the graph of its table", async () => {
  const node = fc.integer({ min: 1, max: 9 });
  const edge = fc.tuple(node, node, fc.integer({ min: 1, max: 12 })).filter(([from, to]) => from < to);
  const graphs = fc.uniqueArray(edge, { minLength: 3, selector: ([from, to]) => `${from} ${to}` });
  const property = fc.property(graphs, fc.constantFrom("", "n"), async (numbered, prefix) => {
    const edges = numbered.map(([from, to, weight]) => [prefix + from, prefix + to, weight]);
    const arcs = [...edges, ...edges.map(([from, to, weight]) => [to, from, weight])];
    const lists = (item) =>
      [...new Set(arcs.map(([from]) => from))].map(
        (name) =>
          `${name}: ${arcs
            .filter(([from]) => from === name)
            .map(item)
            .join(" ")}`,
      );
    const expected = await describeGraph(`source,target,weight\n${edges.join("\n")}`);
    for (const lines of [
      edges.map(([from, to, weight]) => `(${from},${to}) ${weight}`),
      edges.map((cells) => `(${cells.join(", ")})`),
      edges.map(([from, to, weight]) => `${from}-${to}:${weight}`),
      lists(([, to, weight]) => `${to}(${weight})`),
      lists(([, to, weight]) => `(${to}, ${weight})`),
    ]) {
      expect(await describeGraph(lines.join("\n"))).toBe(expected);
    }
    expect(await describeGraph(lists(([, to]) => to).join("\n"))).toBe(expected.replace(/:\d+/g, ":1"));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
