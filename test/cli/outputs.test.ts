// Which files a command may replace, and what it leaves behind.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";

const RUN = "run ghs -n 4 --engine sim";
const SWEEP = "sweep lcr -n 4 --seeds 1";

async function folderWithRecording(files = {}) {
  const cwd = scratchFolder(files);
  await ringleader(`${RUN} --record in.rlr`, { cwd });
  return cwd;
}

test.each([
  [`${RUN} --record`, "notes.rlr", "My notes"],
  [`${RUN} --tree`, "roads.csv", "source,target,weight\n1,2,5\n"],
  [`${RUN} --tree`, "family.dot", 'graph tree {\n  "a" -- "b";\n}\n'],
  [`${RUN} --log-file`, "server.log", '{"level":30,"time":1,"pid":2,"msg":"up"}\n'],
  [`${RUN} --out`, "index.html", "<!doctype html>"],
  ["replay in.rlr --engine sim --record", "notes.rlr", "My notes"],
  ["export in.rlr --to dot --out", "essay.tex", "\\section{Rings}"],
  ["export in.rlr --to perfetto --out", "trace.json", '{"displayTimeUnit":"ms","traceEvents":[]}'],
  ["export in.rlr --to shiviz --out", "trace.log", "(?<host>\\S*) (?<clock>{.*})\n\n"],
  [`${SWEEP} --out`, "marks.csv", "algorithm,mark\nlcr,7\n"],
  [`${SWEEP} --out`, "marks.json", '{"rows":[\n {"algorithm":"lcr"}\n]}\n'],
  [`${SWEEP} --plot`, "logo.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>'],
  ["demo lower-bound -n 4 --record", "notes.rlr", "My notes"],
])("%s takes %s only when forced, and then knows it for its own", async (words, name, content) => {
  const cwd = await folderWithRecording({ [name]: content });
  const read = () => readFileSync(join(cwd, name), "utf8");
  await expectRefusal(`${words} ${name}`, /already exists.*--force/, { cwd });
  expect(read()).toBe(content);
  expect((await ringleader(`${words} ${name} --force`, { cwd })).status).toBe(0);
  expect(read()).not.toBe(content);
  // A log is added to, so it would still begin as the user's.
  if (words.endsWith("--log-file")) writeFileSync(join(cwd, name), read().slice(content.length));
  expect((await ringleader(`${words} ${name}`, { cwd })).status).toBe(0);
});

test("Ringleader's file of another kind is kept, and an input even under --force", async () => {
  const cwd = await folderWithRecording();
  await ringleader("export in.rlr --to dot --out run.dot", { cwd });
  await expectRefusal(`${RUN} --tree run.dot`, /not a tree/, { cwd });
  await expectRefusal("export in.rlr --to shiviz --out run.dot", /not a ShiViz export/, { cwd });
  await expectRefusal("export in.rlr --to dot --out in.rlr --force", /is an input/, { cwd });
  await expectRefusal("demo lower-bound --record one --out one", /two outputs/, { cwd });
});

test("a starter is the user's at once", async () => {
  const cwd = scratchFolder();
  await ringleader("new mine.ts", { cwd });
  await expectRefusal("new mine.ts", /already exists/, { cwd });
  expect((await ringleader("new mine.ts --force", { cwd })).status).toBe(0);
});

/** Preloaded: sends the signal when a draft is about to be renamed, and never renames it. */
const signalInMidWrite = (signal) => `const files = require("node:fs/promises");
  files.rename = () => new Promise(() => { setInterval(() => {}, 1000); process.kill(process.pid, "${signal}"); });
  require("node:module").syncBuiltinESMExports();`;

test.skipIf(process.platform === "win32").each([
  ["SIGINT", "export in.rlr --to perfetto --out out.json", 130],
  ["SIGTERM", "view in.rlr", 143],
  ["SIGINT", "run ghs -n 4 --tree out.csv", 130],
  ["SIGINT", "observe lcr --engine sim --runs 1 --save .", 130],
])("%s in the midst of %s leaves no file", async (signal, words, status) => {
  const cwd = await folderWithRecording({ "signal.cjs": signalInMidWrite(signal) });
  expect((await ringleader(words, { cwd, node: ["--require", "./signal.cjs"] })).status).toBe(status);
  expect(readdirSync(cwd).sort()).toEqual(["in.rlr", "signal.cjs"]);
});

test.runIf(existsSync("/dev/full")).each(["--engine sim --log-level trace", "--drop 1 --log-level warn"])(
  "a log on a full disk is refused, with %s",
  (options) => expectRefusal(`run lcr -n 3 --log-file /dev/full ${options}`, /the disk is full/),
);
