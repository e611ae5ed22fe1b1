import { graph, InputError, ring } from "ringleader";
import { expect, test } from "vitest";
import { complete } from "./arbitraries.js";
import { claimsOf, expectBalance, onEveryEngine } from "./engines.js";
import { burst, FRAGILE, gossip, rally, ticker } from "./fixtures/traffic.js";

const three = { network: graph([[1, 2, 3]]), initiators: [1] };
const numbers = (result) => claimsOf(result)[1].map(({ number }) => number);
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function eventsOf(controller, name = "step") {
  const events = [];
  controller.on(name, (event) => events.push(event));
  return events;
}

onEveryEngine(({ start }) => {
  test("it begins paused, and takes one step at a time", async () => {
    const controller = await start(burst, { ...three, delay: 60_000 });
    expect((await controller.inspect(1)).status).toBe("asleep");
    expect(await controller.step()).toMatchObject({ kind: "start", process: 1 });
    for (const number of [0, 1, 2]) {
      expect(await controller.step()).toMatchObject({ process: 2, time: 60_000, subject: { message: { number } } });
    }
    expect(await controller.step()).toBeUndefined();
    expect(await controller.stop()).toMatchObject({ verdict: "ok", ending: "rest" });
  });

  test("a held link brings the run to rest, and a release moves it again", async () => {
    const controller = await start(burst, three);
    const rests = eventsOf(controller, "rest");
    await controller.hold(1, 2);
    await controller.untilRest();
    expect(rests).toHaveLength(1);
    expect(await controller.inFlight()).toMatchObject(
      [0, 1, 2].map((rank) => ({ from: 1, to: 2, rank, held: true, deliverable: rank === 0 })),
    );
    await controller.release(1, 2);
    expect(numbers(await controller.finish())).toEqual([0, 1, 2]);
  });

  test("chosen messages are delivered, dropped and duplicated, within the channel model", async () => {
    const controller = await start(burst, three);
    await controller.step();
    const [first, second, third] = await controller.inFlight();
    await expect(controller.deliver(second)).rejects.toThrow("is FIFO, and has an earlier message");
    await controller.drop(first);
    await expect(controller.deliver(first)).rejects.toThrow("not in flight");
    await controller.deliver(second);
    await controller.duplicate(third);
    const result = await controller.finish();
    expect(numbers(result)).toEqual([1, 2, 2]);
    expect(result.messages).toMatchObject({ total: 3, dropped: 1, duplicated: 1, delivered: 3 });
  });

  test("on a non-FIFO link any message can go first", async () => {
    const controller = await start(burst, { ...three, channels: "non-fifo" });
    await controller.step();
    for (const message of (await controller.inFlight()).toReversed()) await controller.deliver(message);
    const result = await controller.finish();
    expect([numbers(result), result.messages.overtakes]).toEqual([[2, 1, 0], 2]);
  });

  test("a pause stops the processes and the clock", async () => {
    const controller = await start(rally, { network: ring([1, 2, 3]), delay: 0.1 });
    const events = eventsOf(controller);
    await controller.until(({ kind }) => kind === "deliver");
    const before = events.length;
    const { time } = await controller.crash(1);
    await wait(20);
    expect((await controller.restart(1)).time).toBe(time);
    expect(events).toHaveLength(before + 2);
    const result = await controller.stop();
    expect(result).toMatchObject({ verdict: "limit", ending: "cut" });
    expectBalance(result);
  });

  test("until gives the first step that matches, or undefined at rest", async () => {
    const controller = await start(ticker, { network: complete(3) });
    const found = await controller.until(({ subject }) => subject?.message.number === 3);
    expect(found.subject.message.number).toBe(3);
    expect(await controller.until(({ kind }) => kind === "crash")).toBeUndefined();
    expect((await controller.finish()).messages.delivered).toBe(60);
  });

  test("listeners can give commands", async () => {
    const controller = await start(rally, { network: graph([[1, 2]]), initiators: [1] });
    const unsubscribe = controller.on("step", ({ kind }) => {
      if (kind !== "deliver") return;
      unsubscribe();
      void controller.hold(1, 2);
    });
    controller.on("rest", () => void controller.inFlight().then((held) => held.map((each) => controller.drop(each))));
    await controller.until(({ kind }) => kind === "drop");
    expect((await controller.finish()).messages).toMatchObject({ dropped: 1, inFlight: 0 });
  });

  test("a listener that throws ends the run with its error", async () => {
    const controller = await start(rally, { network: ring([1, 2]) });
    controller.on("step", () => {
      throw new Error("from the listener");
    });
    await expect(controller.finish()).rejects.toThrow("from the listener");
  });

  test("partitions, loss and slowness are switched in mid-run", async () => {
    const controller = await start(ticker, { network: graph([[1, 2]]), initiators: [1], rounds: true });
    const stepUntilSent = async (number) => {
      while ((await controller.step()).sent[0]?.message.number !== number);
    };
    await stepUntilSent(2);
    await controller.partition({ side: [1] });
    await stepUntilSent(4);
    await controller.heal();
    await stepUntilSent(7);
    await controller.setChances({ drop: 1 });
    await controller.slowDown(2, 0.2);
    await controller.slowDown(2);
    await controller.slowDown(2, 0.1);
    const result = await controller.finish();
    expect(result.faults).toMatchObject({ partitions: 1, slow: 1 });
    expect(numbers(result)).toEqual(expect.arrayContaining([0, 4, 5]));
    expect(numbers(result).filter((number) => [2, 7, 8, 9].includes(number))).toEqual([]);
  });

  test("a bad command is refused, and the run goes on", async () => {
    const controller = await start(burst, { network: ring([1, 2, 3, 4]) });
    await expect(controller.hold(1, 3)).rejects.toThrow("There is no link from 1 to 3.");
    await expect(controller.inspect(9)).rejects.toThrow("There is no process 9");
    await expect(controller.restart(1)).rejects.toThrow("has not crashed");
    await expect(controller.setChances({ drop: 2 })).rejects.toThrow(InputError);
    expect((await controller.finish()).messages.delivered).toBe(8);
  });

  test("once a handler has failed, no further step is taken", async () => {
    const controller = await start(gossip, { network: ring([1, 2, FRAGILE]), delay: "0..1" });
    const events = eventsOf(controller);
    while (await controller.step());
    expect(events.at(-1).failed).toBe(true);
    await expect(controller.crash(1)).rejects.toThrow("A handler has failed");
    expect((await controller.finish()).verdict).toBe("error");
    expect(events.at(-1).failed).toBe(true);
  });

  test.each(["finish", "stop"])("after %s the result stands, and commands are refused", async (end) => {
    const controller = await start(burst, three);
    const result = await controller[end]();
    expect(await controller.finish()).toBe(result);
    for (const command of ["step", "inFlight", "resume", "untilRest", "heal"]) {
      await expect(controller[command](), command).rejects.toThrow("The run has ended.");
    }
  });

  test("stop ends a run that finish is waiting for", async () => {
    const controller = await start(rally, { network: ring([1, 2]), maxSteps: Infinity });
    const finished = controller.finish();
    await wait(5);
    expect(await controller.stop()).toMatchObject({ verdict: "limit", ending: "cut" });
    expect(await finished).toBe(await controller.stop());
  });

  test.each([true, false])("a signal aborts a run, resumed: %s", async (resumed) => {
    const aborter = new AbortController();
    const controller = await start(rally, { network: ring([1, 2]), maxSteps: Infinity, signal: aborter.signal });
    if (resumed) await controller.resume();
    aborter.abort(new Error("enough"));
    await expect(controller.inFlight()).rejects.toThrow("enough");
    await expect(controller.finish()).rejects.toThrow("enough");
  });
});
