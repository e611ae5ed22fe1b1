// What Windows and macOS need, as far as it can be tried elsewhere.
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";

const pretending = (code) => ["--import", `data:text/javascript,${encodeURIComponent(code)}`];

test("lists are taken as PowerShell hands them over", async () => {
  const { json } = await ringleader([
    "sweep",
    "lcr",
    "-n",
    "4 8",
    "--seeds",
    "1 7",
    "--order",
    "random descending",
    "--json",
  ]);
  expect(new Set(json.rows.map(({ n, seed, order }) => `${n} ${seed} ${order}`)).size).toBe(8);
  const run = await ringleader(["run", "ghs", "--edges", "1-2:5 2-3:7", "--initiators", "1 3", "--json"]);
  expect(run.json).toMatchObject({ edges: 2, initiators: 2 });
  await expectRefusal(["sweep", "lcr", "-n", "1 024"], /cannot have a thousands separator/);
  await expectRefusal(["bench", "--peers", "go nobody"], /\bnobody\b(?<!go nobody)/);
});

test("on Windows, the Repeat line is quoted for its shells", async () => {
  const cwd = scratchFolder({ "it's $5.txt": "3\n1\n2\n" });
  const node = pretending('Object.defineProperty(process, "platform", { value: "win32" })');
  const words = [
    "run",
    "chang-roberts",
    "--ids-file",
    "it's $5.txt",
    "--initiators",
    "3,1",
    "--engine",
    "sim",
    "--seed",
    "1",
  ];
  const { stdout } = await ringleader(words, { cwd, node });
  expect(stdout).toContain(`--ids-file 'it''s $5.txt' --initiators "3,1"`);
});

test.each([0, 1])("a page is opened by its path, and an opener that exits %i is told apart", async (status) => {
  const opener = process.platform === "darwin" ? "bin/open" : "bin/xdg-open";
  const cwd = scratchFolder({ [opener]: `#!/bin/sh\nprintf %s "$1" > opened\nexit ${status}\n` });
  chmodSync(join(cwd, opener), 0o755);
  // Under Electron, `open` takes the xdg-open on PATH, and not its own copy.
  const node = pretending('process.versions.electron = "1"; process.stdout.isTTY = true');
  const words = ["run", "lcr", "-n", "2", "--engine", "sim", "--view", "--out", "é 1.html"];
  const { stderr } = await ringleader(words, { cwd, node, env: { ...process.env, PATH: join(cwd, "bin") } });
  expect(readFileSync(join(cwd, "opened"), "utf8")).toBe(join(cwd, "é 1.html"));
  expect(stderr.includes("No browser could be started")).toBe(status === 1);
});

test("an older Node is named as the cause", () =>
  expectRefusal("run lcr", /needs Node 26 or later, and this is Node 24\.1\.0/, {
    node: pretending('Object.defineProperty(process.versions, "node", { value: "24.1.0" })'),
  }));
