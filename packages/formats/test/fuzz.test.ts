import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { InputError } from "ringleader/core";
import { parseEdges, parseGraph, parseIds } from "ringleader/formats";
import { expect, test } from "vitest";

const FIXTURES = new URL("fixtures/files/", import.meta.url);
const PIECES = [
  ..."\"'\\,;:|#%=+-.&{}[]()*<>/ \t\n\r\u202801e",
  "",
  "--",
  "->",
  "INF",
  "/*",
  "null",
  "1e999",
  "99999999999",
  "&#999999;",
];

/** `text` with a few stretches replaced by troublesome pieces, or by other stretches of it. */
function damaged(text: string) {
  const place = fc.nat(text.length);
  const copy = fc.tuple(place, fc.nat(30)).map(([at, length]) => text.slice(at, at + length));
  const edit = fc.tuple(place, fc.nat(8), fc.oneof(fc.constantFrom(...PIECES), copy));
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) => edits.reduce((now, [at, cut, piece]) => now.slice(0, at) + piece + now.slice(at + cut), text));
}

async function fuzz(texts: fc.Arbitrary<string>, parse: (text: string) => unknown) {
  const property = fc.property(texts, async (input) => {
    try {
      await parse(input);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toMatch(/^[^\n]{10,400}\.$/);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
}

test.each(readdirSync(FIXTURES))("a damaged %s gives a graph or one sentence", (name) =>
  fuzz(damaged(readFileSync(new URL(name, FIXTURES), "utf8")), (text) => parseGraph(text, { name })),
);

test.each([
  "Title\n3 2\n1 2 {'weight': 3}\n2 3 {}\n",
  "3\n0 2 INF\n2 0 1\nINF 1 0\n",
  "A = [0 2 0; 2 0 1; 0 1 0];",
  "[[0. 2. 0.]\n [2. 0. 1.]\n [0. 1. 0.]]",
  "0 1 2\n1 2\n2\n",
  "1 -> 2 5, 3 7\n2 -> (1, 5)\n",
  "E = [(1, 2, {'weight': 5}), (2, 3, 7)]",
  "*Vertices 2\n*Matrix\n0 1\n1 0\n*Arcslist\n1 2\n",
  '{"nodes":[{"id":"a"},{"id":"b"}],"adjacency":[[{"id":"b","weight":4}],[]]}',
  "%%MatrixMarket matrix array real symmetric\n2 2\n0\n4\n0\n",
  '{"elements":{"nodes":[{"data":{"id":0}},[1]],"edges":[[0,[1],2],{"source":{"id":0},"target":0}]}}',
])("a damaged %j gives a graph or one sentence", (text) => fuzz(damaged(text), parseGraph));

test.each(["edge-list", "matrix", "adjacency-list", "pairs", "typed-edges", "json", "pajek"])(
  "any text that is read as %s gives a graph or one sentence",
  async (format) => {
    for (const text of ["0 2\n2 0", "A: B", "(1,2) 5", "1-2:5", "[[0,1],[1,0]]"]) {
      await fuzz(damaged(text), (input) => parseGraph(input, { format }));
    }
  },
);

test("JSON of any shape gives a graph or one sentence", () => {
  const key = fc.constantFrom(..."nodes edges adjacency matrix graph data id source target weight a".split(" "));
  const { container } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, fc.constantFrom(0, 1, 2, "a", null), tie("container"), tie("container")),
    container: fc.oneof(fc.array(tie("value"), { maxLength: 4 }), fc.dictionary(key, tie("value"), { maxKeys: 3 })),
  }));
  return fuzz(
    container.map((value) => JSON.stringify(value)),
    parseGraph,
  );
});

test("damaged edges give a graph or one sentence", () => fuzz(damaged("1-2:5, New York-b:-0.5 b-c"), parseEdges));

test.each(["3,1,200", "3\n12 40 7\n", 'Ring\nid\n3\n"1.0"\n200\n'])("damaged ids %j give ids or one sentence", (text) =>
  fuzz(damaged(text), parseIds),
);
