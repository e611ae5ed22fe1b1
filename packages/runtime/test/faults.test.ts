import * as fc from "fast-check";
import { generate, graph, replay, ring } from "ringleader";
import { expect, test } from "vitest";
import { channels, complete, crashes, partitions, seeds, simulate } from "./arbitraries.js";
import { claimsOf, expectBalance, onEveryEngine } from "./engines.js";
import { sleeper, sorter } from "./fixtures/processes.js";
import { burst, FRAGILE, flood, gossip, ticker } from "./fixtures/traffic.js";

const pair = graph([[1, 2]]);
const chances = fc.constantFrom(0, 0, 0.2, 1);
const models = fc.oneof(fc.record({ channels }), fc.constant({ rounds: true }));
const scenarios = fc.record({
  network: fc.constantFrom(complete(4), ring([1, 2, 3, 4]), ring([1, 2, 3, 4, FRAGILE])),
  seed: seeds,
  delay: fc.constantFrom(undefined, "0..0.2"),
  maxSteps: fc.option(fc.integer({ min: 1, max: 60 }), { nil: undefined, freq: 2 }),
  faults: fc.record({
    drop: chances,
    duplicate: chances,
    crashes: fc.oneof(fc.constant([]), crashes(4, 1)),
    partitions: partitions(4, 2),
    slow: fc.subarray([{ process: 2, delay: "0..0.3" }]),
  }),
});

const numbersFrom = (claims, sender) => claims.filter(({ from }) => from === sender).map(({ number }) => number);

onEveryEngine(({ run, start, engine, sim }) => {
  test("sent + duplicated = delivered + late + dropped + in flight, as the events and a replay confirm", async () => {
    const seen = new Set();
    await fc.assert(
      fc.property(scenarios, models, async (options, model) => {
        const events = [];
        const result = await run(gossip, { ...options, ...model, record: true, onStep: (event) => events.push(event) });
        const count = (...kinds) => events.filter(({ kind, fate }) => kinds.includes(fate ?? kind)).length;
        expectBalance(result);
        expect(result.messages).toMatchObject({
          total: events.flatMap(({ sent }) => sent).length,
          delivered: count("handled"),
          late: count("late"),
          dropped: count("drop", "lost"),
          duplicated: count("duplicate"),
        });
        expect([result.faults?.crashes ?? 0, result.faults?.restarts ?? 0]).toEqual([count("crash"), count("restart")]);
        if (result.verdict === "ok") expect(result.messages.inFlight).toBe(0);
        const { verdict, messages, fingerprint } = result;
        expect(await replay(gossip, result.recording, engine(result.n))).toMatchObject({
          verdict,
          messages,
          fingerprint,
        });
        seen.add(verdict);
        for (const [name, value] of Object.entries(messages)) if (value > 0) seen.add(name);
      }),
      { seed: 7, numRuns: sim ? 200 : 60 },
    );
    const cases = ["ok", "error", "limit", "late", "dropped", "duplicated", "inFlight", "overtakes"];
    expect([...seen]).toEqual(expect.arrayContaining(cases));
  });

  test.each([
    ["steps", { maxSteps: 500 }],
    ["inFlight", { maxInFlight: 500 }],
    ["inFlight", { maxInFlight: 500, faults: { duplicate: 0.5, drop: 0.1 } }],
  ])("the counts balance at the limit on %s: %j", async (limit, options) => {
    const result = await run(flood, { network: complete(4), ...options });
    expect(result).toMatchObject({ verdict: "limit", ending: "cut", limit });
    expectBalance(result);
  });

  test("the seed fixes which messages are lost and duplicated, wherever they arrive", async () => {
    const options = { network: graph([[1, 2, 1000]]), faults: { drop: 0.2, duplicate: 0.1 } };
    const arrivals = (result) => claimsOf(result).map((claims) => claims.map(({ number }) => number));
    const result = await run(burst, options);
    expect(arrivals(result)).toEqual(arrivals(await run(burst, { ...options, engine: "sim", threads: undefined })));
    expect(result.messages.dropped / 2000).toBeCloseTo(0.2, 1);
    expect(result.messages.duplicated / 2000).toBeCloseTo(0.08, 1);
  });

  test("loss stops when told to", async () => {
    const result = await run(ticker, { network: pair, rounds: true, faults: { drop: 1, until: 8 } });
    expect(numbersFrom(claimsOf(result)[1], 1)).toEqual([7, 8, 9]);
  });

  test("a one-way partition drops what one side sends, until it heals", async () => {
    const cut = { side: [1], other: [2], oneWay: true, at: 3, healAt: 9 };
    const result = await run(ticker, { network: complete(3), rounds: true, faults: { partitions: [cut] } });
    expect(numbersFrom(claimsOf(result)[1], 1)).toEqual([0, 1, 8, 9]);
    expect(result).toMatchObject({ messages: { dropped: 6 }, faults: { partitions: 1 } });
  });

  test("a partition cuts its side off from everyone else, both ways", async () => {
    const result = await run(burst, { network: complete(4), faults: { partitions: [{ side: [1, 3] }] } });
    const senders = claimsOf(result).map((claims) => [...new Set(claims.map(({ from }) => from))]);
    expect(senders).toEqual([[3], [4], [1], [2]]);
  });

  test("a process that is down from the beginning never starts, and loses what reaches it", async () => {
    const result = await run(burst, { network: graph([[1, 2, 3]]), faults: { crashes: [{ process: 2, at: 0 }] } });
    expect(result.messages).toMatchObject({ total: 3, dropped: 3, delivered: 0 });
    expect(result.outcome.processes.map(({ alive }) => alive)).toEqual([true, false]);
  });

  test("a process loses what arrives while it is down, and no more", async () => {
    const faults = { crashes: [{ process: 2, at: 3, restartAt: 8 }] };
    const result = await run(ticker, { network: pair, initiators: [1], rounds: true, faults });
    expect(numbersFrom(claimsOf(result)[1], 1)).toEqual([0, 1, 7, 8, 9]);
  });

  test("durable keys and outputs survive a crash; other keys, alarms and postponed messages do not", async () => {
    const controller = await start(sleeper, { network: pair, rounds: true });
    while ((await controller.inspect(1)).postponed.length === 0) await controller.step();
    await controller.crash(1);
    expect(await controller.inspect(1)).toMatchObject({ status: "crashed", postponed: [], alarms: [] });
    await controller.restart(1);
    expect(await controller.inspect(1)).toEqual({
      status: "running",
      state: { awake: false, kept: 2, lost: 1 },
      decision: { leader: 1 },
      claims: [{ started: 1 }, { started: 2 }],
      postponed: [],
      alarms: [{ name: "wake", due: 6 }],
    });
    expect((await controller.finish()).faults).toMatchObject({ crashes: 1, restarts: 1 });
  });

  test("a slow process starts, receives and hears its alarms late", async () => {
    const events = [];
    const faults = { slow: [{ process: 2, delay: 20 }] };
    await run(sleeper, { network: pair, faults, onStep: (event) => events.push(event) });
    const time = (kind) => events.find((event) => event.process === 2 && event.kind === kind).time;
    expect(time("start")).toBeGreaterThanOrEqual(20);
    expect(time("deliver")).toBeGreaterThanOrEqual(20);
    expect(time("alarm")).toBeGreaterThanOrEqual(45);
  });

  test("the counts balance on a network that is dealt out to the threads in runs", async () => {
    const network = generate({ n: 2000, topology: "random", seed: 1 });
    const where = sim ? {} : { threads: 2 };
    const faults = { drop: 0.1, duplicate: 0.1, crashes: [{ process: FRAGILE, at: 0 }] };
    const result = await run(gossip, { network, faults, rounds: true, ...where });
    expectBalance(result);
    expect(result.messages).toEqual(simulate(gossip, { network, faults, rounds: true, seed: 1 }).messages);
  });
});

test("a durable key that the state lacks is an error, not a silent loss", () => {
  const faults = { crashes: [{ process: 1, at: 1, restartAt: 2 }] };
  expect(simulate({ ...sleeper, durable: ["kpet"] }, { network: pair, faults }).error).toMatchObject({
    during: "restarting",
    message: '"kpet" is declared durable, but the state has no such key',
  });
});

test("a message that is dropped again and again is named once", () => {
  const knocker = { ...sleeper, problem: sorter.problem, alarm: (self) => self.send(0, { type: "knock" }) };
  expect(simulate(knocker, { network: pair, initiators: [1], faults: { drop: 1 } })).toMatchObject({
    messages: { dropped: 2 },
    undelivered: [{ from: "1", to: "2", message: "knock", why: "dropped" }],
  });
});
