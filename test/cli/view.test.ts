import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineAlgorithm, generate, run } from "ringleader";
import { catalogue, lcr } from "ringleader/algorithms";
import { makePage } from "ringleader/viewer";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";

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

test("every built-in makes a page", async () => {
  for (const algorithm of catalogue) {
    const network = generate({ n: 4, topology: algorithm.network === "graph" ? "line" : algorithm.network, seed: 1 });
    const { recording } = await run(algorithm, { network, engine: "sim", seed: 1, record: true });
    expect(await makePage([{ algorithm, recording }])).toContain(`"title":"${algorithm.name}"`);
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
  ["demo fifo", "demo-fifo.html", 3],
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

test("the library refuses what it cannot show", async () => {
  const { recording } = await run(lcr, { network: generate({ n: 3, seed: 1 }), engine: "sim", record: true });
  const inline = { ...defineAlgorithm(lcr) };
  await expect(makePage([{ algorithm: lcr, recording: undefined }])).rejects.toThrow("record: true");
  await expect(makePage([{ algorithm: inline, recording }])).rejects.toThrow("export it from a file of its own");
  await expect(
    makePage([{ algorithm: catalogue.find(({ name }) => name === "lelann"), recording }]),
  ).rejects.toMatchObject({ name: "ReplayError" });
});
