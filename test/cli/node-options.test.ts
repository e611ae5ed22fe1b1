// The command under a small heap, and under Node's permission model.
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

const GROW = "self.state.push(new Array(10000).fill(0));";

test.each([
  ["run mine.js -n 1", `for (;;) ${GROW}`],
  ["run mine.js -n 1", `${GROW} self.send(self.next, message);`],
  ["check mine.js -n 1", `for (;;) ${GROW}`],
  ["check mine.js -n 1", `${GROW} self.send(self.next, message);`],
])("%s reaches a limit when %s fills a small heap", async (words, body) => {
  const cwd = scratchFolder({ "mine.js": userAlgorithm(`state: () => [], receive(self, message) { ${body} },`) });
  const { status, stdout, stderr } = await ringleader(words, { cwd, node: ["--max-old-space-size=256"] });
  expect([status, stdout + stderr]).toEqual([3, expect.stringContaining("memory")]);
});

function permitted(allowed, parts = "") {
  const node = ["--no-warnings", "--permission", "--allow-fs-read=*", ...allowed.map((what) => `--allow-${what}`)];
  return { node, cwd: scratchFolder({ "mine.js": userAlgorithm(parts) }) };
}

test.each([
  ["run lcr", [], /--allow-worker/],
  ["run lcr --engine sim --record a.rlr", [], /--allow-fs-write/],
  ["run mine.js", ["worker"], /--allow-child-process/],
  ["check lcr --queue redis://127.0.0.1:1", ["worker"], /--allow-net/],
])("%s, where only %j is allowed, names the flag that it needs", (words, allowed, flag) =>
  expectRefusal(words, flag, permitted(allowed)),
);

test.each([
  ["run lcr --engine sim --record a.rlr", ["fs-write=*"]],
  ["check lcr --runs 20 --threads 2", []],
  ["run mine.js -n 2", ["worker", "child-process"]],
])("%s works where only %j is allowed", async (words, allowed) => {
  expect(await ringleader(words, permitted(allowed))).toMatchObject({ status: 0, stderr: "" });
});

test("without the inspector, a handler that loops is still named", async () => {
  const options = permitted(["worker", "child-process"], "start() { for (;;); },");
  const { status, stderr } = await ringleader("run mine.js -n 1 --max-handler-seconds 1", options);
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^A handler of process 1 had to be killed.*\n$/)]);
});

test("without the inspector, a handler that takes too much memory is still named", async () => {
  const options = permitted(["worker", "child-process"], `state: () => [], start(self) { for (;;) ${GROW} },`);
  const { status, stderr } = await ringleader("run mine.js -n 1 --max-memory 100", options);
  expect([status, stderr]).toEqual([3, expect.stringContaining("took over 100 MB without returning")]);
});
