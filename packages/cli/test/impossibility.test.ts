import { decodeRecording, defineAlgorithm, election, encodeRecording, replay, ThreadPool } from "ringleader";
import { catalogue, findAlgorithm, itaiRodeh, lcr } from "ringleader/algorithms";
import { afterAll, describe, expect, test } from "vitest";
import { forceMessages } from "../src/demos/force-messages.js";
import { watchSymmetry } from "../src/demos/symmetry.js";

const pool = new ThreadPool();
afterAll(() => pool.close());

const ringAlgorithm = (parts) =>
  defineAlgorithm({
    name: "mine",
    network: "ring",
    initiators: "all",
    problem: election({ winner: "any" }),
    start: (self) => self.send(self.next, { type: "ping" }),
    receive() {},
    ...parts,
  });

describe("the lower-bound adversary", () => {
  const subjects = catalogue.filter((each) => each.network === "ring" && !each.synchronous && each.uniform !== false);

  test.each(subjects)("forces the bound from $name, in an execution that replays on threads", async (algorithm) => {
    const { levels, run } = forceMessages(algorithm, { n: 64 });
    expect(levels.map(({ n }) => n)).toEqual([2, 4, 8, 16, 32, 64]);
    expect(levels.map(({ bound }) => bound)).toEqual([1, 3, 8, 20, 48, 112]);
    for (const { forced, bound } of levels) expect(forced).toBeGreaterThanOrEqual(bound);
    expect(run).toMatchObject({ n: 64, verdict: "ok" });
    expect(run.messages.total).toBeGreaterThan(levels[5].forced);
    const replayed = await replay(algorithm, decodeRecording(encodeRecording(run.recording)), { pool, threads: 2 });
    expect(replayed).toMatchObject({ engine: "threads", fingerprint: run.fingerprint, messages: run.messages });
  });

  test("finds the worst ring for lcr by itself", () => {
    const { levels, run } = forceMessages(lcr, { n: 8 });
    expect([...run.outcome.network.ids]).toEqual([8, 7, 6, 5, 4, 3, 2, 1]);
    expect(levels.map(({ forced }) => forced)).toEqual([3, 10, 36]);
  });

  const shy = {
    start: (self) => self.broadcast({ type: "id", id: self.id }),
    receive: (self, { id }) => id - self.id > 1 && JSON.parse("{"),
  };

  test.each([
    ["violated", 2, { start: (self) => self.decide({ leader: self.id }) }],
    ["error", 4, shy],
    ["limit", 2, { receive: (self, message, port) => self.send(port, message) }],
    ["stuck", 8, {}],
  ])("hands over the ring on which an algorithm ends as %s", async (verdict, n, parts) => {
    const algorithm = ringAlgorithm(parts);
    const { run } = forceMessages(algorithm, { n: 8 });
    expect(run).toMatchObject({ verdict, n });
    expect((await replay(algorithm, run.recording, { engine: "sim" })).verdict).toBe(verdict);
  });

  test("copes with random draws and alarms", () => {
    const hesitant = {
      ...lcr,
      about: undefined,
      start(self) {
        lcr.start(self);
        if (self.random() < 0.5) self.setAlarm("chat", self.random());
      },
      alarm: (self) => self.send(self.next, { type: "token", id: 0 }),
    };
    const { levels, run } = forceMessages(hesitant, { n: 16 });
    expect(levels.map(({ forced, bound }) => forced >= bound)).toEqual([true, true, true, true]);
    expect(run.verdict).toBe("ok");
  });

  test.each([
    [findAlgorithm("ghs"), 8, "ring algorithms"],
    [findAlgorithm("variable-speeds"), 8, "synchronous"],
    [ringAlgorithm({ uniform: false }), 8, "knows n"],
    [ringAlgorithm({ anonymous: true }), 8, "anonymous"],
    [lcr, 12, "power of two"],
  ])("refuses what the proof does not cover (%#)", (algorithm, n, cause) => {
    expect(() => forceMessages(algorithm, { n })).toThrow(cause);
  });
});

describe("symmetry", () => {
  const anonymous = (parts) => ringAlgorithm({ anonymous: true, state: () => ({ heard: [] }), ...parts });
  const chatter = {
    start: (self) => self.broadcast({ type: "ping", count: 0 }),
    receive(self, { count }, port) {
      self.state.heard.push(port);
      self.send(1 - port, { type: "ping", count: count + self.state.heard.length });
    },
  };

  test.each([2, 3, 7])("holds on a ring of %i, for as long as it is watched", async (n) => {
    const { rounds, brokenIn, run } = await watchSymmetry(anonymous(chatter), { n, rounds: 5, engine: "sim" });
    expect(brokenIn).toBeUndefined();
    expect(rounds.map(({ round, groups }) => [round, groups.length, groups[0].processes.length])).toEqual(
      [0, 1, 2, 3, 4].map((round) => [round, 1, n]),
    );
    expect(rounds[2].groups[0].view.state).toEqual({ heard: [0, 1, 0, 1] });
    expect(run.verdict).toBe("limit");
  });

  test.each([
    ["a state", (self) => self.state.heard.push(self.random())],
    ["a message", (self) => self.send(self.next, { type: "ping", luck: self.random() })],
    ["an alarm", (self) => self.setAlarm("later", 1 + Math.floor(1000 * self.random()))],
  ])("is seen to break in %s", async (_, receive) => {
    const options = { n: 3, rounds: 2, seed: 1, engine: "sim" };
    expect((await watchSymmetry(anonymous({ receive, alarm() {} }), options)).brokenIn).toBe(1);
  });

  test("is broken by itai-rodeh, alike on both engines", async () => {
    const threads = await watchSymmetry(itaiRodeh, { n: 3, seed: 5, pool });
    const sim = await watchSymmetry(itaiRodeh, { n: 3, seed: 5, engine: "sim" });
    expect(threads.run).toMatchObject({ verdict: "ok", threads: 3 });
    expect(threads.brokenIn).toBeDefined();
    expect(threads.rounds).toEqual(sim.rounds);
  });
});
