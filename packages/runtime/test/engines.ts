import { run, start, ThreadPool } from "ringleader";
import { afterAll, describe, expect, onTestFinished } from "vitest";

/** Declares the same tests for `sim`, for a thread a process, and for processes packed onto two threads. */
export function onEveryEngine(declare) {
  const pool = new ThreadPool();
  afterAll(() => pool.close());
  describe.each(["sim", "each", "packed"])("%s", (placement) => {
    const engine = (n) =>
      placement === "sim" ? { engine: "sim" } : { pool, threads: placement === "each" ? n : Math.min(n, 2) };
    const placed = (options) => ({ seed: 1, ...engine(options.network.n), ...options });
    declare({
      sim: placement === "sim",
      engine,
      run: (algorithm, options) => run(algorithm, placed(options)),
      async start(algorithm, options) {
        const controller = await start(algorithm, placed(options));
        onTestFinished(() => controller.stop().catch(() => undefined));
        return controller;
      },
    });
  });
}

export function expectBalance({ messages }) {
  const { total, duplicated, delivered, late, dropped, inFlight } = messages;
  expect(total + duplicated).toBe(delivered + late + dropped + inFlight);
}

export const claimsOf = (result) => result.outcome.processes.map(({ claims }) => claims);
