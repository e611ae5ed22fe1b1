import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ringleader } from "./cli/ringleader.js";

const cwd = fileURLToPath(new URL("..", import.meta.url));

async function linesOf(...words) {
  const { stdout } = await promisify(execFile)(process.execPath, words, { cwd });
  return stdout.trim().split("\n");
}

test("echo-sum is right with one initiator, and its own property catches two", async () => {
  const check = (more) =>
    ringleader(`check examples/echo-sum.ts -n 4 --topology complete --exhaustive --json ${more}`, { cwd });
  expect((await check("--initiators 1")).json).toMatchObject({ verdict: "ok", complete: true });
  expect((await check("--initiators 1,2")).json.counterexample.failed).toEqual(["the sum is right"]);
});

test("steer makes the wrong process lead", async () => {
  expect(await linesOf("examples/steer.js")).toEqual([
    "Held from 1 to 2: token 1",
    "Held from 1 to 2: token 2",
    "Process 2 decides { leader: 2 }",
    expect.stringMatching(/^violated: /),
  ]);
});

test("grade passes only the submission that solves the problem that was set", async () => {
  expect(await linesOf("examples/grade.js", "examples/submissions")).toEqual([
    "right.js: pass",
    expect.stringMatching(/^smallest\.js: fail: "the right leader"/),
    expect.stringMatching(/^unfinished\.js: refused: .*needs a problem/),
    expect.stringMatching(/^untold\.js: fail: "everyone knows the leader"/),
  ]);
});
