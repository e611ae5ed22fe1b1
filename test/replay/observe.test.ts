import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, loadAlgorithm, loadRecording, observe, replay, ring, ThreadPool } from "ringleader";
import { hirschbergSinclair, lcr, lelann, timeSlice } from "ringleader/algorithms";
import { afterAll, expect, test } from "vitest";
import { scratchFolder } from "../cli/ringleader.js";
import { lcrSource, load } from "./support.js";

const pool = new ThreadPool();
afterAll(() => pool.close());
const network = ring([3, 1, 4, 2]);
const LCR_WITH_ACTION = `
  import { lcr } from "ringleader/algorithms";
  export default { ...lcr, actions: { untaken: { when: () => false, do() {} } } };`;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

test("real threads give Hirschberg-Sinclair many executions, and one leader", async () => {
  const seen = [];
  const onRun = (run) => seen.push(run);
  const found = await observe(hirschbergSinclair, { network: generate({ n: 8, seed: 1 }), runs: 200, pool, onRun });
  expect(found).toMatchObject({ runs: 200, threads: 8, verdicts: { ok: 200 }, leaders: { 8: 200 }, kept: [] });
  expect(found.distinct).toBeGreaterThan(50);
  expect(found.distinct).toBe(new Set(seen.map(({ fingerprint }) => fingerprint)).size);
  expect(new Set(seen.map(({ seed }) => seed))).toEqual(new Set([found.seed]));
  expect(sum(found.messages.histogram.map(({ messages, runs }) => messages * runs))).toBe(
    sum(seen.map(({ messages }) => messages.total)),
  );
  expect(found.onlyOne).toBeUndefined();
});

test.each([
  [lcr, {}, /one FIFO link/],
  [lcr, { delay: "0..0.1" }, /one FIFO link/],
  [timeSlice, {}, /synchronous rounds/],
  [hirschbergSinclair, { engine: "sim" }, /the seed chooses/],
])("it says why there is one execution: %#", async (algorithm, options, reason) => {
  expect(await observe(algorithm, { network, runs: 10, pool, ...options })).toMatchObject({
    distinct: 1,
    onlyOne: expect.stringMatching(reason),
  });
});

test("it does not say so where one execution is only luck", async () => {
  const cases = [
    [hirschbergSinclair, { threads: 1 }],
    [lcr, { channels: "non-fifo" }],
    [lcr, { maxSteps: 2, threads: 1 }],
    [lcr, { faults: { crashes: [{ process: 1, at: 0.1 }] } }],
    [await load(lcrSource("if (self.now > 1e6) return;")), {}],
    [await load(LCR_WITH_ACTION), {}],
  ];
  for (const [algorithm, options] of cases) {
    expect((await observe(algorithm, { network, runs: 1, pool, ...options })).onlyOne).toBeUndefined();
  }
});

test("several executions where the model allows one give a handler away", async () => {
  const found = await observe(await load(lcrSource("message.stamp = Math.random();")), { network, runs: 3, pool });
  expect([found.distinct, found.notDeterministic, found.onlyOne]).toEqual([3, true, undefined]);
});

test("it saves a few rare and failing executions, which replay, and replaces no file", async () => {
  const save = join(scratchFolder(), "new", "folder");
  const flaky = await load(
    lcrSource("if (self.id === 2 && Math.floor(self.now * 1000) % 2) return; message.at = self.now;"),
  );
  const { kept, verdicts } = await observe(flaky, { network, runs: 80, pool, save, keep: 3 });
  expect(kept.map(({ verdict }) => verdict)).toEqual(["stuck", "stuck", "stuck", "ok", "ok", "ok"]);
  expect(verdicts.ok + verdicts.stuck).toBe(80);
  expect(readdirSync(save)).toHaveLength(6);
  for (const { path, fingerprint, verdict } of kept) {
    expect(await replay(flaky, await loadRecording(path), { engine: "sim" })).toMatchObject({ fingerprint, verdict });
  }
  const once = async (seed) => (await observe(lcr, { network, runs: 2, seed, pool, save })).kept[0].path;
  const first = await once(1);
  const bytes = readFileSync(first);
  expect(await once(2)).toBe(first.replace(".rlr", "-2.rlr"));
  expect(readFileSync(first)).toEqual(bytes);
});

test("it can be aborted, and refuses a bad count", async () => {
  const endless = observe(lelann, { network, runs: 1e12, engine: "sim", signal: AbortSignal.timeout(20) });
  await expect(endless).rejects.toMatchObject({ name: "TimeoutError" });
  await expect(observe(lcr, { network, runs: 0 })).rejects.toThrow(/whole number of at least 1/);
});

test("runs done back to back keep their own states, and an error among them spoils no other", async () => {
  const folder = scratchFolder({
    "counted.ts": `import { atEnd, defineAlgorithm } from "ringleader";
// Each run has the file's variables afresh, but not the thread's.
export default defineAlgorithm({
  name: "counted", network: "ring", initiators: "all", problem: { name: "none", properties: [] },
  properties: [atEnd("own states", ({ processes }) => processes.every(({ state, decision }) => state.run === decision.run))],
  state: () => ({ run: (process.runs = (process.runs ?? 0) + 1) }),
  start(self) { self.broadcast({ type: "hello", run: self.state.run }); },
  receive(self, { run }) {
    if (run % 7 === 0) throw new Error("unlucky");
    self.decide({ run });
  },
});`,
  });
  const found = await observe(await loadAlgorithm(join(folder, "counted.ts")), { network: ring([1]), runs: 70 });
  expect(found.verdicts).toEqual({ ok: 60, error: 10 });
});
