import * as fc from "fast-check";
import { parseGraph } from "ringleader/formats";
import { expect, test } from "vitest";
import { describeGraph } from "./describe.js";

test.each([
  "a b 0.5\nb c 2",
  "a b 0,5\nb c 2",
  "a\tb\t0,5\nb\tc\t2\t",
  "a|b|.5\nb|c|2",
  'a, "b", "0,5"\n,,\n"b" ,c,2,',
  ",a,b,0.5\n,b,c,2",
  "sep=;\na;b;0,5\nb;c;2",
  "a -> b 0.5 # short\n\nb -> c 2",
  "| from | to | weight |\n|:--|---|--:|\n| a | b | 0.5 |\n| b | c | 2 |",
  "from to weight\n==== == ======\na b 0.5\nb c 2",
  "from,to,weight\n-,-,-\na,b,0.5\nb,c,2",
  "Roads\n\na,b,0.5\nb,c,2",
  "Roads from here to there\na b 0.5\nb c 2",
  "Exported on Monday, 3 May\nWeight,From,To\n0.5,a,b\n2,b,c",
  "u v weight\na b 0.5\nb c 2",
  "a,b,weight\na,b,0.5\nb,c,2",
  ",town,other,weight\n0,a,b,0.5\n1,b,c,2",
  'source,target,note,weight\na,b,"two\nlines",0.5\nsource,target,note,weight\nb,c,,2',
  "# weight,source,target\n0.5,a,b\n2,b,c",
  "line,station1,station2,weight\nRed,a,b,0.5\nRed,b,c,2",
  "# source target time weight\na b 1999 0.5\nb c 2001 2",
  "% sym weighted\n% 2 3 3\na b 0.5 1999\nb c 2 2001",
  "a b {'note': 'x, y', 'weight': np.float64(0.5)}\nb c {'weight': 2}",
  "a,b,{'weight': 0.5, 'size': 9}\nb,c,{'weight': 2}",
])("reads %j like a clean file", async (text) => {
  expect(await describeGraph(text)).toBe("a-b:0.5 b-c:2");
});

test.each([
  ["1 2\t5\n2\t\t3 7", "1-2:5 2-3:7"],
  ["1,2\n2,3,4", "1-2:1 2-3:4"],
  ["s 1 5\n1 2 6\n2 3 7", "1-2:6 1-s:5 2-3:7"],
  ["Road network\n1 2 5\n2 3 7", "1-2:5 2-3:7"],
  ["left,right\n1,2\n2,3", "1-2:1 2-3:1"],
  ["person1,person2\nAnn,Bob", "Ann-Bob:1"],
  ["source,target,weight,2020\na,b,2,3", "a-b:2"],
  ["1.0,2.0,3\n2,3.000e+00,4", "1-2:3 2-3:4"],
  ['"","from","to"\n"1",1e+05,2\n"2",2,100000', "100000-2:1"],
  ["from,to\n1E+00,2\n1.001E+03,1", "1-1001:1 1-2:1"],
  ['from,to\n"1.0",1', "1-1.0:1"],
  ['from,to\n"1,001",2\n3,"1,001"', "1,001-2:1 1,001-3:1"],
  ["from,to\nNA,ZA\nZA,BW", "BW-ZA:1 NA-ZA:1"],
  ["from,to\n+,-\n-,=", "+--:1 --=:1"],
  ['from,to\n"NA",1\n1,2', "1-2:1 1-NA:1"],
  ["Edges: 2\n1 2 3\n2 3 4", "1-2:3 2-3:4"],
  ["My graph, 2024\n1,2\n2,3", "1-2:1 2-3:1"],
  ["u v\n1 2", "1-2:1"],
  ["u v\nv w", "u-v:1 v-w:1"],
  ["a b\nc d", "a-b:1 c-d:1"],
  ["Ann,Bob\nAnn,Bob", "Ann-Bob:1"],
  ["r7,r9\nr3,r4", "r3-r4:1 r7-r9:1"],
  ["10.0.0.1 10.0.1.1\n10.0.2.1 10.0.3.1", "10.0.0.1-10.0.1.1:1 10.0.2.1-10.0.3.1:1"],
  ["node1,node2\nnode2,node3", "node1-node2:1 node2-node3:1"],
  ["node1,node2,5\nnode3,node4,6", "node1-node2:5 node3-node4:6"],
  ["gene1,gene2\nBRCA1,BRCA2\ngene1,gene2\nTP53,MDM2", "BRCA1-BRCA2:1 MDM2-TP53:1"],
  ["Ann,Bob\nCy,Di\nDi,Ann", "Ann-Bob:1 Ann-Di:1 Cy-Di:1"],
  ["source,target\nAnn,Bob\nCy,Di", "Ann-Bob:1 Cy-Di:1"],
  ["TP53 MDM2\nBRCA1 TP53", "BRCA1-TP53:1 MDM2-TP53:1"],
  ["V1,V2\nAnn,Bob", "Ann-Bob:1"],
  ["a,b,2\nb,c,3\nx,y", "a-b:2 b-c:3 x-y:1"],
  ["1 2 5\n2 3 6\n3 t 7", "1-2:5 2-3:6 3-t:7"],
  ["1,2,10,1407470400\n2,3,-1,1376539200", "1-2:10 2-3:-1"],
  ["% sym positive\n1 2 4\n2 3 5 100\n3 4", "1-2:4 2-3:5 3-4:1"],
  ["New York,Los Angeles,4\nBoston,New York,1", "Boston-New York:1 Los Angeles-New York:4"],
  ["source,target\nann,#x\n#x,#y", "#x-#y:1 #x-ann:1"],
  ["Zoe\u0308,a\nZoë,b", "Zoë-a:1 Zoë-b:1"],
  ["% bip unweighted\n1 1\n1 2", "L1-R1:1 L1-R2:1"],
  ["% BIP unweighted\n1 1\n1 2", "L1-R1:1 L1-R2:1"],
  ["4 2\n1 2 5\n2 4 7", "1-2:5 2-4:7 3"],
  ["3\n0", "0 1 2"],
  ["4,2\n1,2,5\n2,4,7", "1-2:5 2-4:7 3"],
  ["3\n6 90 5\n6 11 3", "11-6:3 6-90:5"],
  ["a;b;1.234,5\nb;c;1,234", "a-b:1234.5 b-c:1.234"],
  ['a,b,"1,234"\nb,c,0.5', "a-b:1234 b-c:0.5"],
  ["a,b,NA\nb,c,−2", "a-b:1 b-c:-2"],
])("reads %j", async (text, expected) => {
  expect(await describeGraph(text)).toBe(expected);
});

test.each(["node1,node2", "id1,id2", "gene1,gene2", "Protein 1,Protein 2", "ID_1,ID_2"])(
  "takes %j above names with digits for a header",
  async (header) => {
    expect(await describeGraph(`${header}\nBRCA1,TP53\nTP53,MDM2`)).toBe("BRCA1-TP53:1 MDM2-TP53:1");
  },
);

test.each([
  "gene1,partner\nBRCA1,TP53\nTP53,MDM2",
  "GENE1,PARTNER\nBRCA1,EGFR\nEGFR,MDM2",
  "gene1,partner\nBRCA1,TP53\ngene1,partner\nTP53,MDM2",
  "gene1,partner\ngene5,gene7",
  "gene1,partner\nBRCA1,TP53,4\nTP53,MDM2,5",
  "BRCA1,BRCA2\nTP53,MDM2",
  "node1,node2\nnode3,node4",
  "id1;id2\nid7;id9",
  "n0 n1\nn5 n6",
  "person1,person2\nagent1,agent2\nAnn,Bob",
  "p1,p2\nA1,B2",
  "u,v\na,b\nb,c",
  "0,1\nBRCA1,TP53",
  "0,1,2\nBRCA1,TP53,4",
  "from,to,2020\nAnn,Bob,4",
])("asks whether %j starts with a header", async (text) => {
  await expect(parseGraph(text)).rejects.toThrow(/^Line 1 .* may be a heading or an edge: call the columns/);
});

test("takes the name of a weight from a commented header", async () => {
  expect(await describeGraph("# FromNodeId\tToNodeId\tSign\n0\t1\t-1", "sign")).toBe("0-1:-1");
});

test("knows a first row for an edge by a node far below it", async () => {
  const { network } = await parseGraph(`Ann,Bob\n${"Cy,Di\n".repeat(500)}Di,Bob`);
  expect(network.n).toBe(4);
});

test("rows of plain numbers are read as they are with a space after them", async () => {
  const node = fc.oneof(fc.nat(9).map(String), fc.constantFrom("07", "-3", "12345678901234567", "999999999999999"));
  const weight = fc.stringMatching(/^(?:\d{1,17}|\d{0,9}\.\d{1,9}|\d\.\d{3}|\d\.|-\d|)$/);
  const rows = fc.array(fc.tuple(node, node, weight), { maxLength: 8 });
  const outcome = (text: string) => describeGraph(text).catch((error) => error.message.replace(/".*"/, ""));
  const property = fc.property(rows, fc.constantFrom(" ", ",", ";", "\t"), async (rows, separator) => {
    // The nodes at the top of a table decide whether its rows may be plain.
    const lines = [["source", "target", "weight"], ...Array(200).fill([1, 2, 3]), ...rows].map((row) =>
      row.join(separator),
    );
    expect(await outcome(`${lines.join("\n")}\n`)).toBe(await outcome(`${lines.join("\u00a0\n")}\u00a0\n`));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("counts the edges that Gephi and SNAP call directed", async () => {
  expect((await parseGraph("Source,Target,Type\na,b,Directed\nb,c,Undirected")).notes.directedEdges).toBe(1);
  expect((await parseGraph("# Directed graph\n1 2\n2 3")).notes.directedEdges).toBe(2);
});

test.each([
  ["1 2 5\n2 3 x", /^Line 2 .* "x" is not a number/],
  ["1 2 x\n2 3 5", /^Line 1 .* "x" is not a number/],
  ["a b x\nb c 5\nc a 6", /^Line 1 .* "x" is not a number/],
  ["a,b,1\n\nc\nc,d,2", /^Line 3 .* needs two nodes/],
  ["b c 1\nc,d,2\nd,e,3\ne,f,4", /^Line 1 .* needs two nodes/],
  ["source,target,weight\na,b,0,5", /^Line 2 .* 4 columns where the table has 3/],
  ['a,b,1\n"c,d,2\ne,f,3', /^Line 2 .* never closed/],
  ["a;b;7\nb;c;1,500", /^Line 2 .* write 1500 or 1.5000/],
  ["a;b;7\nb;c;1.500", /^Line 2 .* write 1500 or 1.5000/],
  ["Road network\na b 1\nb c 2", /^Line 1 .* a title or an edge/],
  ["New York Boston 5\nBoston Rome 3\nRome Oslo 2", /^Line 1 .* a title or an edge/],
  ["3 2\n1 2\n1 3", /^Line 1 .* an edge or the counts/],
  ["3\n3\n0 1 5\n1 2 6", /^Line 2 .* count of edges is 3/],
  ["3\n1\n0 7 5", /^Line 3 .* not among the 3/],
  ["1 2 3 4\n2 3\n3 4", /^Line 2 .* 2 columns/],
  ["hero,friend\nAnn,Bob\nBob,Cy", /^Line 1 .* "hero,friend" may be a heading or an edge/],
  ["Von Nach\nBern Genf\nGenf Chur", /^Line 1 .* a heading or an edge/],
  ["a,b,1\nb,c,2\nTotal,3\nMean,1.5", /^Line 3 .* "Total,3" may be a footer or an edge/],
  ["a,b,1\nb,c,2\nTotal,all,3", /^Line 3 .* a footer or an edge/],
  ["a;b;1\nb;c;2\nExported by;Ann", /^Line 3 .* a footer or an edge/],
  ["source,target\n1,2\n2,3\nEdges,2", /^Line 4 .* a footer or an edge/],
  ["1 2\n2 3\n2 rows", /^Line 3 .* a footer or an edge/],
  ["1,2,0,5\n2,3,2", /^Line 1 .* "0,5" may be one weight or two columns: write 0.5/],
  ["0 0 1 0.2\n1 0 6 0.1\n2 1 2 0.4\n3 2 3 0.2", /^Line 1 .* the numbers of the rows/],
  ["Roads,2024\na,b,1\nb,c,2", /^Line 1 .* a heading or an edge/],
  ["a,b\nb,c\nSource: a survey, May", /^Line 3 .* a footer or an edge/],
  ["from,to\n1,2\n2,NA\n3,NA\n3,4", /^Line 3 .* "NA" stands for a missing node/],
  ["from,to\na,b\n#N/A,b", /^Line 3 .* "#N\/A" is a spreadsheet's error/],
  ["from,to\na,#REF!\na,b", /^Line 2 .* "#REF!" is a spreadsheet's error/],
  ["from,to\n7,1.23457E+11\n8,1.23457E+11", /^Line 2 .* "1.23457E\+11" may have lost digits/],
  ["from;to\n7;1,23457E+17", /^Line 2 .* may have lost digits/],
  ['from,to\n"1,001",2\n3,1001', /^Line 2 .* "1,001" may be the node 1001/],
  ["from;to\n3;20000001\n20 000 001;2", /^Line 3 .* may be the node 20000001/],
  ["from,to\n１,2\n2,1", /^Line 2 .* may be the node 1/],
  ["from;to\n3;1 001\n3;2", /^Line 2 .* "1 001" may be the node 1001/],
  ["from,to\nAyr,Ely\nＥｌｙ,Cork", /^Line 3 .* may be the node Ely/],
  ["target,weight\na,2\nb,3", /^Line 2 .* one column besides the weights/],
  ["Id,Label\n1,Ann\n2,Bob", /table of nodes/],
  ["town,other,km\na,b,5", /but have "km"/],
])("refuses %j", async (text, message) => {
  await expect(parseGraph(text)).rejects.toThrow(message);
});
