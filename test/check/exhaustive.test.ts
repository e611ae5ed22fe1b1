import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { always, check, eventually, generate, graph, loadAlgorithm, ring, run } from "ringleader";
import { bully, changRoberts, findAlgorithm, hirschbergSinclair, lcr, peterson } from "ringleader/algorithms";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../cli/ringleader.js";
import { bare, lcrWith } from "./planted.js";

const exhaustive = { exhaustive: true, seed: 1, threads: 0 };

/** The final states, and the outputs on the way to them, that a search shows to the algorithm's properties. */
async function seenBy(algorithm, options) {
  const [finals, outputs] = [new Set(), new Set()];
  const text = (value) =>
    JSON.stringify(value, (_, item) => (item instanceof Set || item instanceof Map ? [...item] : item));
  const properties = [
    eventually("final", ({ processes }) => !!finals.add(text(processes))),
    always("outputs", ({ processes }) => !!outputs.add(text(processes.map((p) => [p.alive, p.halted, p.decision])))),
  ];
  const watched = { ...algorithm, problem: { name: "none", properties }, properties: [] };
  const { complete, states } = await check(watched, { ...exhaustive, ...options });
  expect(complete).toBe(true);
  return { finals, outputs, states };
}

async function expectSoundReduction(algorithm, options) {
  const [reduced, full] = [await seenBy(algorithm, options), await seenBy(algorithm, { ...options, reduce: false })];
  expect(reduced.finals).toEqual(full.finals);
  expect(reduced.outputs).toEqual(full.outputs);
  return [reduced, full];
}

describe("the reduction", () => {
  const names = ["lcr", "lelann-robust", "peterson", "hirschberg-sinclair", "franklin", "echo-extinction", "ghs"];
  test.each(names)("keeps the final states and outputs of %s, in fewer states", async (name) => {
    for (const channels of ["fifo", "non-fifo"]) {
      const network =
        name === "ghs"
          ? graph([
              [1, 2, 1],
              [2, 3, 1],
            ])
          : ring([1, 3, 2]);
      const [reduced, full] = await expectSoundReduction(findAlgorithm(name), { network, channels });
      expect(reduced.states).toBeLessThan(full.states);
    }
  });

  test("keeps them under faults", async () => {
    for (const budget of [{ drops: 1 }, { duplicates: 1 }, { crashes: 1, restarts: 1 }]) {
      await expectSoundReduction(lcr, { network: ring([1, 3, 2]), budget });
    }
  });

  test("keeps them for made-up algorithms, whose real runs end in no other state", async () => {
    const reaction = fc.record({ ports: fc.array(fc.nat(1), { maxLength: 2 }), halts: fc.nat(5), decides: fc.nat(3) });
    const table = fc.array(reaction, { minLength: 7, maxLength: 7 });
    const property = fc.property(table, fc.constantFrom("fifo", "non-fifo"), async (reactions, channels) => {
      const algorithm = bare({
        state: () => ({ heard: [] }),
        start: (self) => self.send(self.next, { type: "hop", left: self.id === 1 ? 2 : 1, from: self.id }),
        receive(self, { left, from }, port) {
          const { ports, halts, decides } = reactions[(3 * self.id + from + self.state.heard.push([from, port])) % 7];
          if (left > 0) for (const to of ports) self.send(to, { type: "hop", left: left - 1, from: self.id });
          if (decides === 0 && !self.decision) self.decide({ leader: from });
          if (halts === 0) self.halt();
        },
      });
      const options = { network: ring([1, 2, 3]), channels };
      const [{ finals }] = await expectSoundReduction(algorithm, options);
      for (let seed = 0; seed < 5; seed++) {
        const { outcome } = await run(algorithm, { ...options, engine: "sim", states: true, seed });
        expect(finals).toContain(JSON.stringify(outcome.processes));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test("hides nothing from a safety property that reads states", async () => {
    const algorithm = bare({
      state: () => ({ started: false }),
      start(self) {
        self.state.started = true;
      },
      properties: [always("1 starts first", ({ processes: [one, two] }) => one.state.started || !two.state.started)],
    });
    expect((await check(algorithm, { ...exhaustive, network: ring([1, 2]) })).verdict).toBe("violated");
  });
});

describe("proofs", () => {
  test.each([
    [changRoberts, 4, 6 * 15],
    [lcr, 5, 24],
    [hirschbergSinclair, 3, 2],
  ])("cover every order, and come to the same on a pool", async (algorithm, n, networks) => {
    const options = { ...exhaustive, network: generate({ n, seed: 1 }), allOrders: true, channels: "non-fifo" };
    const result = await check(algorithm, options);
    expect(result).toMatchObject({ verdict: "ok", complete: true, networks });
    expect(await check(algorithm, { ...options, threads: 2 })).toEqual({ ...result, ms: expect.any(Number) });
  });

  test("are not claimed at a limit, or where draws or timings were left out", async () => {
    const cut = await check(peterson, { ...exhaustive, network: ring([1, 2, 3, 4]), maxStates: 10 });
    expect(cut).toMatchObject({ verdict: "limit", complete: false, stopped: "states" });
    for (const rounds of [false, true]) {
      const drawing = await check(bare({ start: (self) => void self.random() }), { ...exhaustive, rounds });
      expect(drawing).toMatchObject({ verdict: "limit", complete: false, leftOut: ["random draws"] });
    }
    expect(await check(bully, { ...exhaustive, upTo: 1 })).toMatchObject({
      verdict: "limit",
      complete: false,
      leftOut: ["timings"],
    });
  });

  test("are refused for handlers that are not deterministic", async () => {
    let calls = 0;
    const algorithm = bare({ start: (self) => self.send(0, { type: "count", calls: calls++ }) });
    await expect(check(algorithm, exhaustive)).rejects.toThrow("not deterministic");
  });
});

describe.each([{ seed: 1 }, exhaustive])("planted bugs, with %o", (options) => {
  test.each([
    ["flipped comparison", "violated", "the right leader", 2],
    ["lost announcement", "stuck", "everyone knows the leader", 3],
    ["endless announcement", "stuck", "everyone terminates", 1],
    ["throws", "error", undefined, 2],
  ])("%s", async (bug, verdict, property, n) => {
    const { counterexample } = await check(lcrWith(bug), options);
    expect([counterexample.verdict, counterexample.failed[0], counterexample.n]).toEqual([verdict, property, n]);
  });

  test("GHS without its tie-break", async () => {
    const source = (name) => readFileSync(new URL(`../../packages/algorithms/src/${name}`, import.meta.url), "utf8");
    const fragments = source("fragments.ts").replace("return one.low - other.low || one.high - other.high", "return 0");
    expect(fragments).not.toBe(source("fragments.ts"));
    const folder = scratchFolder({
      "ghs.ts": source("ghs.ts"),
      "ports.ts": source("ports.ts"),
      "fragments.ts": fragments,
    });
    const tied = { ...options, network: ring([1, 2, 3]) };
    expect((await check(await loadAlgorithm(join(folder, "ghs.ts")), tied)).verdict).toBe("stuck");
    expect((await check(findAlgorithm("ghs"), tied)).verdict).toBe("ok");
  });
});

describe("loops", () => {
  test("are told as a prefix and a loop", async () => {
    const { counterexample } = await check(lcrWith("endless announcement"), { ...exhaustive, network: ring([1, 2]) });
    const { steps, loopFrom, story } = counterexample;
    expect(steps.slice(loopFrom - 1).map((step) => /^\d receives elected/.test(step))).toEqual([true, true]);
    expect(story).toContain("Then, over and over:");
  });

  /** 1 and 2 play ping-pong until 3 tells 1 to stop. */
  const pingPong = (heeds) =>
    bare({
      network: "graph",
      start(self) {
        if (self.id !== 1) self.send(0, { type: self.id === 2 ? "ball" : "stop" });
      },
      receive(self, message, port) {
        if (message.type === "ball") self.send(port, message);
        else heeds(self);
      },
    });
  const network = graph([
    [1, 2],
    [1, 3],
  ]);

  test("that only put a message off are no failure", async () => {
    const algorithm = pingPong((self) => self.halt());
    expect(await check(algorithm, { ...exhaustive, network })).toMatchObject({ verdict: "ok", complete: true });
    expect((await check(algorithm, { network, seed: 1, runs: 100 })).verdict).toBe("ok");
  });

  test("hide no failure behind them", async () => {
    const algorithm = pingPong((self) => self.send(9, { type: "ball" }));
    expect((await check(algorithm, { ...exhaustive, network })).verdict).toBe("error");
  });
});

test("all orders move the initiators of an anonymous algorithm", async () => {
  const adjacent = bare({
    anonymous: true,
    initiators: "any",
    start: (self) => self.send(self.next, { type: "hello" }),
    receive(self) {
      if (self.initiator) throw new Error("two initiators are neighbours");
    },
  });
  const options = { ...exhaustive, network: ring([1, 2, 3, 4]), initiators: [1, 3] };
  expect((await check(adjacent, options)).verdict).toBe("ok");
  expect((await check(adjacent, { ...options, allOrders: true })).verdict).toBe("error");
});
