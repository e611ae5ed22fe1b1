// An `always` property holds at every moment, under every command.
import {
  always,
  check,
  election,
  generate,
  historyOf,
  loadAlgorithm,
  loadRecording,
  observe,
  replay,
  ring,
  run,
  shrink,
} from "ringleader";
import { sweep } from "ringleader/bench";
import { describe, expect, test } from "vitest";
import { ringleader, scratchFolder } from "../cli/ringleader.js";
import { fixture, loadPinging, pinging, pingingSource, sharedPool } from "./support.js";

const pool = sharedPool();
const ROOM = fixture("crowded-room.js");
const room = await loadAlgorithm(ROOM, { pool });
const three = { network: ring([1, 2, 3]), seed: 1, pool };
const PLACES = [{ engine: "sim" }, { threads: 1 }, { threads: "each" }];
const CROWDED = { verdict: "violated", failed: ["somebody stays out"] };
const AT_FIRST_BAD_CUT = { ...CROWDED, moments: { firstBad: [1, 1, 1] } };
const ALL_START = [1, 2, 3].map((id) => expect.stringMatching(`^${id} starts`));

/** A run whose steps, in the order taken, never have all three inside. */
async function runThatMissesTheCut() {
  for (let seed = 1; ; seed++) {
    const kinds = [];
    const result = await run(room, {
      ...three,
      seed,
      engine: "sim",
      record: true,
      onStep: ({ kind }) => kinds.push(kind),
    });
    if (kinds[2] !== "start") return result;
  }
}

describe("a failure that is over by the end", () => {
  test.each(PLACES)("is found by a run with %o, in states and in outputs", async (place) => {
    const claiming = await loadPinging(
      pool,
      `start(self) { self.claim({ inside: true }); self.send(self.next, { type: "knock" }); },
      receive: (self) => self.claim({ inside: false }),
      properties: [always("somebody stays out", ({ processes }) => processes.some(({ claims }) => !claims.at(-1)?.inside))],`,
    );
    for (const algorithm of [room, claiming])
      expect(await run(algorithm, { ...three, ...place })).toMatchObject(AT_FIRST_BAD_CUT);
  });

  test("is found at a cut that the run's own order misses, and by each replay of it", async () => {
    const result = await runThatMissesTheCut();
    expect(result).toMatchObject(AT_FIRST_BAD_CUT);
    for (const options of [{ engine: "sim" }, { engine: "threads" }, { follow: true }, { engine: "sim", follow: true }])
      expect(await replay(room, result.recording, { ...options, pool })).toMatchObject(AT_FIRST_BAD_CUT);
  });

  test("is shrunk to that cut", async () => {
    const { counterexample } = await shrink(room, (await runThatMissesTheCut()).recording, { pool });
    expect(counterexample).toMatchObject({ ...CROWDED, deliveries: 0 });
    expect(counterexample.steps.toSorted()).toEqual(ALL_START);
  });

  test.each([false, true])(
    "is found by a search, with exhaustive: %s, and following it is no cure",
    async (exhaustive) => {
      const { counterexample } = await check(room, { ...three, exhaustive });
      expect(counterexample.steps.toSorted()).toEqual(ALL_START);
      const followed = await replay(room, counterexample.recording, { follow: true, pool });
      expect(followed).toMatchObject({ ...AT_FIRST_BAD_CUT, ending: "rest" });
    },
  );

  test.each(["sim", "threads"])("is in each observed run and each row of a sweep, on %s", async (engine) => {
    const { verdicts } = await observe(room, { ...three, engine, runs: 10 });
    expect(Object.entries(verdicts).filter(([, count]) => count > 0)).toEqual([["violated", 10]]);
    const rows = await sweep([room], { sizes: [3, 5], seeds: [1], engine, ...(engine === "sim" && { jobs: 1 }) });
    const row = { verdict: "violated", problem: expect.stringContaining("somebody stays out") };
    expect(rows).toMatchObject([row, row]);
  });

  test("is found between two steps of one round", async () => {
    const relay = pinging({
      synchronous: true,
      state: ({ id }) => ({ holds: id === 1 }),
      start: (self) => self.setAlarm("hand over", 1),
      alarm(self) {
        self.state.holds = !self.state.holds;
      },
      properties: [always("one holds it", ({ processes }) => processes.filter(({ state }) => state.holds).length < 2)],
    });
    const options = { network: ring([1, 2]), seed: 1 };
    expect(await run(relay, { ...options, engine: "sim" })).toMatchObject({ moments: { firstBad: [1, 2] } });
    for (const exhaustive of [false, true])
      expect(await check(relay, { ...options, exhaustive })).toMatchObject({ verdict: "violated" });
  });

  test("makes the commands exit 1, and say when it was", async () => {
    const cwd = scratchFolder();
    const first = await ringleader(["run", ROOM, "-n", "3", "--record", "room.rlr"], { cwd });
    expect(first).toMatchObject({ status: 1, stdout: expect.stringMatching(/When .*\b3\b/) });
    const followed = await ringleader(["replay", "room.rlr", "--algorithm", ROOM, "--follow", "--json"], { cwd });
    expect(followed).toMatchObject({ status: 1, json: AT_FIRST_BAD_CUT });
  });
});

test("a lock that is handed on is ok at every cut, on any channels", async () => {
  const handedOn = await loadPinging(
    pool,
    `state: () => ({ inside: false }),
    start(self) { if (self.id === 1) self.send(self.next, { type: "key" }); },
    receive(self, { type }) {
      self.state.inside = type === "key";
      if (type === "key") self.send(self.previous, { type: "thanks" });
      if (type === "thanks") self.send(self.next, { type: "leave" });
      if (type === "leave" && self.id !== 1) self.send(self.next, { type: "key" });
    },
    properties: [always("one inside", ({ processes }) => processes.filter(({ state }) => state.inside).length < 2)],`,
  );
  const options = { ...three, channels: "non-fifo" };
  for (const place of PLACES) {
    const result = await run(handedOn, { ...options, ...place });
    expect(result).toMatchObject({ verdict: "ok", moments: { complete: true }, messages: { total: 9 } });
  }
  expect(await check(handedOn, { ...options, exhaustive: true })).toMatchObject({ verdict: "ok", complete: true });
});

describe("where time counts", () => {
  // No message orders the leases, so only their times can.
  const leases = (length) =>
    loadPinging(
      pool,
      `delayBound: 0,
      state: () => ({ holds: false }),
      start: (self) => self.setAlarm("take", 10 * self.id),
      alarm(self, name) {
        self.state.holds = name === "take";
        if (self.state.holds) self.setAlarm("give up", ${length});
      },
      properties: [always("one lease", ({ processes }) => processes.filter(({ state }) => state.holds).length < 2)],`,
    );

  test.each([
    [9.999, "ok"],
    [10, "violated"],
    [15, "violated"],
  ])("leases of %d ms, 10 ms apart, are %s", async (length, verdict) => {
    const algorithm = await leases(length);
    const result = await run(algorithm, { ...three, engine: "sim", record: true });
    expect(result).toMatchObject({ verdict, moments: { complete: verdict === "ok" } });
    // A replay keeps the recorded times, however late its threads are.
    expect(await replay(algorithm, result.recording, { engine: "threads", pool })).toMatchObject({ verdict });
    expect(await check(algorithm, { ...three, runs: 20 })).toMatchObject({ verdict });
    // Real time is never covered.
    const searched = await check(algorithm, { ...three, exhaustive: true });
    expect(searched.verdict).toBe(verdict === "ok" ? "limit" : verdict);
  });

  test.each([
    ["2", "ok"],
    ["7", "violated"],
  ])("a sample keeps to a delay of %s ms, if a handler reads the time", async (delay, verdict) => {
    const punctual = pinging({
      start: (self) => self.send(self.next, { type: "ping", at: self.now }),
      receive: (self, { at }) => self.claim({ took: self.now - at }),
      properties: [always("within 4 ms", ({ processes }) => processes.every(({ claims }) => !(claims[0]?.took > 4)))],
    });
    expect(await check(punctual, { ...three, delay, runs: 50 })).toMatchObject({ verdict });
  });
});

test("a later crash undoes no violation, and an earlier one prevents it", async () => {
  const vain = pinging({
    problem: election({ winner: "any" }),
    start: (self) => self.setAlarm("lead", 5),
    alarm(self) {
      self.decide({ leader: self.id });
      self.halt();
    },
  });
  const crashingAt = (at) => ({ network: ring([1, 2]), seed: 1, faults: { crashes: [{ process: 1, at }] } });
  const late = await run(vain, { ...crashingAt(50), engine: "sim", record: true });
  expect(late.outcome.alive(0)).toBe(false);
  expect(late).toMatchObject({ verdict: "violated", moments: { firstBad: [2, 2] } });
  expect(await replay(vain, late.recording, { engine: "sim" })).toMatchObject({ verdict: "violated" });
  expect(await check(vain, { ...crashingAt(50), runs: 20 })).toMatchObject({ verdict: "violated" });
  expect(await run(vain, { ...crashingAt(1), engine: "sim" })).toMatchObject({ verdict: "ok" });
});

describe("a run with too many moments", () => {
  const FORTY = { network: generate({ n: 40, seed: 1 }), seed: 1, engine: "sim", maxMoments: 200 };
  const counting = (holds) =>
    pinging({
      state: () => ({ heard: 0 }),
      receive(self) {
        self.state.heard++;
      },
      properties: [always("counts", ({ processes }) => holds(processes.map(({ state }) => state.heard)))],
    });

  test("says that it judged only some, and how many", async () => {
    const { verdict, moments } = await run(
      counting((heard) => Math.max(...heard) < 2),
      FORTY,
    );
    expect({ verdict, ...moments }).toMatchObject({ verdict: "ok", complete: false, most: 200 });
    expect(moments.judged).toBeGreaterThan(100);
    expect(moments.judged).toBeLessThan(400);
  });

  test("still judges the last", async () => {
    const result = await run(
      counting((heard) => heard.includes(0)),
      { ...FORTY, maxMoments: 1 },
    );
    expect(result).toMatchObject({ verdict: "violated", failed: ["counts"] });
  });

  test("says so in the command's verdict, and in a sweep's row", async () => {
    const parts = `state: () => ({ heard: 0 }), receive(self) { self.state.heard++; },
      properties: [always("counts", ({ processes }) => processes.every(({ state }) => state.heard < 2))],`;
    const cwd = scratchFolder({ "mine.js": pingingSource(parts) });
    const said = expect.stringContaining("in the global states that were checked");
    expect(await ringleader("run mine.js -n 60 --engine sim", { cwd })).toMatchObject({ status: 0, stdout: said });
    const rows = await sweep([await loadPinging(pool, parts)], { sizes: [3, 60], seeds: [1], jobs: 1 });
    expect(rows.map(({ verdict, partlyJudged }) => [verdict, partlyJudged])).toEqual([
      ["ok", undefined],
      ["ok", true],
    ]);
  });
});

describe("a recording of release 0.1.0", () => {
  test("whose ok was wrong is violated, and can be shrunk", async () => {
    const recording = await loadRecording(fixture("files/crowded-room.rlr"));
    expect(recording.result.verdict).toBe("ok");
    for (const engine of ["sim", "threads"])
      expect(await replay(room, recording, { engine, pool })).toMatchObject(AT_FIRST_BAD_CUT);
    expect((await shrink(room, recording, { pool })).counterexample.steps.toSorted()).toEqual(ALL_START);
  });

  test("with a repair, postponing and a restart still replays", async () => {
    const reader = await loadAlgorithm(fixture("patient-reader.js"), { pool });
    const recording = await loadRecording(fixture("files/patient-reader.rlr"));
    const { verdict, fingerprint, messages } = recording.result;
    for (const engine of ["sim", "threads"])
      expect(await replay(reader, recording, { engine, pool })).toMatchObject({ verdict, fingerprint, messages });
    const events = historyOf(reader, recording).steps.map(({ event }) => event);
    expect(recording.setup.repair).toBe("sequence-numbers");
    expect(events.filter(({ kind }) => kind === "restart")).toHaveLength(1);
    expect(events.some(({ kind, claims }) => kind === "alarm" && claims.length > 1)).toBe(true);
  });
});
