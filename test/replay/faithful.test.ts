import * as fc from "fast-check";
import { encodeRecording, replay, ring, run, start, ThreadPool } from "ringleader";
import { catalogue, lcr, lelann } from "ringleader/algorithms";
import { afterAll, describe, expect, test } from "vitest";
import { essence, lcrSource, load, networkFor, recordInSim, throughFile } from "./support.js";

const pool = new ThreadPool();
afterAll(() => pool.close());

async function expectFaithful(algorithm, original, threads) {
  const recording = throughFile(original.recording);
  for (const engine of [{ engine: "sim" }, { engine: "threads", threads, pool }]) {
    const again = await replay(algorithm, recording, { ...engine, record: true });
    expect(again.engine).toBe(engine.engine);
    expect(essence(again)).toEqual(essence(original));
    expect(again.recording.script).toEqual(recording.script);
  }
}

const faults = fc.record(
  {
    drop: fc.constant(0.1),
    duplicate: fc.constant(0.1),
    crashes: fc.constantFrom([{ process: 1, at: 1 }], [{ process: 2, at: 0, restartAt: 2 }]),
    partitions: fc.constant([{ side: [2], at: 1, healAt: 2 }]),
    slow: fc.constant([{ process: 1, delay: 0.2 }]),
  },
  { requiredKeys: [] },
);
const conditions = fc.record({
  n: fc.integer({ min: 3, max: 5 }),
  seed: fc.nat(1e9),
  delay: fc.constantFrom(undefined, undefined, "0..0.2"),
  faults: fc.option(faults, { nil: undefined, freq: 2 }),
  replayThreads: fc.constantFrom("each", 1, 2),
});

describe.each(catalogue.map((algorithm) => [algorithm.name, algorithm]))("%s", (_, algorithm) => {
  const models = algorithm.synchronous ? [{}] : [{ channels: "fifo" }, { channels: "non-fifo" }, { rounds: true }];
  const cases = models.flatMap((model) => ["each", 2].map((threads) => ({ ...model, threads })));
  // These wait out their horizon in real time, so they run once each, side by side.
  const timed = algorithm.problem.horizon !== undefined;

  (timed ? test.concurrent : test).each(cases)("replays a real run on both engines: %j", async (model) => {
    const property = fc.property(conditions, async ({ n, replayThreads, ...options }) => {
      const network = networkFor(algorithm, timed ? 3 : n, options.seed);
      const delay = model.rounds || algorithm.synchronous ? undefined : options.delay;
      const original = await run(algorithm, {
        ...options,
        ...model,
        delay,
        network,
        pool,
        record: true,
        maxSteps: 1500,
      });
      await expectFaithful(algorithm, original, replayThreads);
    });
    const scale = Number(process.env.REPLAY_SCALE ?? 1);
    const seed = catalogue.indexOf(algorithm) * 10 + cases.indexOf(model);
    await fc.assert(property, { seed, numRuns: scale * (timed ? 1 : 3), endOnFailure: true });
  });
});

describe("a failed run replays to the same failure", () => {
  const network = ring([3, 1, 4, 2]);
  test.each([
    ["violated", "if (message.id < self.id) self.decide({ leader: self.id });", {}],
    ["stuck", "if (self.id === 2) return;", {}],
    ["error", 'if (message.id === 4 && self.id === 1) throw new Error("no");', {}],
    ["error", 'throw new Error("all fail");', {}],
    ["limit", "return self.send(self.next, message);", { maxSteps: 500 }],
    ["limit", "self.send(self.next, message); return self.send(self.next, message);", { maxInFlight: 200 }],
  ])("%s: %s", async (verdict, onToken, limits) => {
    const algorithm = await load(lcrSource(onToken));
    for (const engine of [{ engine: "sim" }, { pool }, { pool, threads: 2 }]) {
      const original = await run(algorithm, { network, record: true, ...engine, ...limits });
      expect(original.verdict).toBe(verdict);
      await expectFaithful(algorithm, original, "each");
    }
  });
});

test("a run steered by hand replays", async () => {
  const controller = await start(lelann, { network: ring([1, 2, 3]), channels: "non-fifo", record: true, pool });
  await controller.hold(1, 2);
  await controller.untilRest();
  const [first, second] = await controller.inFlight();
  await controller.deliver(second);
  await controller.duplicate(first);
  await controller.crash(3);
  await controller.partition({ side: [1] });
  await expectFaithful(lelann, await controller.finish(), "each");
});

test("a seed in sim gives one recording", async () => {
  const options = { network: ring([3, 1, 4, 2]), channels: "non-fifo", delay: "0..5", seed: 7 };
  const { recording } = await run(lcr, { ...options, engine: "sim", record: true });
  expect(encodeRecording(recording)).toEqual(encodeRecording(recordInSim(lcr, options)));
});
