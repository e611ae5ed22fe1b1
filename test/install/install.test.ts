// Installs a copy of the checkout, since npm rebuilds the dist/ that the other tests are using.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { blocksOf, commandsOf } from "../docs/blocks.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const INSTALL_MS = 600_000;
const scratch = mkdtempSync(join(tmpdir(), "ringleader-install-"));
const clone = join(scratch, "clone");
const prefix = join(scratch, "global");
// npm 12 takes git dependencies only when told to.
const NPM = { prefer_offline: "true", audit: "false", fund: "false", allow_git: "all", prefix };
const env = {
  ...process.env,
  // pnpm sets this for its scripts, and a user's shell would not have it.
  pnpm_config_verify_deps_before_run: undefined,
  ...Object.fromEntries(Object.entries(NPM).map(([key, to]) => [`npm_config_${key}`, to])),
};
let printed = "";

/** Resolves to what the program prints, unless it fails. */
async function exec(cwd, program, ...words) {
  const { stdout } = await promisify(execFile)(program, words, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

async function installInto(name, line) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await exec(folder, "sh", "-c", line);
}

beforeAll(async () => {
  const filter = (path) => !["node_modules", "dist", ".git"].includes(basename(path));
  cpSync(ROOT, clone, { recursive: true, filter });
  const git = (...words) => exec(clone, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", ...words);
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "--message", "A copy");
  // The README, from top to bottom. Its `sh` blocks are run with those of the other pages, and its tests are these.
  const lines = blocksOf(readFileSync(join(clone, "README.md"), "utf8"))
    .filter(({ language, word }) => language === "sh" && word === "skip")
    .flatMap(({ text }) => commandsOf(text).map(({ line }) => line))
    .filter((line) => !/ test\b/.test(line));
  for (const line of lines.filter((each) => !each.includes("/path/to/")))
    printed += await exec(clone, "sh", "-c", line);
  const [tarball, gitUrl] = lines
    .filter((line) => line.includes("/path/to/"))
    .map((line) => line.replace("/path/to/clone", clone).replace("/path/to", clone));
  await Promise.all([installInto("a tarball", tarball), installInto("a git URL", gitUrl)]);
}, INSTALL_MS);

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the README's commands elect a leader, install the command, and leave the clone clean", async () => {
  expect(printed).toMatch(/Verdict +ok/);
  const run = await exec(scratch, join(prefix, "bin/ringleader"), "run", "lcr", "-n", "3", "--json");
  expect(JSON.parse(run)).toMatchObject({ verdict: "ok", threads: 3 });
  expect(await exec(clone, "git", "status", "--porcelain")).toBe("");
});

describe.each(["a tarball", "a git URL"])("installed from %s", (name) => {
  const folder = join(scratch, name);
  const ringleader = (words) => exec(folder, join(folder, "node_modules/.bin/ringleader"), ...words.split(" "));
  const json = async (words) => JSON.parse(await ringleader(`${words} --json`));

  beforeAll(() => ringleader("new mine.ts"));

  test("the command runs, checks, sweeps and shows a user's file", async () => {
    expect(await json("run mine.ts --ids 3,1,2 --record mine.rlr")).toMatchObject({ threads: 3, leaders: [3] });
    cpSync(new URL("fixtures/pooled.js", import.meta.url), join(folder, "pooled.js"));
    expect(await json("check pooled.js --runs 200 --threads 2")).toMatchObject({ verdict: "ok", runs: 200 });
    expect(existsSync(join(folder, "reached the pool"))).toBe(true);
    expect(await json("sweep mine.ts -n 8 --seeds 1")).toMatchObject({ rows: [{ verdict: "ok" }] });
    await ringleader("view mine.rlr --algorithm mine.ts");
    expect(readFileSync(join(folder, "mine.html"), "utf8")).toContain("elected");
  });

  test("an error in a call of self names the user's line, and not the place where the package was built", async () => {
    const code = `export default { name: "a", network: "ring", initiators: "all", problem: { name: "a", properties: [] },
      start: (self) => self.neighbourId(0), receive() {} };`;
    writeFileSync(join(folder, "wrong.js"), code);
    await expect(ringleader("run wrong.js -n 1")).rejects.toThrow(/Where +wrong\.js:2:/);
  });

  test("the command grades", async () => {
    mkdirSync(join(folder, "class"));
    cpSync(join(folder, "mine.ts"), join(folder, "class/ada.ts"));
    expect(await json("grade mine.ts class --runs 20")).toMatchObject({ marks: [{ file: "ada.ts", pass: true }] });
  });

  test("the library works, and its types hold under strict, with none from Node", async () => {
    cpSync(new URL("fixtures/consumer.mts", import.meta.url), join(folder, "consumer.mts"));
    const flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "", "--listFiles"];
    const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
    const read = await exec(folder, process.execPath, tsc, ...flags, "consumer.mts", "mine.ts");
    const installed = read.split("\n").filter((file) => file.includes(`${name}/node_modules/`));
    expect(installed.length).toBeGreaterThan(0);
    expect(installed.filter((file) => !file.includes("/node_modules/ringleader/packages/"))).toEqual([]);
    expect(JSON.parse(await exec(folder, process.execPath, "consumer.mjs"))).toEqual({
      threads: 3,
      leaders: [3],
      simulated: "ok",
      checked: "ok",
      swept: ["ok"],
      edges: 2,
      page: true,
    });
  });

  test("the files that bench reads are there", () => {
    for (const file of ["dist/algorithms/lcr.ts", "peers/ring.go"]) {
      expect(existsSync(join(folder, "node_modules/ringleader/packages/bench", file)), file).toBe(true);
    }
  });
});
