import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "../cli/ringleader.js";
import { userAlgorithm } from "../cli/sources.js";

/** Each process greets the next, which runs `mischief` on line 7. */
function folderWith(mischief, rest = "") {
  return scratchFolder({
    "wild.ts": `import { always, defineAlgorithm } from "ringleader";
export default defineAlgorithm({
  name: "wild", network: "ring", initiators: "all", problem: { name: "nothing", properties: [] },
  state: () => ({ kept: [] }),
  start(self) { self.send(self.next, { type: "hello" }); },
  receive(self, message) {
    ${mischief}
  }, ${rest}
});`,
  });
}

const FILLS = "for (;;) self.state.kept.push(0.5);";
const SMALL = "--max-memory 100 --max-handler-seconds 60";

test.each([
  ["for (;;) {}", "--max-handler-seconds 1", "not returned after 1 s"],
  ["for (;;) console.log('here');", "--max-handler-seconds 1", "not returned after 1 s"],
  [FILLS, `--exhaustive ${SMALL}`, "100 MB without returning"],
])("check stops %s, and names the process and the line", async (mischief, options, cause) => {
  const cwd = folderWith(`if (self.id === 2) ${mischief}`);
  const { status, json } = await ringleader(`check wild.ts --json ${options}`, { cwd });
  expect(json).toMatchObject({ verdict: "limit", complete: false, stopped: "handler" });
  expect(json.problems[0]).toMatch(new RegExp(`^Process 2 was stopped: .*${cause}.*wild\\.ts:\\d`));
  expect(status).toBe(3);
});

test("check stops a property that runs away", async () => {
  const cwd = folderWith("", 'properties: [always("greedy", () => { for (const all = []; ; ) all.push(0.5); })]');
  const { json } = await ringleader(`check wild.ts --json ${SMALL}`, { cwd });
  expect(json.problems[0]).toMatch(/^A property was stopped/);
});

test("a failure is kept when a smaller network runs away", async () => {
  const cwd = folderWith(
    `if (message.from === self.id) ${FILLS} throw new Error("no");`,
    'start(self) { self.send(self.next, { type: "hello", from: self.id }); }',
  );
  const checked = await ringleader(`check wild.ts -n 3 --no-keep-network --json --record a.rlr ${SMALL}`, { cwd });
  expect(checked).toMatchObject({ status: 1, json: { verdict: "error", counterexample: { n: 3 } } });
  expect(checked.json.coverage[0]).toMatch(/not shrunk.*Process 1 was stopped/);
  const shrunk = await ringleader(`shrink a.rlr --algorithm wild.ts --no-keep-network --json ${SMALL}`, { cwd });
  expect(shrunk).toMatchObject({ status: 1, json: { stopped: expect.stringMatching(/Process 1 was stopped/) } });
});

test("shrink refuses a run whose handler was stopped", async () => {
  const cwd = folderWith(FILLS);
  await ringleader(`run wild.ts --ids 1 --record a.rlr ${SMALL}`, { cwd });
  await expectRefusal("shrink a.rlr --algorithm wild.ts", /process 1 had to be stopped/, { cwd });
});

test("process.exit is an error of the process, and what it printed is kept out of the JSON", async () => {
  const cwd = folderWith('console.log("leaving"); process.exit(0);');
  const { status, json, stderr } = await ringleader("check wild.ts --json", { cwd });
  expect(json.problems[0]).toMatch(/^Process 1 failed .*process\.exit.*wild\.ts:7/);
  expect([status, stderr.startsWith("leaving\n")]).toEqual([1, true]);
});

test("check stops a state that grows without end", async () => {
  const cwd = folderWith("self.state.kept.push(new Array(100000).fill(0)); self.send(self.next, message);");
  const { status, json } = await ringleader(`check wild.ts --json ${SMALL}`, { cwd });
  expect([status, json.problems[0]]).toEqual([3, expect.stringMatching(/limit on memory/)]);
});

test("what a handler prints goes to standard error without --json too, as it does in a run", async () => {
  const cwd = folderWith('console.log("greeted");');
  const { stdout, stderr } = await ringleader("check wild.ts -n 1 --runs 1", { cwd });
  expect([stdout.includes("greeted"), stderr.includes("greeted")]).toEqual([false, true]);
});

const LOOPS = "if (self.id === 2) for (;;);";
const QUICK = "--max-handler-seconds 1";

test.each([
  ["a sample", LOOPS, QUICK, "handler"],
  ["an exhaustive search", LOOPS, `${QUICK} --exhaustive`, "handler"],
  ["rounds", LOOPS, `${QUICK} --rounds`, "handler"],
  [
    "a state that grows",
    "self.state.kept.push(new Array(1e5).fill(0)); self.send(self.next, message);",
    SMALL,
    "memory",
  ],
  [
    "a run with no end and no loop",
    "self.send(self.next, { type: 'hello', hops: (message.hops ?? 0) + 1 });",
    "--max-steps 20000",
    "steps",
  ],
])("check records %s up to where it was stopped", async (_, mischief, options, limit) => {
  const cwd = folderWith(mischief);
  const checked = await ringleader(`check wild.ts --ids 1,2,3 --record a.rlr --view ${options}`.trim(), { cwd });
  expect(checked).toMatchObject({ status: 3, stdout: expect.stringContaining("ringleader replay a.rlr") });
  expect(checked.stderr).toContain("The page is wild.html");
  const { status, json } = await ringleader("replay a.rlr --algorithm wild.ts --json", { cwd });
  expect([status, json.limit]).toEqual([3, limit]);
  expect(json.messages.total).toBeGreaterThan(0);
});

test("a sample stops an election that has no end by itself", async () => {
  const endless = userAlgorithm("receive: (self, { type, id }) => self.send(self.next, { type, id: id + 1 }),");
  const { status, json } = await ringleader("check own.js -n 1 --json", { cwd: scratchFolder({ "own.js": endless }) });
  expect([status, json.verdict, json.stopped]).toEqual([3, "limit", "steps"]);
});

test("what check recorded leads to the handler that it stopped", async () => {
  const cwd = folderWith(LOOPS);
  await ringleader(`check wild.ts --record a.rlr ${QUICK}`, { cwd });
  const { json } = await ringleader(`replay a.rlr --algorithm wild.ts --follow --json ${QUICK}`, { cwd });
  expect(json.error).toMatchObject({ process: "2", where: expect.stringMatching(/^wild\.ts:/) });
  expect((await ringleader("replay a.rlr --algorithm wild.ts", { cwd })).stdout).toContain("Process 2 was stopped");
  await expectRefusal("shrink a.rlr --algorithm wild.ts", /process 2 had to be stopped/, { cwd });
});
