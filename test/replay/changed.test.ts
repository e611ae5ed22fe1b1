import { ReplayError, replay, ring, run, ThreadPool } from "ringleader";
import { lcr, lelann, lelannRobust, raftElection } from "ringleader/algorithms";
import { replayEngine } from "ringleader/internal";
import { afterAll, describe, expect, test } from "vitest";
import { essence, lcrSource, load, networkFor, recordInSim, sourceWith, throughFile } from "./support.js";

const pool = new ThreadPool();
afterAll(() => pool.close());
const network = ring([3, 1, 4, 2]);
const record = async (algorithm, options) =>
  throughFile((await run(algorithm, { network, seed: 1, record: true, engine: "sim", ...options })).recording);

/** Each process asks the next once, and decides on hearing the question or on timing out. */
const timeoutSource = (ms) =>
  sourceWith(`
    problem: { name: "any", properties: [] },
    start(self) { self.send(self.next, { type: "ask" }); self.setAlarm("late", ${ms}); },
    receive(self) { if (!self.decision) { self.cancelAlarm("late"); self.decide("heard"); } },
    alarm(self) { self.decide("timed out"); },
    restart() {}`);
const decisions = ({ outcome }) => outcome.processes.map(({ decision }) => decision);

describe.each([{ engine: "sim" }, { engine: "threads", pool }])("on $engine", (engine) => {
  test("a changed algorithm is told the first step that differs", async () => {
    const recording = await record(await load(lcrSource()));
    const changed = await load(lcrSource("if (self.id === 3 && message.id === 4) return;"));
    const error = await replay(changed, recording, engine).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ReplayError);
    expect(error.reason).toBe("changed");
    expect(error.difference).toMatch(/^step 3 of process 3 \(receiving token\(id: 4\) from 2\) sends or decides/);
  });

  test("a change that does the same replays", async () => {
    const recording = await record(await load(lcrSource()));
    const again = await replay(await load(lcrSource('self.log("seen");')), recording, engine);
    expect(essence(again)).toEqual(essence(recording.result));
  });

  test.each([
    ["the clock", "message.stamp = performance.now();", ""],
    ["Math.random", "message.stamp = Math.random();", ""],
    ["a module variable", "message.stamp = ++count;", "let count = 0;"],
  ])("a handler that uses %s is not deterministic", async (_, onToken, prelude) => {
    const algorithm = await load(lcrSource(onToken, prelude));
    await expect(replay(algorithm, await record(algorithm), engine)).rejects.toMatchObject({
      reason: "not deterministic",
      message: expect.stringContaining("Date, Math.random or a top-level variable"),
    });
  });

  test("following keeps the overtake that broke LeLann's algorithm", async () => {
    const recordings = Array.from({ length: 20 }, (_, seed) =>
      recordInSim(lelann, { network, channels: "non-fifo", seed }),
    );
    const broken = recordings.find(({ result }) => result.verdict === "violated");
    await expect(replay(lelannRobust, broken, engine)).rejects.toThrow(/lelann-robust is not lelann/);
    const fixed = await replay(lelannRobust, broken, { ...engine, follow: true, record: true });
    expect(fixed).toMatchObject({ verdict: "ok", diverged: expect.stringMatching(/^step 1 of process/) });
    expect(fixed.messages.overtakes).toBeGreaterThan(0);
    expect((await replay(lelannRobust, throughFile(fixed.recording), engine)).fingerprint).toBe(fixed.fingerprint);
  });

  test.each([false, true])("following goes past an error that was fixed (rounds: %s)", async (rounds) => {
    const broken = await load(lcrSource('if (self.id === 3) throw new Error("no");'));
    const recording = await record(broken, { rounds });
    const follow = { ...engine, follow: true };
    const same = await replay(broken, recording, follow);
    expect([same.verdict, same.diverged]).toEqual(["error", undefined]);
    const fixed = await replay(await load(lcrSource()), recording, follow);
    expect(fixed).toMatchObject({ verdict: "ok", leaders: [4], diverged: expect.stringContaining("process 3") });
  });

  test.each([false, true])("following finishes a run that was cut short (rounds: %s)", async (rounds) => {
    const recording = await record(lcr, { maxSteps: 6, rounds });
    expect(recording.result.verdict).toBe("limit");
    const finished = await replay(lcr, recording, { ...engine, follow: true });
    expect([finished.verdict, finished.diverged, finished.messages.total]).toEqual(["ok", undefined, 12]);
  });

  test("a longer timeout is noticed, and then honoured", async () => {
    const recording = await record(await load(timeoutSource(1)), { delay: 5 });
    const patient = await load(timeoutSource(60_000));
    await expect(replay(patient, recording, engine)).rejects.toThrow(/step 1 of process \d \(starting\)/);
    expect(decisions(await replay(patient, recording, { ...engine, follow: true }))).toEqual(Array(4).fill("heard"));
  });

  test("following keeps the crashes of a process that left the recording early", async () => {
    const crashes = [
      { process: 1, at: 1000, restartAt: 1005 },
      { process: 4, at: 1010 },
    ];
    const recording = await record(await load(timeoutSource(1)), { delay: 5, faults: { crashes } });
    const changed = await load(timeoutSource("self.id === 1 ? 60_000 : 1"));
    const followed = await replay(changed, recording, { ...engine, follow: true });
    expect(followed.faults).toMatchObject({ crashes: 2, restarts: 1 });
    expect(decisions(followed)).toEqual(["timed out", "heard", "timed out", "timed out"]);
  });

  test("following a cut recording still makes the crashes that it did not reach", async () => {
    const algorithm = await load(timeoutSource(1));
    const crashes = [{ process: 1, at: 2, restartAt: 15 }];
    const recording = await record(algorithm, { delay: 5, faults: { crashes }, maxSteps: 9 });
    expect(recording.result.faults).toMatchObject({ crashes: 1, restarts: 0 });
    expect((await replay(algorithm, recording, { ...engine, follow: true })).faults).toMatchObject({
      crashes: 1,
      restarts: 1,
    });
  });

  test("following a run to its horizon, unchanged, repeats it", async () => {
    const options = { network: networkFor(raftElection, 3, 1), seed: 3, delay: "1..9", faults: { drop: 0.2 } };
    const recording = recordInSim(raftElection, options);
    expect(essence(await replay(raftElection, recording, { ...engine, follow: true }))).toEqual(
      essence(recording.result),
    );
  });
});

test("a harmless change to Raft's timing passes, wherever it leaves the recording", async () => {
  const changed = {
    ...raftElection,
    alarm(self, name) {
      raftElection.alarm(self, name);
      if (self.now > 100 && self.now < 400) self.setAlarm(name, 400);
    },
  };
  const faults = {
    partitions: [{ side: [1], at: 100, healAt: 900 }],
    crashes: [{ process: 2, at: 500, restartAt: 700 }],
  };
  for (let seed = 0; seed < 10; seed++) {
    const recording = recordInSim(raftElection, {
      network: networkFor(raftElection, 5, 1),
      seed,
      delay: "1..9",
      faults,
    });
    const followed = await replay(changed, recording, { follow: true });
    expect(followed).toMatchObject({
      verdict: "ok",
      diverged: expect.any(String),
      faults: { crashes: 1, restarts: 1 },
    });
  }
});

test("a replay is on threads, unless it would be slow there", () => {
  const small = recordInSim(lcr, { network });
  const long = recordInSim(lcr, { network: ring(Array.from({ length: 700 }, (_, at) => 700 - at)) });
  const timed = recordInSim(raftElection, { network: networkFor(raftElection, 3, 1) });
  expect(replayEngine(lcr, small, { follow: true })).toBe("threads");
  expect(replayEngine(raftElection, timed, {})).toBe("threads");
  expect(replayEngine(raftElection, timed, { follow: true })).toBe("sim");
  expect(replayEngine(lcr, long, {})).toBe("sim");
  expect(replayEngine(lcr, long, { threads: 2 })).toBe("threads");
});
