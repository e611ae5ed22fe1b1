import * as fc from "fast-check";
import { parseGraph } from "ringleader/formats";
import { expect, test } from "vitest";
import { describeGraph, describeNetwork } from "./describe.js";

const NUMBERED = "1-2:2 1-4:6 2-3:3 2-4:8";
const NAMED = "A-B:2 A-D:6 B-C:3 B-D:8";

test.each([
  "0 2 0 6\n2 0 3 8\n0 3 0 0\n6 8 0 0",
  "4\n0 2 0 6\n2 0 3 8\n0 3 0 0\n6 8 0 0",
  "4 4\n0,2,0,6,\n2,0,3,8,\n0,3,0,0,\n6,8,0,0,",
  "Adjacency matrix of G\n\n0 2 0 6\n2 0 3 8\n0 3 0 0\n6 8 0 0",
  "0 2 -1 6\n2 0 3 8\n-1 3 0 -1\n6 8 -1 0",
  "0 2 ∞ 6\n2 0 3 8\nInf 3 0 INF\n6 8 inf 0",
  "x 2 x 6\n2 x 3 8\nx 3 x x\n6 8 x x",
  "99 2 99 6\n2 99 3 8\n99 3 99 99\n6 8 99 99",
  "- 2 0 6\n2 - 3 8\n0 3 - 0\n6 8 0 -",
  ",2,,6\n2,,3,8\n,3,,\n6,8,,",
  "\t2\t\t6\n2\t\t3\t8\n\t3\t\t\n6\t8\t\t",
  ",,,,\n,0,2,0,6\n,2,0,3,8\n,0,3,0,0\n,6,8,0,0",
  "0;2,0;0;6\n2,0;0;3;8\n0;3;0;0\n6;8;0;0",
  "0 2 0 6\n0 0 3 8\n0 0 0 0\n0 0 0 0",
  "0 2 INF 6\n0 0 3 8\n0 0 0 INF\n0 0 0 0",
  "0\n2 0\n0 3 0\n6 8 0 0",
  "0 2 0 6\n0 3 8\n0 0\n0",
  ",1,2,3,4\n1,0,2,0,6\n2,2,0,3,8\n3,0,3,0,0\n4,6,8,0,0",
  "  1 2 3 4\n1 0 2 0 6\n2 2 0 3 8\n3 0 3 0 0\n4 6 8 0 0",
  "1: 0 2 0 6\n2: 2 0 3 8\n3: 0 3 0 0\n4: 6 8 0 0",
  "[[0,2,0,6],[2,0,3,8],[0,3,0,0],[6,8,0,0]]",
  "[[0. 2. 0. 6.]\n [2. 0. 3.\n  8.]\n [0. 3. 0. 0.]\n [6. 8. 0. 0.]]",
  "array([[0, 2, inf, 6],\n [2, 0, 3, 8],\n [inf, 3, 0, inf],\n [6, 8, inf, 0]], dtype=float32)",
  "n = 4 nodes\n0 2 0 6; % first\n2 0 3 8;\n0 3 0 0;\n6 8 0 0;",
  '{"edges": [[0,2,0,6],[2,0,3,8],[0,3,0,0],[6,8,0,0]]}',
  "A = [0 2 0 6; 2 0 3 8; 0 3 0 0; 6 8 0 0];",
  "A =\n\n     0     2     0     6\n     2     0     3     8\n     0     3     0     0\n     6     8     0     0",
  "int graph[4][4] = {\n{0, 2, 0, 6}, // first\n{2, 0, 3, 8},\n{0, 3, 0, 0},\n{6, 8, 0, 0}\n};",
  "graph = [\n[0, 2, 0, 6],\n[2, 0, 3, 8],\n[0, 3, 0, 0],\n[6, 8, 0, 0]]",
  "[0, 2, 0, 6]\n[2, 0, 3, 8]\n[0, 3, 0, 0]\n[6, 8, 0, 0]",
  '{"n": 4, "adjacency": [[0,2,Infinity,6],[2,0,3,8],[Infinity,3,0,NaN],[6,8,NaN,0]]}',
])("reads the matrix %j", async (text) => {
  const { format, network, notes } = await parseGraph(text);
  expect([format, describeNetwork(network)]).toEqual(["matrix", NUMBERED]);
  expect(Object.values(notes)).toEqual([0, 0, 0, 0]);
});

test.each([
  "  A B C D\nA - 2 - 6\nB 2 - 3 8\nC - 3 - -\nD 6 8 - -",
  "A 0 2 0 6\nB 2 0 3 8\nC 0 3 0 0\nD 6 8 0 0",
  "A,B,C,D\n0,2,0,6\n2,0,3,8\n0,3,0,0\n6,8,0,0",
  ",A,B,C,D\n0,0,2,0,6\n1,2,0,3,8\n2,0,3,0,0\n3,6,8,0,0",
  "Distances from A to D\nFrom/To\tA\tB\tC\tD\nA\t\t2\t\t6\nB\t\t\t3\t8\nC\nD",
  "| | A | B | C | D |\n|---|---|---|---|---|\n| A | 0 | 2 | 0 | 6 |\n| B | 2 | 0 | 3 | 8 |\n| C | 0 | 3 | 0 | 0 |\n| D | 6 | 8 | 0 | 0 |",
  "    A B C D\n-----------\nA | 0 2 0 6\nB | 2 0 3 8\nC | 0 3 0 0\nD | 6 8 0 0",
  '{"A": [0,2,0,6], "B": [2,0,3,8], "C": [0,3,0,0], "D": [6,8,0,0]}',
  '[["","A","B","C","D"],["A",0,2,0,6],["B",2,0,3,8],["C",0,3,0,0],["D",6,8,0,0]]',
])("reads the names in %j", async (text) => {
  expect(await describeGraph(text)).toBe(NAMED);
});

test.each([
  ["0 2 3\n2 0 1\n3 1 0", "1-2:2 1-3:3 2-3:1"],
  [",2,3\n2,,1\n3,1,", "1-2:2 1-3:3 2-3:1"],
  ['{"a": {"a": 0, "b": 2, "c": 0}, "b": {"b": 0, "a": 2, "c": 1}, "c": {"a": 0, "b": 1, "c": 0}}', "a-b:2 b-c:1"],
  [",a,b\na,0,1\nb,1,0", "a-b:1"],
  ["3\n6 90 11\n0 5 0\n5 0 2\n0 2 0", "11-90:2 6-90:5"],
  ["node1,node2,node3\n0,5,0\n5,0,2\n0,2,0", "node1-node2:5 node2-node3:2"],
  ["- 5 -\n5 - -\n- - -", "1-2:5 3"],
  [",5,\n5,,\n,,", "1-2:5 3"],
  ["1 1 0 0\n1 1 1 0\n0 1 1 0\n0 0 0 1", "1-2:1 2-3:1 4"],
  ["FALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE", "1-2:1 2-3:1"],
  ["0 5 0 0\n3 0 1 0\n0 0 0 2\n7 0 0 0", "1-2:3 1-4:7 2-3:1 3-4:2"],
  ["0 999 0\n999 0 2\n0 2 0", "1-2:999 2-3:2"],
])("reads %j", async (text, expected) => {
  expect(await describeGraph(text)).toBe(expected);
});

test.each([
  ["0 2 999\n2 0 1\n999 1 0", "999", "1-2:2 2-3:1", "1-2:2 1-3:999 2-3:1"],
  ["0 0 INF\n0 0 1\nINF 1 0", "0", "2-3:1 1", "1-2:0 2-3:1"],
  ["0 -1 -2\n-1 0 1\n-2 1 0", "-1", "1-3:-2 2-3:1", "1-2:-1 1-3:-2 2-3:1"],
])("asks what stands for no edge in %j", async (text, value, without, kept) => {
  await expect(parseGraph(text)).rejects.toThrow(`give --no-edge ${value} if it means no edge, or else --no-edge INF`);
  expect(describeNetwork((await parseGraph(text, { noEdge: value })).network)).toBe(without);
  expect(describeNetwork((await parseGraph(text, { noEdge: "INF" })).network)).toBe(kept);
});

test("any word can stand for no edge", async () => {
  const text = "0 2 ? 1\n2 0 1 1\n? 1 0 1\n1 1 1 0";
  await expect(parseGraph(text)).rejects.toThrow(/^Line 1 .* "\?" is not a number: .* --no-edge/);
  expect((await parseGraph(text, { noEdge: "?" })).network.edges).toBe(5);
});

test.each([
  ["0 2 0 6\n2 0 3\n0 3 0 0\n6 8 0 0", /^Line 2 .* has 3 cells where others have 4/],
  ["0 2 1 6\n2 0 3 8\n1 3 0 4", /as many rows as columns/],
  ["5\n0 2 0 6\n2 0 3 8\n0 3 0 0\n6 8 0 0", /as many rows as columns/],
  ["0 2 0 6\n2 0 3 8\n0 3 0 0\n6 8 0 0\n1", /as many rows as columns/],
  ["1 1 0 0\n1 0 1 0\n0 1 0 1", /as many rows as columns/],
  ["0 2 3\n2 0 1\n3 1 0\n\n0 1 4\n1 0 1\n4 1 0", /as many rows as columns/],
  [",A,B,Total\nA,0,2,2\nB,2,0,2\nTotal,2,2,4", /^Line 4 .* "Total" may be a node or hold totals/],
  ["INF 2 3\n2 0 1\n3 1 0\n1", /as many rows as columns/],
  ["#REF!,2,0,6\n2,0,3,8\n0,3,0,0\n6,8,0,0", /^Line 1 .* "#REF!" is not a number/],
  ["0 1 1 1 0 1 1 1 0", /as many rows as columns/],
  [",B,A,C\nA,1,0,2\nB,0,1,3\nC,3,2,0", /^Line 2 .* the row "A" stands where the columns have "B"/],
  [",1,2,3\n1,,4,\n2,4,,6\n3,,6,", /^Line 1 .* may hold names or weights/],
  ["0 2 \uFFFD\n2 0 1\n\uFFFD 1 0", /not UTF-8 text/],
  ['{"matrix": [[0,1,2],[1,0,2]]}', /as many rows as columns/],
])("refuses %j", async (text, message) => {
  await expect(parseGraph(text)).rejects.toThrow(message);
});

test("a symmetric matrix gives its edges, however it is written", async () => {
  const weights = fc.integer({ min: 3, max: 7 }).chain((n) => {
    const row = fc.array(fc.option(fc.integer({ min: 1, max: 50 }), { freq: 3 }), { minLength: n, maxLength: n });
    return fc.array(row, { minLength: n, maxLength: n });
  });
  const style = fc.record({
    marks: fc.constantFrom(["0", "0"], ["0", "-1"], ["0", "INF"], ["-", "-"], ["999", "999"], ["0.0", "inf"]),
    separator: fc.constantFrom(" ", "  ", ",", ", ", ";", "\t"),
    hasCount: fc.boolean(),
    hasHeader: fc.boolean(),
    hasRowNames: fc.boolean(),
  });
  const property = fc.property(weights, style, async (table, { marks, separator, ...has }) => {
    const names = table.map((_, node) => (has.hasHeader || has.hasRowNames ? "ABCDEFG"[node] : `${node + 1}`));
    const weightOf = (one, other) => (one + other === 1 ? 7 : table[Math.min(one, other)][Math.max(one, other)]);
    const rows = names.map((name, from) => [
      ...(has.hasRowNames ? [name] : []),
      ...names.map((_, to) => (from === to ? marks[0] : (weightOf(from, to) ?? marks[1]))),
    ]);
    if (has.hasHeader) rows.unshift(has.hasRowNames ? ["", ...names] : names);
    if (has.hasCount) rows.unshift([names.length]);
    const edges = names.flatMap((from, one) =>
      names.flatMap((to, other) =>
        one === other || weightOf(one, other) ? `${from},${to},${weightOf(one, other) ?? 1}` : [],
      ),
    );
    const text = rows.map((row) => row.join(separator)).join("\n");
    expect(await describeGraph(text)).toBe(await describeGraph(`source,target,weight\n${edges.join("\n")}`));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
