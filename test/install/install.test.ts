// Installs a copy of the checkout, since npm rebuilds the dist/ that the other tests are using.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const INSTALL_MS = 600_000;
// npm 12 takes git dependencies only when told to.
const NPM = { prefer_offline: "true", audit: "false", fund: "false", allow_git: "all" };
const env = {
  ...process.env,
  ...Object.fromEntries(Object.entries(NPM).map(([key, to]) => [`npm_config_${key}`, to])),
};

const scratch = mkdtempSync(join(tmpdir(), "ringleader-install-"));
const clone = join(scratch, "clone");

/** Resolves to what the program prints, unless it fails. */
async function exec(cwd, program, ...words) {
  const { stdout } = await promisify(execFile)(program, words, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout;
}

async function installInto(name, spec) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await exec(folder, "npm", "install", spec);
}

beforeAll(async () => {
  const filter = (path) => !["node_modules", "dist", ".git"].includes(basename(path));
  cpSync(ROOT, clone, { recursive: true, filter });
  const git = (...words) => exec(clone, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", ...words);
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "--message", "A copy");
  await exec(clone, "npm", "install");
  const [{ filename }] = JSON.parse(await exec(clone, "npm", "pack", "--json", "--ignore-scripts"));
  await Promise.all([
    installInto("a tarball", join(clone, filename)),
    installInto("a git URL", `git+${pathToFileURL(clone)}`),
  ]);
}, INSTALL_MS);

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("npm alone builds a clone, and leaves it clean", async () => {
  const printed = await exec(clone, "npm", "run", "--silent", "ringleader", "--", "run", "lcr", "-n", "3", "--json");
  expect(JSON.parse(printed)).toMatchObject({ verdict: "ok", threads: 3 });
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
