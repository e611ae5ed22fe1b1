import { join } from "node:path";
import { loadRecording } from "ringleader";
import { expect, test } from "vitest";
import { ringleader, scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

test("demo rounds tells the silence, and jumps it", async () => {
  const { status, stdout } = await ringleader("demo rounds");
  expect(status).toBe(0);
  expect(stdout).toMatch(/11 silent rounds, jumped: .* no id is below 3\n +Round 12 +3 handles its alarm/);
  expect(stdout).toContain("1,099,511,627,774 silent rounds");
  const [{ rounds, run }] = (await ringleader("demo rounds --ids 2,1 --json")).json.elections;
  expect(rounds.map(({ round, idleBefore }) => `${round}:${idleBefore}`)).toEqual(["0:0", "2:1", "3:0", "4:0"]);
  expect(run).toMatchObject({ leaders: [1], threads: 2 });
});

test("demo anonymous shows everyone elected, and then one", async () => {
  const { status, json } = await ringleader("demo anonymous -n 3 --seed 1 --json");
  expect(status).toBe(0);
  expect(json).toMatchObject({ symmetric: true, run: { verdict: "violated", threads: 3, leaders: [1, 2, 3] } });
  expect(json.escape).toMatchObject({ symmetric: false, run: { verdict: "ok", leaders: [expect.any(Number)] } });
});

test.each([
  ["receive(self, message) { self.send(self.next, message); }", 0, /alike after each of 5 rounds that were watched/],
  ["receive(self) { self.decide({ elected: false, luck: self.random() }); }", 0, /differed after round 1/],
  ["receive(self) { self.decide({ leader: self.id }); }", 1, /Where +mine\.ts:7:/],
])("demo anonymous takes a user's algorithm (%#)", async (receive, status, moral) => {
  const start = 'anonymous: true, start(self) { self.send(self.next, { type: "ping" }); }';
  const cwd = scratchFolder({ "mine.ts": userAlgorithm(`${start}, ${receive},`) });
  const told = await ringleader("demo anonymous mine.ts -n 2 --max-rounds 5 --seed 1", { cwd });
  expect(told).toMatchObject({ status, stdout: expect.stringMatching(moral) });
});

test("demo lower-bound goes to 1024, and replays its last execution on threads", async () => {
  const { status, json } = await ringleader("demo lower-bound peterson --json");
  expect(status).toBe(0);
  expect(json.levels.map(({ bound }) => bound)).toEqual([1, 3, 8, 20, 48, 112, 256, 576, 1280, 2816]);
  for (const { forced, bound } of json.levels) expect(forced).toBeGreaterThanOrEqual(bound);
  expect(json.replay).toMatchObject({ engine: "threads", fingerprint: json.run.fingerprint });
});

test("demo lower-bound takes a user's algorithm, and saves the execution", async () => {
  const cwd = scratchFolder({ "mine.js": userAlgorithm() });
  const { stdout } = await ringleader("demo lower-bound mine.js -n 4 --record forced.rlr", { cwd });
  expect(stdout).toMatch(/ 2 +3 +1\n +4 +10 +3\n/);
  expect([...(await loadRecording(join(cwd, "forced.rlr"))).setup.network.ids]).toEqual([4, 3, 2, 1]);
});
