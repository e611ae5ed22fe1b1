// A library call leaves the program that made it alone.
import { expect, test } from "vitest";
import { ringleader, scratchFolder } from "../cli/ringleader.js";
import { userAlgorithm } from "../cli/sources.js";

const built = (name) => new URL(`../../packages/${name}/dist/index.js`, import.meta.url).href;

function runProgram(code, parts = "") {
  const imports = `import { check, defineAlgorithm, loadAlgorithm, ring, run } from "${built("runtime")}";
    import { lcr } from "${built("algorithms")}";`;
  const cwd = scratchFolder({ "program.mjs": imports + code, "mine.js": userAlgorithm(parts) });
  return ringleader([], { cwd, program: "program.mjs" });
}

test.each([
  ["check", "await check(lcr, { onProgress: () => process.exit(7) });"],
  [
    "loadAlgorithm",
    `globalThis.loading = () => new Promise(() => setImmediate(() => process.exit(7)));
    await loadAlgorithm("mine.js");`,
  ],
])("the caller can exit while %s is pending", async (_, code) => {
  expect(await runProgram(code, "waited: await globalThis.loading?.(),")).toMatchObject({ status: 7, stderr: "" });
});

test("an inline handler that exits is an error of its process", async () => {
  const { stdout } = await runProgram(`const { exit } = process;
    const { verdict } = await check(defineAlgorithm({ ...lcr, name: "inline", start: () => process.exit(7) }));
    console.log(verdict, process.exit === exit);`);
  expect(stdout).toBe("error true\n");
});

test("the caller's memory is not blamed on a handler", async () => {
  const waits = `start(self) {
    fs.writeFileSync("begun", ""); while (!fs.existsSync("grown")); lcr.start(self);
  },`;
  const { stdout } = await runProgram(
    `import fs from "node:fs"; import { setTimeout } from "node:timers/promises";
    fs.appendFileSync("mine.js", 'import fs from "node:fs";');
    const running = run(await loadAlgorithm("mine.js"), { network: ring([1]), maxMemory: 20, maxHandlerSeconds: 100 });
    while (!fs.existsSync("begun")) await setTimeout(10);
    const kept = [];
    while (kept.push(Buffer.alloc(30 * 2 ** 20, 1)) < 5) await setTimeout(100);
    fs.writeFileSync("grown", "");
    console.log((await running).verdict);`,
    waits,
  );
  expect(stdout).toBe("ok\n");
});
