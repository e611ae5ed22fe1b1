// Users' files that do more than export an algorithm, or that hold a run up.
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

const REQUIRES = `const { defineAlgorithm } = require("ringleader");
const mine = defineAlgorithm({ ...require("ringleader/algorithms").lcr, name: "mine" });`;

test.each([
  ["whole.cjs", `${REQUIRES} module.exports = mine;`],
  ["named.js", `${REQUIRES} module.exports = { mine };`],
  ["ticking.js", `setInterval(() => {}, 100); ${userAlgorithm()}`],
])("%s runs on threads, and the command ends", async (name, source) => {
  const cwd = scratchFolder({ [name]: source });
  const { status, json } = await ringleader(`run ${name} -n 2 --json`, { cwd });
  expect([status, json.algorithm, json.verdict]).toEqual([0, "mine", "ok"]);
});

test.each([
  ["await new Promise(() => {});", /^mine\.js failed to load: a top-level await in it never ends/],
  ["for (;;);", /^mine\.js:1:\d+ failed to load: it has not returned after 5 s/],
  ["for (const all = []; ; ) all.push(new Array(1e5).fill(1));", /^mine\.js:1:\d+ failed to load: it took over 400 MB/],
  ["process.exit(0);", /^mine\.js:1:\d+ failed to load: it called process\.exit/],
  ["setTimeout(() => { throw new Error('late'); });", /^mine\.js:1:\d+ failed to load: late/],
  ["Promise.reject(new Error('late'));", /^mine\.js:1:\d+ failed to load: late/],
])("a file that begins with %s is refused", async (mischief, cause) => {
  await expectRefusal("run mine.js -n 2", cause, { cwd: scratchFolder({ "mine.js": mischief + userAlgorithm() }) });
});

test("a path through a file is refused", async () => {
  await expectRefusal("run mine.js/inner.js -n 2", /There is no file/, { cwd: scratchFolder({ "mine.js": "" }) });
});

test("a low limit on handlers leaves a slow file time to load", async () => {
  const cwd = scratchFolder({ "mine.js": `await new Promise((done) => setTimeout(done, 1200)); ${userAlgorithm()}` });
  expect((await ringleader("run mine.js -n 1 --max-handler-seconds 1", { cwd })).status).toBe(0);
});

test.each([
  ["throw new Error('late')", /^mine\.js:2:\d+ failed outside its handlers: late/],
  ["process.exit(0)", /^mine\.js:2:\d+ failed outside its handlers: it called process\.exit/],
])("a timer that goes on to %s ends the command with a sentence", async (mischief, cause) => {
  const cwd = scratchFolder({
    "mine.js": `import { isMainThread } from "node:worker_threads";
      if (isMainThread) setTimeout(() => { ${mischief} }); ${userAlgorithm("start() { for (;;); }")}`,
  });
  await expectRefusal("check mine.js", cause, { cwd });
});

test("an error from a handler's promise, which ends a worker thread, is traced to its line", async () => {
  const late = "start(self) { Promise.reject(new Error('late')); lcr.start(self); },";
  const cwd = scratchFolder({ "mine.js": userAlgorithm(late) });
  await expectRefusal("check mine.js --threads 1", /^mine\.js:7:\d+ failed outside its handlers: late/, { cwd });
});

test("a file's name without its ending gets a hint", async () => {
  await expectRefusal("run mine", /did you mean the file mine\.ts/, { cwd: scratchFolder({ "mine.ts": "" }) });
});

test("a property that loops is stopped and named", async () => {
  const property = `properties: [{ name: "spins", kind: "always", check() { for (;;); } }],`;
  const cwd = scratchFolder({ "mine.js": userAlgorithm(property) });
  const { json } = await ringleader("run mine.js -n 2 --json --max-handler-seconds 1", { cwd });
  expect(json).toMatchObject({ verdict: "error", problems: [expect.stringMatching(/^"spins" .* may loop for ever/)] });
});

test("a property that fills the memory is stopped and named", async () => {
  const property = `properties: [{ name: "hoards", kind: "always", check() { for (const path = []; ; ) path.push({}); } }],`;
  const cwd = scratchFolder({ "mine.js": userAlgorithm(property) });
  const { json } = await ringleader("run mine.js -n 2 --json --max-memory 50", { cwd });
  expect(json).toMatchObject({ verdict: "error", problems: [expect.stringMatching(/^"hoards" .* over 50 MB/)] });
});

test("threads that fall behind a horizon give no verdict of stuck, nor does their replay", async () => {
  const slow = `problem: { ...election({ winner: "max" }), horizon: 100 },
    start(self) { self.setAlarm("late", 1e6); for (const end = Date.now() + 150; Date.now() < end; ); }, alarm() {},`;
  const cwd = scratchFolder({ "mine.js": userAlgorithm(slow) });
  const outpaced = { verdict: "limit", limit: "pace", ending: "horizon" };
  expect((await ringleader("run mine.js -n 1 --json --record slow.rlr", { cwd })).json).toMatchObject(outpaced);
  expect((await ringleader("replay slow.rlr --algorithm mine.js --json", { cwd })).json).toMatchObject(outpaced);
  expect((await ringleader("run mine.js -n 1 --json --engine sim", { cwd })).json.verdict).toBe("stuck");
});

test("a handler may call a built-in's, and Ringleader's caches are not taken for its own", async () => {
  const borrowing = (handlers) =>
    `import { lcr } from "ringleader/algorithms"; let starts = 0; export default { ...lcr, name: "mine", ${handlers} };`;
  const cwd = scratchFolder({
    "calls.js": borrowing("start(self) { lcr.start(self); }"),
    "counts.js": borrowing("start(self) { starts++; lcr.start(self); }"),
  });
  const check = async (file) => (await ringleader(`check ${file} --exhaustive --up-to 2 --json`, { cwd })).json;
  expect(await check("calls.js")).toMatchObject({ verdict: "ok", complete: true });
  expect((await check("counts.js")).coverage.join(" ")).toContain("changes starts, declared outside");
});

test("a problem named selection is no election", async () => {
  const parts = `problem: { name: "selection", properties: [] }, receive() { throw new Error("no"); },`;
  const cwd = scratchFolder({ "mine.js": userAlgorithm(parts) });
  const { status, stdout } = await ringleader("run mine.js --ids 1,2 --engine sim", { cwd });
  expect(status).toBe(1);
  expect(stdout).not.toContain("Leader");
});
