import { ring, run, ThreadPool } from "ringleader";
import { lcr } from "ringleader/algorithms";
import { expect, onTestFinished, test } from "vitest";

test("a thread that boots while the main thread is busy can still run", async () => {
  const pool = new ThreadPool();
  onTestFinished(() => pool.close());
  pool.warm(1);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
  expect((await run(lcr, { network: ring([1]), pool, delay: 20 })).verdict).toBe("ok");
});
