import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineAlgorithm, generate, loadRecording, run } from "ringleader";
import { catalogue, ghs, lcr } from "ringleader/algorithms";
import { makePage, makePicture } from "ringleader/viewer";
import { expect, test } from "vitest";
import { networkFor } from "../replay/support.js";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

function panesOf(folder, page) {
  const [, content] = /application\/json">(.*?)<\/script>/.exec(readFileSync(join(folder, page), "utf8"));
  return JSON.parse(content).panes;
}

function ownAlgorithm(top, inStart = "") {
  return `${top}
    import { defineAlgorithm } from "ringleader";
    import { lcr } from "ringleader/algorithms";
    export default defineAlgorithm({ ...lcr, name: "own", start(self) { ${inStart}; lcr.start(self); } });`;
}

test("every built-in makes a page and a picture", async () => {
  for (const algorithm of catalogue) {
    const network = networkFor(algorithm, 4, 1);
    const { recording } = await run(algorithm, { network, engine: "sim", seed: 1, record: true, maxSteps: 2000 });
    expect(await makePage([{ algorithm, recording }])).toContain(`"title":"${algorithm.name}"`);
    expect(await makePicture({ algorithm, recording })).not.toMatch(/NaN|undefined|Infinity/);
  }
});

test("view takes up to three recordings, and replaces only its own pages", async () => {
  const cwd = scratchFolder({ "notes.html": "<p>Mine</p>" });
  await ringleader("run lcr --ids 3,1,2 --engine sim --record a.rlr", { cwd });
  expect((await ringleader("view a.rlr --json", { cwd })).json).toEqual({ page: "a.html" });
  const { stderr } = await ringleader("view a.rlr a.rlr --window 5", { cwd });
  expect(stderr).toContain("11 steps 5 at a time");
  expect(panesOf(cwd, "a.html")).toHaveLength(2);
  await expectRefusal("view a.rlr a.rlr a.rlr a.rlr", /from 1 to 3 recordings/, { cwd });
  await expectRefusal("view a.rlr --out notes.html", /not a Ringleader page/, { cwd });
  expect(readFileSync(join(cwd, "notes.html"), "utf8")).toBe("<p>Mine</p>");
});

test.each([
  ["run lcr --ids 3,1,2 --engine sim", "lcr.html", 1],
  ["observe lelann --ids 1,2 --channels non-fifo --runs 2 --seed 1", "lelann.html", undefined],
  ["check lelann --ids 1,2 --channels non-fifo", "lelann.html", 1],
  ["demo rounds", "demo-rounds.html", 2],
  ["demo anonymous", "demo-anonymous.html", 2],
  ["demo lower-bound -n 8", "demo-lower-bound.html", 1],
  ["demo nondeterminism --runs 2", "demo-nondeterminism.html", undefined],
])("%s --view writes a page, and leaves the JSON alone", async (words, page, panes) => {
  const cwd = scratchFolder();
  const { json, stderr } = await ringleader(`${words} --view --json`, { cwd });
  expect(json).toBeTypeOf("object");
  expect(stderr).toBe(`The page is ${page}\n`);
  expect(readdirSync(cwd)).toEqual([page]);
  expect(panes ? [panes] : [1, 2]).toContain(panesOf(cwd, page).length);
});

test("demo fifo proves, breaks, replays, repairs and shows", async () => {
  const cwd = scratchFolder();
  const { status, json, stderr } = await ringleader("demo fifo --view --json", { cwd });
  expect(stderr).toBe("The page is demo-fifo.html\n");
  expect(readdirSync(cwd)).toEqual(["demo-fifo.html"]);
  expect([status, panesOf(cwd, "demo-fifo.html").length]).toEqual([0, 3]);
  const broken = json.rows.filter(({ nonFifo }) => !nonFifo.search.complete);
  expect(broken.map(({ algorithm, mended }) => [algorithm, mended.replayed, mended.search.complete])).toEqual([
    ["lelann", "violated", true],
    ["peterson", "stuck", true],
    ["ghs", "stuck", true],
    ["chandy-lamport", "violated", true],
    ["lamport-mutex", "violated", true],
  ]);
});

test("a page holds no path of the machine that made it", async () => {
  const cwd = scratchFolder({
    "own.ts": ownAlgorithm('import helper from "./helper.cjs";', "self.log(helper + import.meta.url)"),
    "helper.cjs": "module.exports = 1;",
  });
  await ringleader(["run", join(cwd, "own.ts"), "--ids", "1,2", "--engine", "sim", "--view"], { cwd });
  const page = readFileSync(join(cwd, "own.html"), "utf8");
  for (const path of [cwd, CHECKOUT, "helper.cjs"]) expect(page).not.toContain(path);
});

test.each([
  ['import { hostname } from "node:os";', "self.log(hostname())", /own.ts:1 imports "node:os"/],
  ['import { run } from "ringleader";', "self.log(run.name)", /own.ts:1 imports "run"/],
  ["const quiet = process.env.QUIET;", "self.log(String(quiet))", /nothing from Node exists, but there it fails/],
])("an algorithm that needs Node is refused: %s", async (top, inStart, cause) => {
  const cwd = scratchFolder({ "own.ts": ownAlgorithm(top, inStart) });
  await ringleader("run own.ts --ids 1,2 --engine sim --record own.rlr", { cwd });
  await expectRefusal("view own.rlr --algorithm own.ts", cause, { cwd });
});

test.each([
  ["branches: new Set([0])", /gave the branches .*: give an array of ports/],
  ['colour: "nope"', /gave the colour "nope": give a CSS colour/],
])("a show function that gives %s is refused", async (field, cause) => {
  const cwd = scratchFolder({ "own.js": userAlgorithm(`start() {}, show: () => ({ ${field} }),`) });
  await ringleader("run own.js --ids 1,2 --engine sim --record own.rlr", { cwd });
  await expectRefusal("view own.rlr --algorithm own.js", cause, { cwd });
});

test("the library refuses what it cannot show", async () => {
  const { recording } = await run(lcr, { network: generate({ n: 3, seed: 1 }), engine: "sim", record: true });
  const inline = { ...defineAlgorithm(lcr) };
  await expect(makePage([{ algorithm: lcr, recording: undefined }])).rejects.toThrow("record: true");
  await expect(makePage([{ algorithm: inline, recording }])).rejects.toThrow("export it from a file of its own");
  await expect(
    makePage([{ algorithm: catalogue.find(({ name }) => name === "lelann"), recording }]),
  ).rejects.toMatchObject({ name: "ReplayError" });
});

test("export draws what the library does, at any step, and replaces only its own pictures", async () => {
  const cwd = scratchFolder({ "mine.svg": "<svg/>" });
  await ringleader("run ghs --edges 1-2:100001,2-3:100002,1-3:0.125 --engine sim --record a.rlr", { cwd });
  const exhibit = { algorithm: ghs, recording: await loadRecording(join(cwd, "a.rlr")) };
  await ringleader("export a.rlr --to svg --out a.svg", { cwd });
  await ringleader("export a.rlr --to svg --picture network --step 0 --theme dark --out a.svg", { cwd });
  const picture = readFileSync(join(cwd, "a.svg"), "utf8");
  expect(picture).toBe(await makePicture(exhibit, { picture: "network", step: 0, theme: "dark" }));
  for (const weight of ["100,001", "100,002", "0.125"]) expect(picture).toContain(`class="weight">${weight}<`);
  await expectRefusal("export a.rlr --to svg --out mine.svg", /not a picture from Ringleader/, { cwd });
  await expectRefusal("export a.rlr --to svg --step 999", /must be from 0 to \d+, not 999/, { cwd });
  await expectRefusal("export a.rlr --to dot --step 1", /only for --to svg/, { cwd });
});

test("the recordings of release 0.1.0 are drawn", async () => {
  const folder = join(CHECKOUT, "test/replay/fixtures/files");
  for (const name of ["bully", "raft-election", "ghs", "time-slice"]) {
    const recording = await loadRecording(join(folder, `${name}.rlr`));
    const algorithm = catalogue.find((each) => each.name === name);
    expect(await makePicture({ algorithm, recording })).toContain('data-role="leader"');
  }
});

test("a picture labels every message that it has room for, and says what it leaves out", async () => {
  const pictureOf = async (n, options) => {
    const network = generate({ n, order: "descending", seed: 1 });
    const { recording } = await run(lcr, { network, engine: "sim", record: true });
    return makePicture({ algorithm: lcr, recording }, options);
  };
  const small = await pictureOf(14, { picture: "diagram" });
  expect(small.match(/aria-hidden="true">token \d+</g).length).toBeGreaterThan(90);
  expect(small).not.toContain("shows only");
  const words = (await pictureOf(320, { step: 400 })).replace(/<[^>]*>/g, " ");
  expect(words).toMatch(
    /step 400 of 52,000\. The network has no room for 320 .* shows only steps 1 to .* of the 320 processes/,
  );
});
