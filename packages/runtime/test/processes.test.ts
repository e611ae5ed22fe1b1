import { graph, ring } from "ringleader";
import { expect, test } from "vitest";
import { claimsOf, expectBalance, onEveryEngine } from "./engines.js";
import { adder, alarmist, MISDEEDS, nameless, rogue, sleeper, sorter, waverer } from "./fixtures/processes.js";

const pair = graph([[1, 2]]);

onEveryEngine(({ run, sim }) => {
  test("postponed messages block nothing, count once, and are tried again oldest first", async () => {
    const result = await run(sorter, { network: pair, initiators: [1] });
    expect(claimsOf(result)[1].map(({ order }) => order)).toEqual([5, 1, 3, 0, 4, 6]);
    expect(result).toMatchObject({
      verdict: "stuck",
      messages: { total: 7, delivered: 7, overtakes: 0, inFlight: 0 },
      undelivered: [{ from: "1", to: "2", message: "item(number: 9, order: 2)", why: "postponed" }],
    });
  });

  test("an alarm gives postponed messages another try", async () => {
    const result = await run(sleeper, { network: pair, rounds: true });
    expect(claimsOf(result)[0]).toEqual([{ started: 1 }, { answered: true }]);
  });

  test("a handler that throws on a postponed message is reported with that message, and its line", async () => {
    const result = await run(sorter, { network: pair, initiators: [2] });
    expect(result.verdict).toBe("error");
    expect(result.error).toMatchObject({ process: "1", message: "five" });
    expect(result.error.during).toBe("receiving item(number: 5, order: 0) from 2");
    expect(result.error.where).toMatch(/fixtures.processes\.ts:\d+:\d+$/);
    expectBalance(result);
  });

  test("alarms are replaced by name, cancelled, never early, and ended by a halt", async () => {
    const result = await run(alarmist, { network: pair });
    for (const [first, second, ...more] of claimsOf(result)) {
      expect([first.name, second.name, more]).toEqual(["first", "replaced", []]);
      expect(first.at).toBeGreaterThanOrEqual(3);
      expect(second.at - first.at).toBeGreaterThan(1.999);
      if (sim) expect([first.at, second.at]).toEqual([3, 5]);
    }
    expect(result.ms.run).toBeLessThan(30_000);
  });

  test.each(MISDEEDS.map(([, complaint], id) => [id, complaint]))(
    "misdeed %i is an error: %s",
    async (id, complaint) => {
      const result = await run(rogue, { network: ring([id, 99]), initiators: [id] });
      expect(result).toMatchObject({ verdict: "error", error: { process: String(id), during: "starting" } });
      expect(result.error.message).toContain(complaint);
      expect(result.messages).toMatchObject({ total: 0, inFlight: 0 });
    },
  );

  test("an anonymous algorithm cannot read an id", async () => {
    expect((await run(nameless, { network: pair })).error.message).toBe("an anonymous algorithm cannot read an id");
  });

  test("a decision may be repeated, but never changed", async () => {
    expect((await run(waverer, { network: ring([1, 3]) })).verdict).toBe("ok");
    const result = await run(waverer, { network: ring([1, 2]) });
    expect(result).toMatchObject({
      verdict: "violated",
      problems: ['"decisions are irrevocable" fails: 2 decided {branches: [0]}, then {branches: [1]}.'],
    });
    expect(result.outcome.decision(1)).toEqual({ branches: [0] });
  });

  test.each([
    [[1, 2, 3], "ok", []],
    [[1, 2, 10], "violated", ["safe"]],
    [[1, 2, 11], "stuck", ["done"]],
    [[1, 10, 11], "violated", ["safe", "done"]],
    [[1, 2, 12], "violated", ["small sums"]],
    [[1, 10, 13], "error", ["safe", "sound"]],
    [[1, 2, 14], "error", ["answered"]],
  ])("users' properties judge the ring %j as %s", async (ids, verdict, failed) => {
    expect(await run(adder, { network: ring(ids) })).toMatchObject({ verdict, failed });
  });

  test("final states are kept on request", async () => {
    const { outcome } = await run(adder, { network: ring([1, 2, 4]), states: true });
    expect(outcome.processes.map(({ state }) => state.sum)).toEqual([6, 5, 3]);
  });
});
