import * as fc from "fast-check";
import { graph, ring } from "ringleader";
import { expect, test } from "vitest";
import { complete, crashes, partitions, seeds, simulate } from "./arbitraries.js";
import { claimsOf, onEveryEngine } from "./engines.js";
import { longSleeper } from "./fixtures/processes.js";
import { burst, gossip, ticker } from "./fixtures/traffic.js";

onEveryEngine(({ run, start }) => {
  test.each([undefined, "0..0.5"])("what is sent in one round arrives in the next, with delay %s", async (delay) => {
    const result = await run(ticker, { network: complete(4), rounds: true, delay });
    expect(
      claimsOf(result)
        .flat()
        .map(({ number, at }) => at - number),
    ).toEqual(Array(120).fill(1));
    expect(result.rounds).toBe(10);
  });

  test("within a round a process receives by port, then in the order sent", async () => {
    const result = await run(burst, {
      network: graph([
        [1, 4, 2],
        [1, 2, 2],
        [1, 3, 2],
      ]),
      rounds: true,
      delay: "0..1",
    });
    expect(
      claimsOf(result)[0]
        .map(({ from, number }) => `${from}.${number}`)
        .join(" "),
    ).toBe("4.0 4.1 2.0 2.1 3.0 3.1");
  });

  test("idle rounds are jumped", async () => {
    const result = await run(longSleeper, { network: ring([1, 2, 3]) });
    expect(claimsOf(result)[0]).toEqual([{ at: 2e12 + 1 }, { at: 3e12 + 1 }]);
    expect(result.rounds).toBe(3e12 + 1);
  });

  test("a round beyond exact counting is refused", async () => {
    await expect(run(longSleeper, { network: ring([1, 10_000]) })).rejects.toThrow("round 2^53");
  });

  test("the seed fixes a synchronous run, faults and all", async () => {
    const faults = fc.record({
      drop: fc.constantFrom(0, 0.1),
      duplicate: fc.constantFrom(0, 0.1),
      crashes: crashes(4, 3),
      partitions: partitions(4, 5),
    });
    await fc.assert(
      fc.property(seeds, faults, async (seed, faults) => {
        const options = { network: complete(4), rounds: true, seed, faults };
        const { messages, rounds } = simulate(gossip, options);
        expect(await run(gossip, options)).toMatchObject({ messages, rounds });
      }),
      { seed: 7, numRuns: 50 },
    );
  });

  test("a held link holds everyone in the round, and the run then goes on as if it had not", async () => {
    const options = { network: complete(3), rounds: true };
    const controller = await start(ticker, options);
    let latest = 0;
    controller.on("step", ({ time }) => {
      latest = Math.max(latest, time);
    });
    await controller.hold(1, 2);
    await controller.untilRest();
    expect(latest).toBe(1);
    await controller.release(1, 2);
    expect(claimsOf(await controller.finish())).toEqual(claimsOf(simulate(ticker, options)));
  });
});
