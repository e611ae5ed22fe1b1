import { ring, run, start, ThreadPool } from "ringleader";
import { lcr } from "ringleader/algorithms";
import { expect, onTestFinished, test } from "vitest";
import { rogue } from "./fixtures/processes.js";
import { flood, quitter, rally, spinner, walk } from "./fixtures/traffic.js";

const network = ring([3, 4, 5]);
const liveWorkers = () => process.report.getReport().workers.length;

function newPool() {
  const pool = new ThreadPool();
  onTestFinished(() => pool.close());
  return pool;
}

const aborted = (algorithm, options) =>
  expect(run(algorithm, { ...options, maxSteps: Infinity, signal: AbortSignal.timeout(100) })).rejects.toThrow(
    "timeout",
  );

const ENDINGS = {
  "a handler's error": async (options) => expect((await run(rogue, options)).verdict).toBe("error"),
  "a limit": async (options) => expect((await run(flood, { ...options, maxSteps: 300 })).verdict).toBe("limit"),
  "an abort": (options) => aborted(rally, options),
  "an abort of a handler that never returns": (options) => aborted(spinner, options),
  "a call of process.exit": async (options) => expect((await run(quitter, options)).verdict).toBe("error"),
  "a listener's error": (options) =>
    expect(run(rally, { ...options, onStep: () => JSON.parse("") })).rejects.toThrow(SyntaxError),
  async "a stop in mid-run"(options) {
    const controller = await start(rally, options);
    await controller.until(({ kind }) => kind === "deliver");
    expect((await controller.stop()).messages.inFlight).toBeGreaterThan(0);
  },
};

test.each(Object.keys(ENDINGS))(
  "after %s the pool runs the next run cleanly, and closes with no thread left",
  async (name) => {
    const pool = newPool();
    await ENDINGS[name]({ network, pool, threads: 2 });
    expect((await run(walk, { network, pool, threads: 2 })).messages).toMatchObject({
      total: 12,
      delivered: 12,
      inFlight: 0,
    });
    expect(liveWorkers()).toBe(2);
    await pool.close();
    expect(liveWorkers()).toBe(0);
  },
);

test.each(["a limit", "an abort", "a call of process.exit"])("without a pool, no thread outlives %s", async (name) => {
  await ENDINGS[name]({ network, threads: 2 });
  expect(liveWorkers()).toBe(0);
});

test("runs that share a pool at once do not share messages", async () => {
  const pool = newPool();
  const totals = async (hops) => {
    for (let turn = 0; turn < 20; turn++) {
      const result = await run(walk, { network: ring([1, 2, hops]), pool, threads: 1 + (turn % 3) });
      expect(result.messages).toMatchObject({ total: 3 + hops, delivered: 3 + hops });
    }
  };
  await Promise.all([10, 20].map(totals));
});

test("a signal aborts a run in sim", () => aborted(rally, { network, engine: "sim" }));

test("a closed pool is refused", async () => {
  const pool = newPool();
  await pool.close();
  await expect(run(walk, { network, pool })).rejects.toThrow("The thread pool is closed.");
});

test("no thread sleeps through a stop that comes just as it answers its bell", async () => {
  const options = { network: ring([6, 5, 4, 3, 2, 1]), pool: newPool() };
  for (let attempt = 0; attempt < 600; attempt++) {
    expect((await run(lcr, { ...options, maxSteps: 1 + (attempt % 4) })).verdict).toBe("limit");
  }
});
