import {
  always,
  assertCorrect,
  check,
  decodeRecording,
  encodeRecording,
  eventually,
  generate,
  historyOf,
  replay,
  ring,
  run,
  shrink,
  ThreadPool,
} from "ringleader";
import { bully, changRoberts, ghs, lcr, lelann, peterson, raftElection, timeSlice } from "ringleader/algorithms";
import { afterAll, describe, expect, test } from "vitest";
import { complete } from "../../packages/runtime/test/arbitraries.js";
import forgetfulRaft from "./forgetful-raft.js";
import { bare, lcrWith } from "./planted.js";

const pool = new ThreadPool();
afterAll(() => pool.close());

const noFaults = { drops: 0, duplicates: 0, crashes: 0, restarts: 0, partitions: 0, overdue: 0 };

async function expectReplayOnThreads(algorithm, { recording, verdict, problems }) {
  const saved = decodeRecording(encodeRecording(recording));
  expect(await replay(algorithm, saved, { engine: "threads", pool })).toMatchObject({
    engine: "threads",
    verdict,
    problems,
  });
}

describe.each([
  { algorithm: lelann, verdict: "violated", n: 2, deliveries: 2 },
  { algorithm: peterson, verdict: "stuck", n: 3, deliveries: 12 },
  { algorithm: ghs, verdict: "stuck", n: 2, deliveries: 5 },
])("$algorithm.name on non-FIFO channels", ({ algorithm, ...smallest }) => {
  const channels = "non-fifo";

  test("fails in its shortest way, which replays on threads", async () => {
    for (const options of [{ seed: 1 }, { exhaustive: true }]) {
      const { counterexample } = await check(algorithm, { channels, ...options });
      expect(counterexample).toMatchObject({ ...smallest, overtakes: 1 });
      expect(counterexample.steps.filter((step) => step.includes("<-- overtakes"))).toHaveLength(1);
      await expectReplayOnThreads(algorithm, counterexample);
    }
  });

  test("is proved right once repaired", async () => {
    const result = await check(algorithm, { channels, repair: "sequence-numbers", exhaustive: true, upTo: 3 });
    expect(result).toMatchObject({ verdict: "ok", complete: true });
  });
});

describe("shrinking", () => {
  test("takes a failure caught on real threads down to the smallest", async () => {
    const options = { network: generate({ n: 6, seed: 1 }), channels: "non-fifo", record: true, threads: 2, pool };
    let caught = await run(lelann, { ...options, seed: 0 });
    for (let seed = 1; caught.verdict !== "violated"; seed++) caught = await run(lelann, { ...options, seed });
    const { before, counterexample } = await shrink(lelann, caught.recording, { keepNetwork: false });
    // Two processes cannot name different leaders before one of them has wrongly elected itself.
    const smallest = counterexample.failed[0] === "everyone names the same leader" ? 3 : 2;
    expect([before.n, counterexample.n, counterexample.overtakes]).toEqual([6, smallest, 1]);
    const kept = (await shrink(lelann, caught.recording)).counterexample;
    expect(kept.ids).toEqual([...options.network.ids]);
    expect(kept.overtakes).toBeLessThanOrEqual(before.overtakes);
    await expectReplayOnThreads(lelann, kept);
  });

  test("removes the faults that are not needed", async () => {
    const faults = { drop: 0.3, duplicate: 0.3, partitions: [{ side: [1], at: 50, healAt: 60 }] };
    const options = { network: generate({ n: 8, seed: 1 }), engine: "sim", record: true, seed: 1, faults };
    const { recording, messages } = await run(changRoberts, options);
    expect(messages.dropped + messages.duplicated).toBeGreaterThan(2);
    const { counterexample } = await shrink(changRoberts, recording);
    expect(counterexample.faults).toEqual({ ...noFaults, drops: 1 });
  });

  test("works in rounds, and on a run without end", async () => {
    const options = { network: ring([4, 2, 5, 3]), engine: "sim", record: true, seed: 1 };
    const lost = await run(timeSlice, { ...options, faults: { drop: 1, duplicate: 0.5 } });
    const { counterexample } = await shrink(timeSlice, lost.recording, { keepNetwork: false });
    expect(counterexample.n).toBe(2);
    await expectReplayOnThreads(timeSlice, counterexample);
    const endless = lcrWith("endless announcement");
    const { recording } = await run(endless, { ...options, maxSteps: 1000 });
    expect((await shrink(endless, recording, { keepNetwork: false })).counterexample).toMatchObject({
      n: 1,
      loopFrom: 3,
    });
  });
});

describe("faults and timeouts", () => {
  const budget = { drops: 2, duplicates: 2, crashes: 2, restarts: 2, partitions: 1 };

  test("raft-election holds under every kind of fault", async () => {
    const result = await check(raftElection, { network: complete(3), budget, runs: 200, seed: 1, threads: 0 });
    expect(result).toMatchObject({ verdict: "ok", complete: false, runs: 200 });
  });

  test("with its vote forgotten it has two leaders in a term, in a story that fits a screen", async () => {
    const { counterexample } = await check(forgetfulRaft, { network: complete(3), budget, runs: 10_000, seed: 2 });
    expect(counterexample.failed).toEqual(["at most one leader a term"]);
    expect(counterexample.faults).toEqual({ ...noFaults, crashes: 1, restarts: 1 });
    expect(counterexample.story.length).toBeLessThanOrEqual(24);
    await expectReplayOnThreads(forgetfulRaft, counterexample);
  });

  test("bully is right under its timing assumption, crashes included", async () => {
    await assertCorrect(bully, { upTo: 4, budget: { crashes: 2, restarts: 2 }, runs: 200, threads: 0 });
    const searched = assertCorrect(bully, { network: complete(2), budget: { crashes: 1 }, exhaustive: true });
    await expect(searched).rejects.toThrow(/only for some timings.*declare no delayBound.*then found no failure/s);
  });

  test.each([{ budget: { partitions: 1 } }, { budget: { overdue: 2 } }, { budget: { overdue: 2 }, exhaustive: true }])(
    "bully has two leaders with %o",
    async (options) => {
      const { counterexample } = await check(bully, { network: complete(2), seed: 1, ...options });
      expect(counterexample.failed).toEqual(["at most one leader at a time"]);
      expect(counterexample.story.join("\n")).toMatch(
        options.budget.overdue ? /takes over 50 ms/ : /lost to the partition/,
      );
      await expectReplayOnThreads(bully, counterexample);
    },
  );

  /** Each expects an answer to its question within `patience`. */
  const asker = (patience, delayBound) =>
    bare({
      delayBound,
      start(self) {
        self.send(self.next, { type: "question" });
        self.setAlarm("give up", patience);
      },
      receive: (self, { type }, port) =>
        type === "answer" ? self.cancelAlarm("give up") : self.send(port, { type: "answer" }),
      alarm: (self) => self.decide({ leader: 0 }),
      properties: [always("nobody gives up", ({ processes }) => processes.every(({ decision }) => !decision))],
    });

  test.each([{ runs: 300 }, { exhaustive: true }])(
    "delays reach their bound, and never pass it unasked: %o",
    async (search) => {
      const verdict = async (algorithm, budget) =>
        (await check(algorithm, { network: ring([1, 2]), seed: 1, budget, ...search })).verdict;
      const passes = search.exhaustive ? "limit" : "ok";
      expect(await verdict(asker(21, 10))).toBe(passes);
      expect(await verdict(asker(21, 10), { duplicates: 2 })).toBe(passes);
      expect(await verdict(asker(19, 10))).toBe("violated");
      expect(await verdict(asker(21, 10), { overdue: 1 })).toBe("violated");
      expect(await verdict(asker(1000, undefined))).toBe("violated");
    },
  );

  test("a budget is used up, and never passed", async () => {
    for (const search of [{ runs: 500 }, { exhaustive: true }]) {
      const counts = new Set();
      const algorithm = bare({
        state: () => ({ heard: 0 }),
        start(self) {
          for (let count = 0; count < 4; count++) self.send(0, { type: "hello" });
        },
        receive: (self) => void self.state.heard++,
        properties: [eventually("counted", (outcome) => !!counts.add(outcome.state(0).heard))],
      });
      await assertCorrect(algorithm, { network: ring([1]), budget: { drops: 2, duplicates: 1 }, ...search });
      expect([...counts].sort()).toEqual([2, 3, 4, 5]);
    }
  });

  test("faults given as for a run are kept to", async () => {
    const { counterexample } = await check(bully, {
      network: complete(3),
      faults: { partitions: [{ side: [3] }] },
      seed: 1,
    });
    const drops = historyOf(bully, counterexample.recording).steps.filter(({ event }) => event.kind === "drop");
    expect(new Set(drops.map(({ event }) => [event.subject.from, event.subject.to].includes(3)))).toEqual(
      new Set([true]),
    );
  });
});

describe("check", () => {
  test("comes to the same on a pool", async () => {
    const options = { network: complete(3), budget: { crashes: 1, restarts: 1 }, runs: 5000, seed: 4 };
    const alone = await check(forgetfulRaft, { ...options, threads: 0 });
    expect(await check(forgetfulRaft, { ...options, threads: 2 })).toEqual({ ...alone, ms: expect.any(Number) });
  });

  test("fails a test with the story of a user's own property", async () => {
    const modest = always("the leader halts last", ({ processes }) =>
      processes.every(({ id, decision }) => decision?.leader !== id || processes.every(({ halted }) => halted)),
    );
    await expect(assertCorrect({ ...lcr, properties: [modest] })).rejects.toThrow(
      /On the ring 1,2,.*1\. \d starts.*"the leader halts last" fails/s,
    );
  });

  test("stops when aborted", async () => {
    const controller = new AbortController();
    const onProgress = ({ done }) => done > 2000 && controller.abort(new Error("enough"));
    await expect(
      check(lcr, { network: ring([1, 2, 3]), runs: 1e8, signal: controller.signal, onProgress }),
    ).rejects.toThrow("enough");
  });
});
