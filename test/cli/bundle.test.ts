import { join } from "node:path";
import { loadAlgorithm, ring, run } from "ringleader";
import { sourceOf } from "ringleader/internal";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

test.each([
  ["require", `name: require("node:path").basename("lab/mine"),`],
  ["await", `name: await Promise.resolve("mine"),`],
  ["import()", `name: (await import(["node", "path"].join(":"))).basename("lab/mine"),`],
  ["the rest of the library", `name: (await import("ringleader")).ring([1]).n === 1 ? "mine" : "",`],
])("a file that uses %s runs on threads", async (_, part) => {
  const folder = scratchFolder({ "mine.js": userAlgorithm(part) });
  const algorithm = await loadAlgorithm(join(folder, "mine.js"));
  expect(await run(algorithm, { network: ring([1, 2]) })).toMatchObject({ algorithm: "mine", verdict: "ok" });
});

test("a name that the library does not export is refused", async () => {
  const folder = scratchFolder({ "mine.js": `import { elect } from "ringleader"; export default elect;` });
  await expect(loadAlgorithm(join(folder, "mine.js"))).rejects.toThrow(/does not provide an export named 'elect'/);
});

const IMPORTING = {
  "word.txt": "top",
  "lib é/word.txt": "sibling",
  "lib é/word.ts": `import { readFileSync } from "node:fs";
    export const sibling: string = readFileSync(new URL("word.txt", import.meta.url), "utf8");`,
  "node_modules/words/word.txt": "package",
  "node_modules/words/index.js": `module.exports = require("fs").readFileSync(__dirname + "/word.txt", "utf8");`,
  "mine.js": `import { readFileSync } from "node:fs";
    import installed from "words";
    import { sibling } from "./lib é/word.js";
    const top = readFileSync(import.meta.dirname + "/word.txt", "utf8");
    ${userAlgorithm("name: [top, sibling, installed].join(),")}`,
};

test("a file, its sibling and an installed package each read the data beside them", async () => {
  const { status, json } = await ringleader("run mine.js -n 2 --json", { cwd: scratchFolder(IMPORTING) });
  expect([status, json.algorithm]).toEqual([0, "top,sibling,package"]);
});

test("the digest does not depend on the folder", async () => {
  const digestOfCopy = async () =>
    (await sourceOf(await loadAlgorithm(join(scratchFolder(IMPORTING), "mine.js")))).digest;
  expect(await digestOfCopy()).toBe(await digestOfCopy());
});

test.each([
  ["throw new Error(import.meta.url);", /^lib é\/word\.ts:3:7 failed to load/],
  ["import.meta.url +;", /^lib é\/word\.ts:3:18: Unexpected/],
])("a mistake in a file that asks where it is keeps its line: %s", async (line, cause) => {
  const cwd = scratchFolder({
    ...IMPORTING,
    "lib é/word.ts": `type Word = string;\nexport const sibling = "";\n${line}`,
  });
  await expectRefusal("run mine.js -n 2", cause, { cwd });
});
