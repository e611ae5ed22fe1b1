import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, grade, loadAlgorithm, loadRecording } from "ringleader";
import { hirschbergSinclair, oralMessages, ricartAgrawala } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "../cli/ringleader.js";
import { ELECTIONS, file, flooding, generals, LCR_REFERENCE, lcr, locking, mutex } from "./submissions.js";

/** `submissions` gives each file's text and, unless it must pass, what its reason must match. */
function classFolder(reference, submissions, others = {}) {
  const files = Object.entries(submissions).map(([name, [text]]) => [`class/${name}`, text]);
  return scratchFolder({ "reference.js": reference, ...Object.fromEntries(files), ...others });
}

function expectMarks(marks, submissions) {
  const expected = Object.entries(submissions).map(([name, [, reason]]) => [
    name,
    reason ? { pass: false, reason: expect.stringMatching(reason) } : { pass: true, reason: "No failure was found." },
  ]);
  const given = marks.map(({ file, pass, reason }) => [file, { pass, reason }]);
  expect(Object.fromEntries(given)).toEqual(Object.fromEntries(expected));
}

async function expectLibraryMarks(reference, submissions, options) {
  const folder = classFolder(reference, submissions);
  const { marks } = await grade(await loadAlgorithm(join(folder, "reference.js")), join(folder, "class"), options);
  expectMarks(marks, submissions);
}

test("right, wrong, slow, cheating and broken elections are marked rightly", async () => {
  const cwd = classFolder(LCR_REFERENCE, ELECTIONS, { "class/late.js.txt": "", "class/__MACOSX/._right.ts": "" });
  const words = "grade reference.js class --out marks.csv --runs 200 --max-handler-seconds 1 --json";
  const { status, json, stderr } = await ringleader(words, { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expectMarks(json.marks, ELECTIONS);
  expect(json.skipped).toEqual(["late.js.txt"]);

  const rows = readFileSync(join(cwd, "marks.csv"), "utf8").trim().split("\n");
  expect(rows).toHaveLength(json.marks.length + 1);
  expect(rows).toContain(`"'=SUM(1,2).js",true,"No failure was found.",`);
  expect(rows.find((row) => row.startsWith('"slow.js",false,'))).toMatch(/,"marks-recordings.slow\.js\.rlr"$/);

  expect(existsSync(join(cwd, "marks-recordings/right.ts.rlr"))).toBe(false);
  expect((await loadRecording(join(cwd, "marks-recordings/slow.js.rlr"))).result.verdict).toBe("violated");
  const replay = (name) => ringleader(`replay marks-recordings/${name}.rlr --algorithm class/${name} --json`, { cwd });
  expect((await replay("compares-text.js")).json).toMatchObject({ verdict: "violated", failed: ["the right leader"] });
  expect((await replay("slow.js")).json).toMatchObject({ verdict: "violated", messages: { total: 64 } });
  const easier = await replay("own-problem.js");
  expect([easier.status, easier.json.verdict, easier.json.reference]).toEqual([1, "stuck", "mine"]);

  for (const name of ["slow.js", "own-problem.js"])
    appendFileSync(join(cwd, "class", name), "\nexport const changed = 1;");
  expect((await replay("slow.js")).json).toMatchObject({ verdict: "violated", failed: ["the bound on messages"] });
  const own = await ringleader("replay marks-recordings/own-problem.js.rlr --algorithm class/own-problem.js", { cwd });
  expect(own.stdout).toContain("the exercise's properties and bound were not checked");
});

test("a built-in can be the reference, and its bound tells n² from n log n", async () => {
  const folder = scratchFolder({
    "lcr.js": file(lcr()),
    "borrowed.js": 'export { hirschbergSinclair as default } from "ringleader/algorithms";',
  });
  expect((await grade(hirschbergSinclair, folder, { runs: 20 })).marks).toEqual([
    { file: "borrowed.js", pass: true, reason: expect.stringMatching(/imports Ringleader's built-in/) },
    { file: "lcr.js", pass: false, reason: expect.stringMatching(/bound on messages.*512 processes, with descending/) },
  ]);
});

test("rounds, parameters, faults and properties come from the reference", () =>
  expectLibraryMarks(
    flooding(),
    {
      "right.js": [flooding()],
      "hasty.js": [flooding({ more: "params: { f: 0 }", rounds: "1" }), /agreement/],
      "other-field.js": [flooding({ key: "known" }), /read state\.seen, which its state lacks/],
    },
    { budget: { crashes: 1 }, exhaustive: true, runs: 50 },
  ));

test("actions and roles are graded, and doing nothing is no pass", () =>
  expectLibraryMarks(
    locking(),
    {
      "right.js": [locking()],
      "generous.js": [locking({ free: "true" }), /one at a time/],
      "idle.js": [locking({ wants: "false" }), /someone enters/],
    },
    { runs: 100 },
  ));

async function expectBuiltInMarks(reference, submissions, options) {
  const folder = join(classFolder("", submissions), "class");
  const network = generate({ n: 4, topology: "complete", seed: 1 });
  expectMarks((await grade(reference, folder, { network, runs: 200, ...options })).marks, submissions);
}

test("a submission must enter as often as the reference, and keep to the bound under every schedule", () =>
  expectBuiltInMarks(
    ricartAgrawala,
    {
      "right.js": [mutex()],
      "once.js": [mutex({ entries: "1" }), /entries to the critical section is at most 4, .* at least 8/],
      "two-only.js": [mutex({ entries: "self.id < 3 ? 4 : 0" }), /processes that enter .* at most 2, .* at least 4/],
      "chatty.js": [mutex({ last: 'self.broadcast({ type: "bye" })' }), /bound on messages.*FIFO channels/],
    },
    { params: { entries: 2 } },
  ));

test("a submission's traitors must lie as the reference's do", () =>
  expectBuiltInMarks(oralMessages, {
    "right.js": [generals()],
    "honest.js": [generals({ lies: "false", attacks: "orders[0] === 'attack'" }), /traitorous commander/],
    "only-the-commander.js": [
      generals({ lies: "self.id === 1", attacks: "!orders.includes('retreat')" }),
      /lieutenant/,
    ],
  }));

test("a submission that takes too long is stopped", () =>
  expectLibraryMarks(
    locking(),
    { "waits.js": [`await new Promise((done) => setTimeout(done, 1e6)); ${locking()}`, /not done after 1 s/] },
    { runs: 20, maxSeconds: 1 },
  ));

test("bad input is refused before anything is graded", async () => {
  const tight = LCR_REFERENCE.replace("(n * (n + 1)) / 2", "(n > 6 ? n : 99)");
  const others = { "tight.js": tight, "names.csv": "name\nAda\n", "none/notes.txt": "" };
  const cwd = classFolder(LCR_REFERENCE, { "a.js": [""] }, others);
  const refuses = (words, cause) => expectRefusal(`grade ${words} --runs 20`, cause, { cwd });
  await Promise.all([
    refuses("reference.js missing", /no folder missing/),
    refuses("reference.js none", /no \.ts or \.js file/),
    refuses("reference.js class --out names.csv", /not a table of marks/),
    refuses("reference.js class --drop 1", /reference does not pass/),
    refuses("oral-messages class --exhaustive", /as with -n 4/),
    refuses("tight.js class", /breaks its own bound/),
  ]);
});

test("states may be sets, and a field is asked for even if the first process has no state", async () => {
  const hearing = (state, heard, note) => `
    import { defineAlgorithm, eventually } from "ringleader";
    export default defineAlgorithm({
      name: "hearing",
      network: "ring",
      initiators: "all",
      problem: { name: "hearing", properties: [eventually("heard", ({ processes }) => processes.every(${heard}))] },
      state: ${state},
      start: (self) => self.send(self.next, { type: "hello" }),
      receive(self) { ${note}; },
    });`;
  const options = { network: generate({ n: 3, order: "ascending" }), runs: 10 };
  const inSets = hearing("() => new Set()", "({ state }) => state.has(1)", "self.state.add(1)");
  await expectLibraryMarks(inSets, { "right.js": [inSets] }, options);
  const calling = (key) =>
    hearing(
      `({ id }) => (id === 1 ? undefined : { ${key}: true })`,
      "({ state }) => !state?.deaf",
      `if (self.state) self.state.${key} = false`,
    );
  const submissions = { "right.js": [calling("deaf")], "other.js": [calling("waits"), /state\.deaf/] };
  await expectLibraryMarks(calling("deaf"), submissions, options);
});
