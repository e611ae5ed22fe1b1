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
  ["waits.js", /top-level await in it never ends/],
  ["waits.js/inner.js", /There is no file/],
])("%s is refused", async (name, cause) => {
  const cwd = scratchFolder({ "waits.js": `await new Promise(() => {}); ${userAlgorithm()}` });
  await expectRefusal(`run ${name} -n 2`, cause, { cwd });
});

test("a property that loops is stopped and named", async () => {
  const property = `properties: [{ name: "spins", kind: "always", check() { for (;;); } }],`;
  const cwd = scratchFolder({ "mine.js": userAlgorithm(property) });
  const { json } = await ringleader("run mine.js -n 2 --json --max-handler-seconds 1", { cwd });
  expect(json).toMatchObject({ verdict: "error", problems: [expect.stringMatching(/^"spins" .* may loop for ever/)] });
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
