import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeRecording, generate, ring } from "ringleader";
import { lcr } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { expectRefusal, launch, ringleader, scratchFolder } from "../cli/ringleader.js";
import { lcrSource, recordInSim } from "./support.js";

const small = recordInSim(lcr, { network: ring([3, 1, 2]), seed: 1 });

test("a user's failure is recorded, replayed, and followed with a fix", async () => {
  const cwd = scratchFolder({ "mine.ts": lcrSource("if (self.id === 2) return;").replace('"mine"', '"lcr"') });
  const original = await ringleader("run mine.ts --ids 3,1,2 --record a.rlr --json", { cwd });
  await expectRefusal("replay a.rlr", /--algorithm FILE/, { cwd });
  const again = await ringleader("replay a.rlr --algorithm mine.ts --events --json", { cwd });
  expect(again.status).toBe(1);
  expect(again.json).toMatchObject({ engine: "threads", verdict: "stuck", fingerprint: original.json.fingerprint });
  expect(again.json.events).toHaveLength(3 + original.json.messages.total);

  writeFileSync(join(cwd, "mine.ts"), lcrSource().replace('"mine"', '"lcr"'));
  await expectRefusal("replay a.rlr --algorithm mine.ts --engine sim", /has changed.*step 3 of process 2/, { cwd });
  const fixed = await ringleader("replay a.rlr --algorithm mine.ts --follow --record b.rlr --threads 1", { cwd });
  expect([fixed.status, existsSync(join(cwd, "b.rlr"))]).toEqual([0, true]);
  expect(fixed.stdout).toMatch(/Verdict +ok.*Recorded +stuck.*left the recording: step 3 of process 2/s);
});

test("a recording never makes the tool load a file, and is never written over", async () => {
  const named = encodeRecording({ ...small, result: { ...small.result, algorithm: "./trap.js" } });
  const cwd = scratchFolder({
    "trap.js": 'import { writeFileSync } from "node:fs"; writeFileSync("sprung", "");',
    "named.rlr": named,
    "cut.rlr": named.subarray(0, 100),
  });
  await expectRefusal("replay named.rlr", /not a built-in/, { cwd });
  await expectRefusal("export cut.rlr --to dot", /cut.rlr is cut short/, { cwd });
  await expectRefusal("export named.rlr --to dot --out named.rlr", /is an input/, { cwd });
  expect(existsSync(join(cwd, "sprung"))).toBe(false);
});

test("export writes the same to a file as to standard output", async () => {
  const cwd = scratchFolder({ "a.rlr": encodeRecording(small) });
  const { stdout, json } = await ringleader("export a.rlr --to perfetto", { cwd });
  await ringleader("export a.rlr --to perfetto --out a.json", { cwd });
  expect(readFileSync(join(cwd, "a.json"), "utf8")).toBe(stdout);
  expect(json.traceEvents.filter(({ ph }) => ph === "X")).toHaveLength(11);
});

test("export stops quietly when its reader does, and refuses what ShiViz could not hold", async () => {
  const cwd = scratchFolder({
    "a.rlr": encodeRecording(recordInSim(lcr, { network: generate({ n: 2000, seed: 1 }) })),
  });
  const { child, ended } = launch("export a.rlr --to perfetto", { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
  await expectRefusal("export a.rlr --to shiviz", /at most 20000000/, { cwd });
});

test("observe reports, saves, and exits 1 on a failure", async () => {
  const cwd = scratchFolder();
  const good = await ringleader("observe lcr -n 3 --runs 5 --json", { cwd });
  expect([good.status, good.json]).toMatchObject([0, { runs: 5, distinct: 1, verdicts: { ok: 5 } }]);
  const bad = await ringleader("observe lcr -n 3 --runs 5 --drop 1 --save found", { cwd });
  const [, line] = /Replay +ringleader (.*)/.exec(bad.stdout);
  expect([bad.status, (await ringleader(`${line} --json`, { cwd })).json.verdict]).toEqual([1, "stuck"]);
});

test("the demo shows two executions that part, and why LCR has one", async () => {
  const { status, stdout } = await ringleader("demo nondeterminism --runs 40");
  const [, one, other] = /In the other\n +\d+ +(\S.*?\d)? {2,}(\S.*)?\n/.exec(stdout);
  expect([status, one === other]).toEqual([0, false]);
  expect(stdout).toMatch(/In LCR.*1 distinct, and no other can happen/s);
});
