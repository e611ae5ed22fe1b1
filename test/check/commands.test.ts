import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "../cli/ringleader.js";

const asPrinted = (name) => fileURLToPath(new URL(`../../examples/as-printed/${name}.ts`, import.meta.url));

test("check tells a failure, and saves it for replay and shrink", async () => {
  const options = { cwd: scratchFolder() };
  const { status, stdout } = await ringleader(
    "check lelann -n 5 --no-keep-network --channels non-fifo --seed 3 --record a.rlr",
    options,
  );
  expect(status).toBe(1);
  expect(stdout).toContain("ringleader check lelann --no-keep-network -n 5");
  expect(stdout).toMatch(/On the ring 1,2,.*4\. 2 receives .* <-- overtakes token\(id: 1\).*ringleader replay a.rlr/s);
  expect((await ringleader("replay a.rlr --json", options)).json).toMatchObject({
    engine: "threads",
    verdict: "violated",
  });
  const shrunk = await ringleader("shrink a.rlr --json", options);
  expect([shrunk.status, shrunk.json.counterexample.deliveries]).toEqual([1, 2]);
});

test("a clean sample exits 0 and writes nothing, and a proof that is cut short exits 3", async () => {
  const cwd = scratchFolder();
  const line = "check lelann --channels non-fifo --repair sequence-numbers --runs 50 --record a.rlr --json";
  expect(await ringleader(line, { cwd })).toMatchObject({
    status: 0,
    json: { verdict: "ok", complete: false, runs: 50 },
  });
  expect(existsSync(join(cwd, "a.rlr"))).toBe(false);
  expect(await ringleader("check lcr -n 6 --exhaustive --max-states 9 --json")).toMatchObject({
    status: 3,
    json: { complete: false },
  });
});

test("the algorithms as printed break", async () => {
  const failure = async (name) => (await ringleader(["check", asPrinted(name), "--json"])).json.counterexample;
  expect(await failure("hirschberg-sinclair")).toMatchObject({ verdict: "stuck", n: 2 });
  expect(await failure("variable-speeds")).toMatchObject({ verdict: "violated", ids: [0, 2, 1] });
});

test.each([
  ["check lcr --exhaustive --runs 5", /no number of runs/],
  ["check lcr -n 3 --exhaustive --drop 0.1", /--max-drops/],
  ["check lcr --max-overdue 1", /no delayBound/],
  ["check bully --crash 1@5", /need a network/],
  ["check lcr -n 30 --all-orders", /too many orders/],
])("%s is refused", (line, cause) => expectRefusal(line, cause));

/** A folder with `own.ts`, in which each process greets the next. */
function greeting(top, receive, properties = "") {
  return scratchFolder({
    "own.ts": `import { defineAlgorithm, eventually } from "ringleader";
${top}
export default defineAlgorithm({
  name: "own", network: "ring", initiators: "all", problem: { name: "nothing", properties: [${properties}] },
  start(self) { self.send(self.next, { type: "hello" }); },
  receive(self, message) { ${receive} },
});`,
  });
}

test.each([
  ["let last = 0;", "last = self.id;", ["values of module variables"], /changes last, declared outside its handlers/],
  [
    "const seen = new Set();",
    "seen.add(self.id);",
    ["values of module variables"],
    /changes seen, declared outside its handlers/,
  ],
  ["", "if (Math.random() === 2) throw new Error('rare');", ["random draws"], /Not complete/],
  ["const TABLE = new Map([[1, 2]]);", "TABLE.get(self.id);", [], /Complete.*--up-to/],
])("a proof knows what it left out of `%s %s`", async (top, receive, leftOut, said) => {
  const { json } = await ringleader("check own.ts --exhaustive --up-to 2 --json", { cwd: greeting(top, receive) });
  expect(json).toMatchObject({
    verdict: leftOut.length === 0 ? "ok" : "limit",
    complete: leftOut.length === 0,
    leftOut,
  });
  expect(json.coverage.join(" ")).toMatch(said);
});

test("a loop's recording comes with what its replay will say", async () => {
  const cwd = greeting("", "self.send(self.next, message);", 'eventually("done", () => false)');
  const { stdout } = await ringleader("check own.ts --exhaustive --record a.rlr", { cwd });
  expect(stdout).toMatch(/over and over.*one pass through the loop.*limit/s);
});

test("a failure that an earlier execution's module variable caused is not told as real", async () => {
  const cwd = greeting("let most = 0;", "most = Math.max(most, self.id); if (most > self.id) throw new Error('no');");
  await expectRefusal("check own.ts --threads 1", /may not be real.*changes most/, { cwd });
});
