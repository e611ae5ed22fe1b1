// The commands that replay a recording on the main thread, where nothing could stop a user's code.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { launch, ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

const QUICK = "--max-handler-seconds 1";
const SMALL = "--max-memory 100 --max-handler-seconds 60";
const FILLS = "for (const all = []; ; ) all.push(0.5);";
const inProcess2 = (mischief) =>
  `receive(self, message) { if (self.id === 2) { ${mischief} } lcr.receive(self, message); },`;

test.each([
  [`view a.rlr ${QUICK}`, inProcess2("for (;;);"), /^Process 2 was stopped: it has not returned after 1 s/],
  [`view a.rlr ${QUICK}`, "show() { for (;;); },", /^The show function was stopped/],
  [
    `export a.rlr --to perfetto --out a.json ${SMALL}`,
    inProcess2(FILLS),
    /^Process 2 was stopped: it took over 100 MB/,
  ],
  [`export a.rlr --to dot ${QUICK}`, inProcess2("for (;;);"), /^Process 2 was stopped/],
  [
    `export a.rlr --to shiviz ${SMALL}`,
    `properties: [{ name: "p", kind: "always", check() { ${FILLS} } }],`,
    /^A property/,
  ],
  [`shrink a.rlr ${QUICK}`, inProcess2("for (;;);"), /^Process 2 was stopped/],
])("%s stops %s", async (words, parts, cause) => {
  const cwd = scratchFolder({ "old.js": userAlgorithm(inProcess2("throw 1;")), "mine.js": userAlgorithm(parts) });
  // Only a failure can be shrunk.
  await ringleader(`run ${words.startsWith("shrink") ? "old.js" : "lcr"} --ids 3,1,2 --engine sim --record a.rlr`, {
    cwd,
  });
  const { status, stdout, stderr } = await ringleader(`${words} --algorithm mine.js`, { cwd });
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/\(mine\.js:7:\d+\)\.\n$/);
  expect([status, stdout, readdirSync(cwd).sort()]).toEqual([3, "", ["a.rlr", "mine.js", "old.js"]]);
});

test.each(["threads", "sim"])("a run on %s that ends in a stopped handler is shown and exported", async (engine) => {
  const cwd = scratchFolder({ "mine.js": userAlgorithm(inProcess2("self.send(self.next, message); for (;;);")) });
  const ran = await ringleader(`run mine.js --ids 3,1,2 --engine ${engine} --record a.rlr --view ${QUICK}`, { cwd });
  expect([ran.status, ran.stderr]).toEqual([3, "The page is mine.html\n"]);
  for (const words of ["view a.rlr", ...["perfetto", "shiviz", "dot"].map((to) => `export a.rlr --to ${to}`)])
    expect([words, (await ringleader(`${words} --algorithm mine.js`, { cwd })).status]).toEqual([words, 0]);
});

test("an export passes on what a handler prints, once", async () => {
  const cwd = scratchFolder({ "mine.js": userAlgorithm('start(self) { console.log("up"); lcr.start(self); },') });
  await ringleader("run mine.js -n 1 --record a.rlr", { cwd });
  expect((await ringleader("export a.rlr --to shiviz --algorithm mine.js", { cwd })).stderr).toBe("up\n");
});

test.each(["--engine sim", "--engine threads", "--follow"])("Ctrl-C saves a replay so far, with %s", async (option) => {
  const circles = "receive(self, message) { self.send(self.next, message); },";
  const dawdles = circles.replace(
    "{",
    '{ console.log("step"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);',
  );
  const cwd = scratchFolder({ "mine.js": userAlgorithm(circles), "slow.js": userAlgorithm(dawdles) });
  await ringleader("run mine.js -n 2 --engine sim --max-steps 100000 --record a.rlr", { cwd });
  const { child, ended } = launch(`replay a.rlr --algorithm slow.js --record b.rlr ${option}`, { cwd });
  child.stderr.once("data", () => child.kill("SIGINT"));
  expect(await ended).toMatchObject({ status: 130, stdout: expect.stringContaining("stopped before the end") });
  const { json } = await ringleader("replay b.rlr --algorithm mine.js --json", { cwd });
  expect([json.ending, json.limit]).toEqual(["cut", undefined]);
  expect(json.messages.delivered).toSatisfy((count) => count > 0 && count < 50_000);
});
