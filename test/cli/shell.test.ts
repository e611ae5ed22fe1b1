// How the command behaves among pipes and signals.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { BIN, launch, ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

const LOOPING = `start() { writeSync(2, "looping"); for (;;); },`;

test.each([
  ["waits", "run lcr -n 2 --delay 1000s --log-level info"],
  ["is busy", "run lelann -n 200000 --log-level info"],
  ["loops on a thread", "run loop.js -n 1"],
  ["loops in the simulator", "run loop.js -n 1 --engine sim"],
])("Ctrl-C ends a run that %s, with status 130 and nothing written", async (_, words) => {
  const cwd = scratchFolder({ "loop.js": `import { writeSync } from "node:fs";${userAlgorithm(LOOPING)}` });
  const { child, ended } = launch(`${words} --json`, { cwd });
  await once(child.stderr, "data");
  child.kill("SIGINT");
  const { status, stdout, stderr } = await ended;
  expect({ status, stdout }).toEqual({ status: 130, stdout: "" });
  expect(stderr).not.toMatch(/Error|\n\s+at /);
  expect(readdirSync(cwd)).toEqual(["loop.js"]);
});

test.each([
  ["waits", "run lcr -n 2 --delay 1000s"],
  ["is busy", "run lelann -n 20000"],
  ["is busy in the simulator", "run lelann -n 20000 --engine sim"],
])("Ctrl-C saves the recording of a run that %s", async (_, words) => {
  const cwd = scratchFolder();
  const { child, ended } = launch(`${words} --log-level info --json --record run.rlr`, { cwd });
  await once(child.stderr, "data");
  await sleep(50);
  child.kill("SIGINT");
  const { status, json } = await ended;
  expect([status, json.verdict, json.ending]).toEqual([130, "limit", "cut"]);
  const replayed = await ringleader("replay run.rlr --engine sim --json", { cwd });
  expect(replayed.json).toMatchObject({ verdict: "limit", fingerprint: json.fingerprint });
});

test("a reader that leaves ends the listing quietly", async () => {
  const { child, ended } = launch("run lelann -n 20000 --events");
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 141, stderr: "" });
});

test("a sweep that its reader cuts short does not exit as if every run were ok", async () => {
  const { child, ended } = launch("sweep lcr -n 16..4096 --seeds 500");
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect((await ended).status).toBe(141);
});

test("a reader that leaves costs neither the recording nor the status", async () => {
  const cwd = scratchFolder();
  const { child, ended } = launch("run lcr -n 50 --events --record run.rlr", { cwd });
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(cwd)).toEqual(["run.rlr"]);
});

test("a slow reader gets all of a large output", async () => {
  const { child, ended } = launch("run lelann -n 100 --events --json --engine sim");
  await once(child.stdout, "data");
  child.stdout.pause();
  await sleep(300);
  child.stdout.resume();
  const { json } = await ended;
  expect(json.events).toHaveLength(json.n + json.messages.total);
  expect(json.messages.election).toBe(10_000);
});

test.each(["run lelann -n 100", "replay first.rlr"])("%s --events waits for a slow reader", async (words) => {
  const cwd = scratchFolder();
  await ringleader("run lelann -n 100 --engine sim --record first.rlr", { cwd });
  const { child, ended } = launch(`${words} --events --json --engine sim --record second.rlr`, { cwd });
  await once(child.stdout, "data");
  child.stdout.pause();
  await sleep(1500);
  const written = readdirSync(cwd);
  child.stdout.resume();
  expect([(await ended).status, written]).toEqual([0, ["first.rlr"]]);
});

test.runIf(existsSync("/dev/full"))("output that is lost to a full disk is said so", () => {
  const { status, stderr } = spawnSync("sh", [
    "-c",
    '"$0" "$1" run lcr --engine sim > /dev/full',
    process.execPath,
    BIN,
  ]);
  expect(String(stderr)).toMatch(/^The output cannot be written: .*no space.*\n$/);
  expect(status).toBe(2);
});
