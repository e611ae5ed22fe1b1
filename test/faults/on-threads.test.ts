import { replay, ring } from "ringleader";
import { bully, changRoberts, findAlgorithm, raftElection } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { complete } from "../../packages/runtime/test/arbitraries.js";
import { onEveryEngine } from "../../packages/runtime/test/engines.js";

const takesLead = ({ claims, process }) => claims.some(({ leader }) => leader === process);

onEveryEngine(({ run, start }) => {
  test("a lost token makes chang-roberts stuck, and is named", async () => {
    const faults = { partitions: [{ side: [1], other: [2], oneWay: true }] };
    expect(await run(changRoberts, { network: ring([3, 1, 2]), initiators: [3], faults })).toMatchObject({
      verdict: "stuck",
      ending: "rest",
      undelivered: [{ from: "1", to: "2", message: "token(id: 3)", why: "dropped" }],
    });
  });

  test("raft-election elects a new leader after its leader crashes", async () => {
    // A distant fault puts off the horizon, so that however busy the machine is, the elections get their time.
    const faults = { crashes: [{ process: 1, at: 100_000 }] };
    const controller = await start(raftElection, { network: complete(5), record: true, faults });
    const leads = [];
    controller.on("step", (event) => takesLead(event) && leads.push(event));
    await controller.until(takesLead);
    const first = leads.toSorted((one, other) => one.claims[0].term - other.claims[0].term).at(-1);
    await controller.crash(first.process);
    const second = await controller.until((event) => takesLead(event) && event.claims[0].term > first.claims[0].term);
    expect(second.process).not.toBe(first.process);
    const result = await controller.stop();
    expect(result).toMatchObject({ failed: [], faults: { crashes: 1 }, leaders: [expect.any(Number)] });
    expect((await replay(raftElection, result.recording, { engine: "sim" })).leaders).toEqual(result.leaders);
  });

  test.each([
    ["franklin", ring([4, 1, 5, 2, 3])],
    ["echo-extinction", complete(5)],
  ])("%s elects the largest id on non-FIFO channels", async (name, network) => {
    for (let seed = 0; seed < 10; seed++) {
      expect(await run(findAlgorithm(name), { network, channels: "non-fifo", seed })).toMatchObject({
        verdict: "ok",
        leaders: [5],
      });
    }
  });

  test("a partition by the controller gives bully two leaders", async () => {
    const controller = await start(bully, { network: complete(4) });
    await controller.partition({ side: [1, 2] });
    while (
      (await Promise.all([2, 4].map((id) => controller.inspect(id)))).some(({ state }) => state.stage !== "leading")
    ) {
      await controller.step();
    }
    expect(await controller.stop()).toMatchObject({ verdict: "violated", leaders: [2, 4] });
  });

  test("a partition by the controller that leaves no majority excuses raft-election, also in a replay", async () => {
    const controller = await start(raftElection, { network: complete(2), record: true });
    await controller.partition({ side: [1] });
    while (await controller.step());
    const result = await controller.finish();
    expect(result).toMatchObject({ verdict: "ok", ending: "horizon", leaders: [] });
    expect((await replay(raftElection, result.recording, { engine: "sim" })).verdict).toBe("ok");
  });

  test("the horizon counts anew from a release, so that held messages get their chance", async () => {
    const controller = await start(raftElection, { network: complete(2) });
    await controller.hold(1, 2);
    while (await controller.step());
    await controller.release(1, 2);
    while (await controller.step());
    expect(await controller.finish()).toMatchObject({ verdict: "ok", leaders: [expect.any(Number)] });
  });
});
