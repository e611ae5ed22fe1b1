import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { generate, run } from "ringleader";
import { hirschbergSinclair, lcr } from "ringleader/algorithms";
import { plotSweep, sweep } from "ringleader/bench";
import { SaxesParser } from "saxes";
import { expect, onTestFinished, test } from "vitest";
import { shardOf } from "../src/sweep/shard.js";

test("rows have the textbook's counts, and the file is whole after each", async () => {
  const folder = mkdtempSync(join(tmpdir(), "ringleader-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, "rows.json");
  const kept = [];
  const onRow = () => kept.push(JSON.parse(readFileSync(out, "utf8")).rows.length);
  const rows = await sweep([lcr], { sizes: [8, 16], orders: ["descending", "random"], seeds: [5], out, onRow });
  expect(kept).toEqual([1, 2, 3, 4]);
  expect(JSON.parse(readFileSync(out, "utf8")).rows).toEqual(rows);
  const at = (n, order) => rows.find((row) => row.n === n && row.order === order);
  expect(at(16, "descending")).toMatchObject({ election: 136, bound: 136, announcement: 16, engine: "sim" });
  const alone = await run(lcr, { network: generate({ n: 16, seed: 5 }), seed: 5, engine: "sim" });
  expect(at(16, "random")).toMatchObject({ messages: alone.messages.total, depth: alone.depth });
});

test("the file takes the place of an earlier sweep's, and of no other", async () => {
  const folder = mkdtempSync(join(tmpdir(), "ringleader-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, "rows.csv");
  for (const n of [16, 4]) await sweep([lcr], { sizes: [n], seeds: [1], out });
  expect(readFileSync(out, "utf8")).toMatch(/^algorithm,.*\nlcr,ring,random,4,.*\n$/);
  writeFileSync(out, "marks");
  await expect(sweep([lcr], { sizes: [4], out })).rejects.toThrow(/is not the rows of a sweep/);
  expect(readFileSync(out, "utf8")).toBe("marks");
});

test("on threads, the rows say so", async () => {
  const rows = await sweep([lcr], { sizes: [4], orders: ["ascending"], seeds: [1], engine: "threads", threads: 2 });
  expect(rows).toMatchObject([{ engine: "threads", threads: 2, election: 7, verdict: "ok" }]);
});

test("a run that is refused does not stop the others", async () => {
  const rows = [];
  const options = { sizes: [2, 4], seeds: [1], engine: "threads", threads: 3, onRow: (row) => rows.push(row.n) };
  await expect(sweep([lcr], options)).rejects.toThrow(/^1 of 2 runs gave no row, first lcr at n=2.*3 threads/);
  expect(rows).toEqual([4]);
});

function tasksOf(algorithms, sizes, orders, seeds) {
  const trials = sizes.flatMap((n) =>
    orders.flatMap((order) => Array.from({ length: seeds }, (_, seed) => ({ n, order, seed, topology: "ring" }))),
  );
  return algorithms.flatMap((algorithm) => trials.map((trial) => ({ algorithm, trial })));
}

const shardsOf = (tasks, count) =>
  Promise.all(Array.from({ length: count }, (_, at) => shardOf(tasks, { index: at + 1, count })));

test("shards partition the work exactly", async () => {
  const sizes = fc.uniqueArray(fc.integer({ min: 1, max: 1e6 }), { minLength: 1, maxLength: 5 });
  const [seeds, counts] = [fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 9 })];
  const property = fc.property(sizes, seeds, counts, async (sizes, seeds, count) => {
    const tasks = tasksOf([lcr, { ...hirschbergSinclair }], sizes, ["random", "ascending"], seeds);
    const dealt = (await shardsOf(tasks, count)).flat().map((task) => tasks.indexOf(task));
    expect(dealt.sort((one, other) => one - other)).toEqual([...tasks.keys()]);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("shards are even in cost, where orders differ a thousandfold", async () => {
  const tasks = tasksOf([lcr], [5000, 6000, 7000, 8000, 9000, 10_000], ["ascending", "descending"], 1);
  const cost = ({ trial: { n, order } }) => (order === "ascending" ? 2 * n : (n * n) / 2);
  const [one, other] = (await shardsOf(tasks, 2)).map((shard) => shard.reduce((sum, task) => sum + cost(task), 0));
  expect(Math.abs(one - other) / (one + other)).toBeLessThan(0.05);
});

const rowAt = (n, fields = {}) => ({
  ...{ algorithm: "square", order: "random", n, verdict: "ok", engine: "sim" },
  ...{ election: n * n, depth: n, ms: 1, ...fields },
});

function parseSvg(svg) {
  const parsed = { lines: [], text: "" };
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "polyline") parsed.lines.push(attributes.points.split(" ").map((at) => at.split(",").map(Number)));
  });
  parser.on("text", (text) => {
    parsed.text += text;
  });
  parser.write(svg).close();
  return parsed;
}

test("a power law is a straight line, and failed runs are left out", () => {
  const failed = rowAt(10, { verdict: "violated", election: 1e9 });
  const { lines, text } = parseSvg(plotSweep([rowAt(1000), rowAt(10), failed, rowAt(100)]));
  const [first, middle, last] = lines[0];
  expect(middle[0]).toBeCloseTo((first[0] + last[0]) / 2, 0);
  expect(middle[1]).toBeCloseTo((first[1] + last[1]) / 2, 0);
  expect(last[1]).toBeLessThan(first[1]);
  expect(text).toContain("1 of 4 runs");
  expect(text).toContain("n·H(n)");
});

test("names stay text, and zeros, one row or none still plot", () => {
  const algorithm = "<script>&\u0000";
  expect(parseSvg(plotSweep([rowAt(4, { algorithm })])).text).toContain("<script>& , random");
  for (const rows of [[], [rowAt(1)], [rowAt(2, { election: 0, depth: 0, ms: 0 })]])
    expect(plotSweep(rows)).not.toMatch(/NaN|Infinity|undefined/);
});
