import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { FILE_LIMITS, parseEdges, parseGraph, readGraph } from "ringleader/formats";
import { afterAll, describe, expect, test } from "vitest";
import { describeGraph, describeNetwork } from "./describe.js";

const NAMED = "Ayr-Bath:2.5 Bath-Cork:-1 Düren";

test.each([
  ["towns.graphml", "graphml", NAMED],
  ["towns.gexf", "gexf", NAMED],
  ["towns.gml", "gml", NAMED],
  ["towns.dot", "dot", NAMED],
  ["towns.json", "json", NAMED],
  ["towns.csv", "edge-list", NAMED],
  ["towns.net", "pajek", NAMED],
  ["towns-matrix.csv", "matrix", "Ayr-Bath:2.5 Bath-Cork:-1.5 Düren"],
  ["towns-matrix.json", "matrix", "Ayr-Bath:2.5 Bath-Cork:-1.5 Düren"],
  ["towns-lists.txt", "adjacency-list", NAMED],
  ["towns-lists.json", "adjacency-list", NAMED],
  ["towns-pairs.txt", "pairs", NAMED],
  ["towns-typed.txt", "typed-edges", NAMED],
  ["towns.gr", "dimacs", "1-2:2.5 2-3:-1 4"],
  ["towns.mtx", "matrix-market", "1-2:2.5 2-3:-1 4"],
  ["towns.txt", "edge-list", "1-2:2.5 2-3:-1 0"],
])("reads %s, whatever its extension and line ends", async (file, format, expected) => {
  const path = fileURLToPath(new URL(`fixtures/files/${file}`, import.meta.url));
  const resaved = readFileSync(path, "utf8").replace(/\r?\n/g, "\r");
  for (const read of [await readGraph(path), await parseGraph(resaved, { name: "wrong.csv" })]) {
    expect([read.format, describeNetwork(read.network)]).toEqual([format, expected]);
  }
});

describe("the shared rules", () => {
  test("make a simple graph and count each change", async () => {
    const { network, notes, weight } = await parseGraph("digraph { a->b [WEIGHT=5]; b->a [WEIGHT=3]; a->a; b->c }");
    expect([describeNetwork(network), weight]).toEqual(["a-b:3 b-c:1", "WEIGHT"]);
    expect(notes).toEqual({ selfLoops: 1, parallelEdges: 1, missingWeights: 1, directedEdges: 4 });
  });

  test("ask which attribute is the weight", async () => {
    const text = "from,to,id,km,toll,road\na,b,1,7,2,A1";
    await expect(parseGraph(text)).rejects.toThrow('but have "km" and "toll": choose with --weight');
    await expect(describeGraph(text, "miles")).rejects.toThrow('no attribute "miles" but have "km" and "toll"');
    await expect(describeGraph(text, "road")).rejects.toThrow('Line 2 of the graph: the weight "A1" is not a number');
    expect([await describeGraph(text, "KM"), await describeGraph(text, "none")]).toEqual(["a-b:7", "a-b:1"]);
  });

  test.each([
    ["30 -1\n-1 7", [30, -1, 7], ["30", "-1", "7"]],
    ["7 07\n07 9", [1, 2, 3], ["7", "07", "9"]],
    ["9007199254740993 9007199254740992", [1, 2], ["9007199254740993", "9007199254740992"]],
    ['graph [ node [ id 5 label "x" ] node [ id 8 label "y" ] ]', [5, 8], ["x", "y"]],
    ['graph [ node [ id 5 label "x" ] node [ id 8 label "x" ] ]', [5, 8], ["5", "8"]],
    ['graph [ node [ id "LHR" label "x" ] node [ id "CDG" label "y" ] ]', [1, 2], ["LHR", "CDG"]],
  ])("give ids and names to %j", async (text, ids, names) => {
    const { network } = await parseGraph(text);
    expect([[...network.ids], ids.map((_, process) => network.name(process))]).toEqual([ids, names]);
  });
});

test.each([
  ["graph { a -- {b c} -- d [weight=2] }", "a-b:2 a-c:2 b-d:2 c-d:2"],
  ["graph { edge [weight=2]; { edge [weight=3] a -- b } b -- c; c -- d [weight=1e-1] }", "a-b:3 b-c:2 c-d:0.1"],
  ["graph { subgraph s { a { b } } c -- subgraph s { d } }", "a-c:1 b-c:1 c-d:1"],
  ['graph { a, b -- -1.5; "node" }', "-1.5-a:1 -1.5-b:1 node"],
  ['{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":1,"target":0}]}', "a-b:1"],
  ['{"nodes":[{"id":1},{"id":2},{"id":3}],"links":[{"source":0,"target":2}]}', "1-3:1 2"],
  ['{"nodes":[{"name":"a"},{"name":"b"}],"edges":[{"from":"a","to":"b"},]}', "a-b:1"],
  ['{"elements":[{"data":{"id":"a"}},{"data":{"id":"b"}},{"data":{"source":"a","target":"b","weight":2}}]}', "a-b:2"],
  ['{"nodes":[{"key":"a"},{"key":"b"}],"edges":[{"source":"a","target":"b","attributes":{"weight":2}}]}', "a-b:2"],
  ['{"graph":{"nodes":{"a":{},"__proto__":{}},"edges":[{"source":"a","target":"__proto__"}]}}', "__proto__-a:1"],
  ['[["a","b",2],["b",9007199254740993,{"weight":NaN}]]', "9007199254740993-b:1 a-b:2"],
  ['<graphml><graph><node id="a"/><node id="a"/><edge source="a" target="b"/></graph></graphml>', "a-b:1"],
  ['<gexf><graph><edge source="a" target="b"/><node id="a"/><node id="a"/></graph></gexf>', "a-b:1"],
  ['{"nodes":[{"id":"a"},{"id":"c"},{"id":"a"}],"links":[{"source":"a","target":"b"}]}', "a-b:1 c"],
  ['{"nodes":[{"id":1},{"id":"2"}],"links":[{"source":"1","target":2},{"source":1,"target":3}]}', "1-2:1 1-3:1"],
  ["strict graph { a -- b [weight=2]; b -- c [weight=3]; b -- a [weight=5]; edge [weight=1]; b -- c }", "a-b:5 b-c:3"],
  [
    'graph { edge [weight="1,500"]; a -- b [weight=2.5]; b -- c; c -- d [weight="2,500"] }',
    "a-b:2.5 b-c:1500 c-d:2500",
  ],
  ['strict graph { a -- b [weight="1,500"]; b -- c [weight=3]; a -- b [weight=2000] }', "a-b:2000 b-c:3"],
  ["strict digraph { a -> b [weight=2]; b -> a [weight=5] }", "a-b:2"],
  ["*Network n\n*Vertices 3\n*Arcslist\n1 2 3\n*Edgeslist\n2 3", "1-2:1 1-3:1 2-3:1"],
  ["*vertices 3\n*matrix\n0 4 0\n4 0 0\n0 0 0", "1-2:4 3"],
  ['[["source","target"],["a","b"]]', "a-b:1"],
  ['[[1,2,{"weight":5}],[2,3,{"weight":7}]]', "1-2:5 2-3:7"],
  ['{"edges":[["a","b",{"weight":5}]]}', "a-b:5"],
  ['[["Zoe\u0308","a"],["Zoë","b"]]', "Zoë-a:1 Zoë-b:1"],
  ["p edge 3 2\nn 1 5\ne 1 2\ne 3 2", "1-2:1 2-3:1"],
  ["%%MatrixMarket matrix coordinate pattern general\n2 2 3\n1 1\n1 2\n2 1", "1-2:1"],
  ["%%MatrixMarket matrix array integer symmetric\n3 3\n0\n4\n0\n0\n5\n0", "1-2:4 2-3:5"],
  ["%%MatrixMarket matrix array real general\n2 2\n0\n4\n3\n0", "1-2:3"],
])("reads %j", async (text, expected) => {
  expect(await describeGraph(text)).toBe(expected);
});

test.each([
  [["1,5", "9,5"], 1.5],
  [["9,5", "1,500", "2,500"], 1.5],
  [["1,500", "900.5"], 900.5],
  [["", "3", ""], 3],
])("a GEXF weight that is %j over time counts as %d", async (values, weight) => {
  const inside = values.map((value) => `<attvalue for="weight" value="${value}"/>`).join("");
  const text = `<gexf><graph><edge source="a" target="b"><attvalues>${inside}</attvalues></edge></graph></gexf>`;
  expect(await describeGraph(text)).toBe(`a-b:${weight}`);
});

test.each([
  ['<graphml>\n<graph>\n<node id="a">\n</graph>', /^Line 4 .* XML is broken/],
  ['<graphml><graph><node id="a"/>\n<edge source="0" target="1"/></graph></graphml>', /^Line 2 .* ends at "0"/],
  ["graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", /^Line 2 .* ends at "2"/],
  ["graph [ node [ id 1 ]\nnode [ id 1 ] ]", /^Line 2 .* second node has the id "1"/],
  ['{"nodes":[{"x":1},{"x":2}],"links":[\n{"source":1,"target":2}]}', /^Line 2 .* ends at "2"/],
  ['<gexf><graph><edges>\n<edge source="a"/></edges></graph></gexf>', /^Line 2 .* has no "target"/],
  ["graph [\nnode [ id 1 ]\nnode [ id 2", /^Line 3 .* never closed/],
  ["graph {\na -- b\nb -- ;\n}", /^Line 3 .* a name should stand at ";"/],
  ["graph {\nhost-1 -- b }", /^Line 2 .* needs quotation marks/],
  ["graph {\na -- b [weight=0,5] }", /^Line 2 .* decimals with a point/],
  ["graph { a }\ngraph { b }", /^Line 2 .* more than one graph/],
  ['{"links":[\n{"source":1 "target":2}]}', /^Line 2 .*comma expected/],
  ['{"links":[\n{"source":1,"target":2},\n{"source":1}]}', /^Line 3 .* has no "target"/],
  ['{"nodes":["Ayr","Bath"],"links":[\n["Ayr","bath "]]}', /^Line 2 .* "bath ", which may be the node "Bath"/],
  ['{"nodes":[{"id":1},\n{"id":"1"}],"links":[]}', /^Line 2 .* id "1" stands both with and without quotation marks/],
  ['{"nodes":["true",true],"links":[]}', /id "true" stands both/],
  ['{"nodes":[{"id":[0,1]},{"id":"[0,1]"}],"links":[]}', /id "\[0,1\]" stands both/],
  ['[[1,2],\n["1",3]]', /^Line 2 .* id "1" stands both/],
  ['[[1,2,0,{"weight":5}]]', /^Line 1 .* a weight or a key/],
  ["p sp 3 2\na 1 2 5", /^Line 1 .* count of edges is 2, but the file lists 1/],
  ["p edge 3 1\ne 1 4", /^Line 2 .* leaves the nodes 1 to 3/],
  ["%%MatrixMarket matrix coordinate real general\n2 3 0", /^Line 2 .* 2 by 3/],
  ["a b\nM\uFFFDller b", /^Line 2 .* not UTF-8/],
  ["*Vertices 2\n*Edges\n1 3", /^Line 3 .* leaves the nodes 1 to 2/],
  ["*Vertices 2\n*Matrix\n0 1\n1", /the matrix has 3 cells/],
  ["*Vertices 2\n*Partition p\n1", /^Line 2 .* "\*Partition" is not read/],
  ["*Vertices 2\n*Edges\n1 2 x", /^Line 3 .* "x" is not a number/],
])("refuses %j", async (text, message) => {
  await expect(parseGraph(text)).rejects.toThrow(message);
});

describe("limits", () => {
  const group = (letter: string) => Array.from({ length: 6000 }, (_, at) => letter + at).join(" ");
  test.each([
    ["DOT", `graph ${"{".repeat(9999)}`, "nesting"],
    ["GML", `graph [${"a [".repeat(9999)}`, "nesting"],
    ["JSON", "[".repeat(9999), "nesting"],
    ["XML", `<graphml>${"<a>".repeat(9999)}`, "nesting"],
    ["DIMACS", "p edge 99999999999 0", "more nodes"],
    ["a product of groups", `graph { {${group("a")}} -- {${group("b")}} }`, "more edges"],
  ])("stop %s", async (_what, text, message) => {
    await expect(parseGraph(text)).rejects.toThrow(message);
  });
});

describe("a file that is no graph", () => {
  const folder = mkdtempSync(join(tmpdir(), "ringleader-formats-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "empty"), " \n");
  writeFileSync(join(folder, "packed"), gzipSync("1 2"));
  writeFileSync(join(folder, "wide"), "1\t2\r\n", "utf16le");
  writeFileSync(join(folder, "latin"), "Düren Ayr", "latin1");
  writeFileSync(join(folder, "huge"), "");
  truncateSync(join(folder, "huge"), FILE_LIMITS.bytes + 1);

  test.each([
    ["missing", "no such file"],
    [".", "it is a folder"],
    ["empty", "There is nothing in"],
    ["packed", "unpack it"],
    ["wide", "UTF-16 with no byte-order mark"],
    ["latin", "not UTF-8 text"],
    ["huge", "limit of 256 MB"],
  ])("%s gets a sentence", async (file, message) => {
    await expect(readGraph(join(folder, file))).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining(message),
    });
  });
});

describe("typed edges", () => {
  test.each([
    ["1-2:5,2-3:7", "1-2:5 2-3:7"],
    [" 1 - 2 : -0.5 ; 2-3 3-2:0, 4-4,", "1-2:-0.5 2-3:0 4"],
    ["New York-Room 2:1e-3, a->b", "New York-Room 2:0.001 a-b:1"],
  ])("reads %j", (text, expected) => {
    expect(describeNetwork(parseEdges(text).network)).toBe(expected);
  });

  test.each([
    ["1-2:0,5", '"5" is not an edge'],
    ["1-2 5", '"5" is not an edge'],
    ["1-2-3", '"1-2-3" is not an edge'],
    ["1-2:x", 'the weight "x" is not a number'],
  ])("refuses %j", (text, message) => {
    expect(() => parseEdges(text)).toThrow(message);
  });
});
