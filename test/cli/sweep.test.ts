import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, launch, ringleader, scratchFolder } from "./ringleader.js";

const EVERYONE_WINS = `import { defineAlgorithm, election } from "ringleader";
export default defineAlgorithm({
  name: "=1+1", network: "ring", initiators: "all", problem: election({ winner: "max" }),
  start(self) { console.log("chatter"); self.decide({ leader: self.id }); self.halt(); },
  receive() {},
});`;

test("a user's file: its name stays text, its chatter stays out of the rows, and its failure is the status", async () => {
  const cwd = scratchFolder({ "mine.ts": EVERYONE_WINS });
  const { status, stdout, stderr } = await ringleader("sweep mine.ts -n 3..10 --seed 4 --jobs 1", { cwd });
  expect(stdout.split("\n").map((line) => line.split(",").slice(0, 8).join())).toEqual([
    "algorithm,topology,order,n,edges,seed,channels,verdict",
    ...[3, 6, 10].map((n) => `"'=1+1",ring,random,${n},${n},4,fifo,violated`),
    "",
  ]);
  expect(stderr).toContain("3 of 3 runs on the sim engine, 0 ok.");
  expect(status).toBe(1);
});

test("a handler that never returns costs its own row only", async () => {
  const looping = EVERYONE_WINS.replace('console.log("chatter");', "while (self.id === 2);").replace("max", "min");
  const cwd = scratchFolder({ "mine.ts": looping });
  const { status, json } = await ringleader("sweep mine.ts -n 1,2 --seeds 1 --max-handler-seconds 1 --json", { cwd });
  expect(Object.fromEntries(json.rows.map(({ n, verdict }) => [n, verdict]))).toEqual({ 1: "ok", 2: "limit" });
  expect(status).toBe(3);
});

test("takes the model, a shard and a limit", async () => {
  const { status, json } = await ringleader("sweep lcr -n 64 --seeds 4 --shard 2/2 --rounds --max-steps 70 --json");
  expect(json.rows.map(({ seed }) => seed).sort()).toEqual([2, 4]);
  expect(json.rows[0]).toMatchObject({ verdict: "limit", rounds: expect.any(Number) });
  expect(status).toBe(3);
});

test.each(["SIGINT", "SIGKILL"])("keeps its rows after %s", async (signal) => {
  const cwd = scratchFolder();
  const words = "sweep lcr -n 4,500000 --order descending --seeds 1 --jobs 1 --out rows.json --plot rows.svg --json";
  const { child, ended } = launch(words, { cwd });
  for (let seen = ""; !seen.includes("lcr");) seen += await once(child.stdout, "data");
  child.kill(signal);
  const result = await ended;
  const { rows } = JSON.parse(readFileSync(join(cwd, "rows.json"), "utf8"));
  expect(rows).toMatchObject([{ n: 4, election: 10 }]);
  expect(existsSync(join(cwd, "rows.svg"))).toBe(signal === "SIGINT");
  if (signal === "SIGINT") expect([result.status, result.json.rows]).toEqual([130, rows]);
});

test("replaces results only when forced, and never for a sweep that is refused", async () => {
  const cwd = scratchFolder({ "old.csv": "kept", "old.svg": "kept" });
  await expectRefusal("sweep lcr --out old.csv", /already exists/, { cwd });
  await expectRefusal("sweep lcr --out new.csv --plot old.svg", /already exists/, { cwd });
  await expectRefusal("sweep lcr --out old.csv --force --topology star", /runs on rings/, { cwd });
  expect(readdirSync(cwd).map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual(["kept", "kept"]);
  expect((await ringleader("sweep lcr -n 4 --seeds 1 --out old.csv --force", { cwd })).status).toBe(0);
  expect(readFileSync(join(cwd, "old.csv"), "utf8")).toMatch(/^algorithm,.*\nlcr,.*\n$/);
});

test.each([
  ["-n 64..16", /range from low to high/],
  ["-n 16..10,000", /thousands/],
  ["-n 8,8", /size 8 is listed twice/],
  ["-n 8,12 --order bit-reversal", /powers of two, not 12/],
  ["--order sideways", /no order sideways/],
  ["--seeds 1e9", /more than a sweep's/],
  ["--shard 0/4", /no shard 0\/4/],
  ["--out rows.txt", /\.csv or \.json/],
])("refuses %s", (words, cause) => expectRefusal(`sweep lcr ${words}`, cause, { cwd: scratchFolder() }));
