// The planted bugs of `bench search`, with one seed each.
import { fileURLToPath } from "node:url";
import { check, loadAlgorithm, replay } from "ringleader";
import { expect, test } from "vitest";
import { complete } from "../../packages/runtime/test/arbitraries.js";

const planted = (name) =>
  loadAlgorithm(fileURLToPath(new URL(`../../packages/bench/peers/bugs/${name}.ts`, import.meta.url)));

test.each([
  ["raft", { network: complete(3) }],
  ["paxos", { params: { bug: "no-raise" }, channels: "non-fifo" }],
  ["paxos", { params: { bug: "first-value" } }],
  ["abd", {}],
])("a default sample finds the bug in %s with %j, and none once it is mended", async (name, options) => {
  const algorithm = await planted(name);
  const { verdict, recording } = await check(algorithm, { ...options, seed: 4 });
  expect([verdict, (await replay(algorithm, recording, { engine: "sim" })).verdict]).toEqual(["violated", "violated"]);
  expect((await check(algorithm, { ...options, params: { bug: "none" }, seed: 4, runs: 100 })).verdict).toBe("ok");
});

test("a default sample is sized in steps, and is the same on any number of threads", async () => {
  const algorithm = await planted("paxos");
  const options = { roles: { proposer: 1, acceptor: 2 }, seed: 1 };
  const result = await check(algorithm, { ...options, threads: 1 });
  expect(result.runs).toBeGreaterThan(2000);
  expect(await check(algorithm, { ...options, threads: 2 })).toEqual({ ...result, ms: expect.any(Number) });
});
