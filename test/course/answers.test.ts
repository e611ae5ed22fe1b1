// The textbook's answer for each built-in beyond the elections: on real threads, and over every execution.
import { join } from "node:path";
import { generate, graph, loadAlgorithm, monitor, run } from "ringleader";
import { findAlgorithm } from "ringleader/algorithms";
import { plotSweep, sweep } from "ringleader/bench";
import { describe, expect, test } from "vitest";
import { sharedPool } from "../check/support.js";
import { scratchFolder } from "../cli/ringleader.js";
import { complete, PROVED, search, simulate, variant } from "./support.js";

const pool = sharedPool();
const SEEDS = [1, 2, 3];
const NON_FIFO = { channels: "non-fifo" };
const random = (n, seed) => generate({ n, topology: "random", degree: 4, seed });

async function onThreads(name, network, options = {}) {
  const result = await run(findAlgorithm(name), {
    network,
    pool,
    threads: Math.min(2, network.n),
    seed: 1,
    ...options,
  });
  expect(result).toMatchObject({ engine: "threads", verdict: options.expected ?? "ok" });
  return result;
}

describe("on threads", () => {
  test.each([
    ["chandy-lamport", "marker", {}],
    ["lai-yang", "control", NON_FIFO],
  ])("%s sends 2E %ss, and records all the money", async (name, type, model) => {
    for (const seed of SEEDS) {
      const network = random(12, seed);
      const { messages, facts } = await onThreads(name, network, { ...model, seed, params: { transfers: 3 } });
      expect(messages.byType).toEqual({ [type]: 2 * network.edges, transfer: 36 });
      expect(facts.Snapshot).toMatch(/^12 states .* worth 1200 in all$/);
    }
  });

  test.each([
    ["lamport-mutex", 3, {}],
    ["ricart-agrawala", 2, NON_FIFO],
  ])("%s sends %i(n-1) messages an entry", async (name, factor, model) => {
    for (const [n, entries, params] of [
      [1, 1],
      [5, 5],
      [4, 12, { entries: 3 }],
    ]) {
      const { messages, facts } = await onThreads(name, complete(n), { ...model, params });
      expect([facts.Entries, messages.total]).toEqual([entries, entries * factor * (n - 1)]);
    }
  });

  test("dijkstra-scholten answers every task, and then announces", async () => {
    for (const seed of SEEDS) {
      const { messages, moments } = await onThreads("dijkstra-scholten", random(6, seed), { ...NON_FIFO, seed });
      expect(messages.byType.signal).toBe(messages.byType.task);
      expect(moments.complete).toBe(true);
    }
  });

  test.each(SEEDS)("bellman-ford agrees with Dijkstra's algorithm (%i)", async (seed) => {
    const network = random(40, seed);
    const { outcome } = await onThreads("bellman-ford", network);
    const distances = Array.from(network.ids, (id) => (id === 1 ? 0 : Infinity));
    for (const open = new Set(distances.keys()); open.size > 0;) {
      const nearest = [...open].reduce((one, other) => (distances[other] < distances[one] ? other : one));
      open.delete(nearest);
      for (let port = 0; port < network.degree(nearest); port++) {
        const next = network.neighbour(nearest, port);
        distances[next] = Math.min(distances[next], distances[nearest] + network.weight(nearest, port));
      }
    }
    expect(outcome.processes.map(({ decision }) => decision.distance)).toEqual(distances);
  });

  test("bellman-ford takes fractions, zeros and several components, but no negative weight", async () => {
    const weighing = (weights) => graph({ ids: [1, 2, 3, 4, 5], from: [0, 1, 0, 3], to: [1, 2, 2, 4], weights });
    await onThreads("bellman-ford", weighing([0.1, 0.2, 0.3, 0]));
    const { error } = await onThreads("bellman-ford", weighing([1, -1, 1, 1]), { expected: "error" });
    expect(error.message).toMatch(/negative weight/);
  });

  test.each(SEEDS)("luby's set is independent and maximal (%i)", async (seed) => {
    const network = random(60, seed);
    const { outcome } = await onThreads("luby", network, { seed });
    const members = outcome.processes.map(({ decision }) => decision.member);
    const isBesideOne = (_, process) =>
      Array.from({ length: network.degree(process) }, (_, port) => members[network.neighbour(process, port)]).includes(
        true,
      );
    expect(members.map(isBesideOne)).toEqual(members.map((member) => !member));
  });

  test("dijkstra-ring ends with one message going round", async () => {
    const { ending, outcome } = await onThreads("dijkstra-ring", generate({ n: 8, seed: 1 }), { states: true });
    expect([ending, outcome.inFlight.length]).toEqual(["horizon", 1]);
  });

  test("floodset decides after f+1 rounds, whoever crashes", async () => {
    const faults = {
      crashes: [
        { process: 1, at: 1 },
        { process: 2, at: 2 },
      ],
    };
    const { outcome, rounds } = await onThreads("floodset", complete(4), {
      inputs: [0, 1, 1, 1],
      params: { f: 2 },
      faults,
    });
    expect([rounds, outcome.processes[3].decision]).toEqual([3, { value: 0 }]);
  });

  test("oral-messages outvotes a traitor among four, and not always among three", async () => {
    const verdicts = new Set();
    for (let seed = 1; seed <= 8; seed++) {
      const { messages } = await onThreads("oral-messages", complete(4), {
        seed,
        inputs: ["attack", "traitor", "retreat", "retreat"],
      });
      expect(messages.total).toBe(9);
      const options = { network: complete(3), pool, threads: 2, seed, inputs: ["attack", "traitor", "retreat"] };
      verdicts.add((await run(findAlgorithm("oral-messages"), options)).verdict);
    }
    expect(verdicts).toEqual(new Set(["ok", "violated"]));
  });

  test("two-phase-commit commits in 3(n-1) messages, and blocks without its coordinator", async () => {
    const inputs = [true, true, true, true];
    const { messages, outcome } = await onThreads("two-phase-commit", complete(4), { inputs });
    expect([messages.total, outcome.processes[3].decision]).toEqual([9, { commit: true }]);
    const faults = { crashes: [{ process: 1, at: 1 }] };
    await onThreads("two-phase-commit", complete(4), { inputs, faults, rounds: true, expected: "stuck" });
  });

  test.each([
    ["paxos", {}],
    ["abd", { operations: 3 }],
    ["raft", { terms: 3 }],
  ])("%s is safe through crashes, restarts, loss and reordering", async (name, params) => {
    for (const seed of SEEDS) {
      const crashes = [
        { process: seed, at: 1, restartAt: 3 },
        { process: 5, at: 60, restartAt: 90 },
      ];
      const model = { ...NON_FIFO, seed, delay: "0..1", ...(name !== "paxos" && { params }) };
      await onThreads(name, complete(5), { ...model, faults: { drop: 0.1, duplicate: 0.1, crashes } });
    }
  });
});

test("a user's file is judged on threads by the messages that it really sent", async () => {
  const source = (balance) => `import { defineAlgorithm, snapshot } from "ringleader";
    export default defineAlgorithm({
      name: "mine", network: "ring", initiators: "all", problem: snapshot({ basic: ["pay"], balance: 9 }),
      start(self) { self.send(self.next, { type: "pay", amount: 2, hops: 0 }); },
      receive(self, message) {
        if (message.hops === 1) self.claim({ snapshot: "state", balance: ${balance} });
        else self.send(self.next, { type: "pay", amount: message.amount, hops: 1 });
      },
    });`;
  const folder = scratchFolder({ "right.js": source(9), "wrong.js": source(8) });
  const results = [];
  for (const file of ["right.js", "wrong.js"]) {
    const algorithm = await loadAlgorithm(join(folder, file), { pool });
    results.push((await run(algorithm, { network: generate({ n: 6, seed: 1 }), pool, threads: 2 })).problems.join());
  }
  expect(results).toEqual(["", expect.stringMatching(/balance of 8, .* its balance was 9/)]);
});

test("a built-in problem's own code is not held to the rules for users' properties, but what it is given is", async () => {
  const file = (before, problem, more = "") => `import * as all from "ringleader";
    ${before}
    export default all.defineAlgorithm({
      name: "mine", network: "complete", initiators: "all", problem: all.${problem}, receive() {}, ${more}
    });`;
  const folder = scratchFolder({
    "constant.js": file(
      "const EMPTY = { text: '' };",
      "linearizableRegister({ initial: EMPTY, progress: 'never' })",
      `state: () => ({ held: EMPTY }), start() {},
       properties: [all.always("empty", ({ processes }) => processes[0].state.held.text === "")]`,
    ),
    "class.js": file(
      "class Busy {}",
      "terminationDetection({ basic: ['task'], active: (state) => state instanceof Busy })",
      "state: () => new Busy(), start: (self) => self.decide({ terminated: true })",
    ),
  });
  const runFile = async (name) =>
    run(await loadAlgorithm(join(folder, name), { pool }), { network: complete(2), pool, threads: 1 });
  expect((await runFile("constant.js")).problems).toEqual([]);
  await expect(runFile("class.js")).rejects.toThrow(/class/);
});

test("a run whose horizon comes before the steps that it may need is not called stuck", async () => {
  const options = { network: generate({ n: 100, seed: 1 }), engine: "sim", delay: "0..20" };
  const results = await Promise.all(SEEDS.map((seed) => run(findAlgorithm("dijkstra-ring"), { ...options, seed })));
  expect(results.map(({ verdict }) => verdict).filter((verdict) => verdict !== "ok")).toEqual([
    "limit",
    "limit",
    "limit",
  ]);
});

describe("over every execution", () => {
  const RESTART = { crashes: 1, restarts: 1 };

  test.each([
    ["chandy-lamport", {}],
    ["lai-yang", NON_FIFO],
    ["lamport-mutex", {}],
    ["lamport-mutex", { upTo: 2, params: { entries: 2 } }],
    ["ricart-agrawala", NON_FIFO],
    ["dijkstra-scholten", NON_FIFO],
    ["bellman-ford", {}],
    ["luby", {}],
    ["dijkstra-ring", {}],
    ["floodset", { budget: { crashes: 1 } }],
    ["floodset", { network: complete(4), inputs: [0, 1, 1, 1], params: { f: 2 }, budget: { crashes: 2 } }],
    ["oral-messages", { network: complete(4) }],
    ["two-phase-commit", NON_FIFO],
    ["paxos", NON_FIFO],
    ["paxos", { ...NON_FIFO, roles: { acceptor: 2 }, inputs: [0, 1, 0, 0], budget: { ...RESTART, drops: 1 } }],
    ["abd", NON_FIFO],
    ["abd", { ...NON_FIFO, roles: { replica: 2 }, budget: { ...RESTART, drops: 1 } }],
    ["raft", {}],
    ["raft", { ...NON_FIFO, params: { terms: 1 }, budget: { ...RESTART, drops: 1 } }],
    ["raft", { ...NON_FIFO, upTo: 2, budget: { ...RESTART, drops: 1 } }],
  ])("%s holds (%#)", async (name, options) => {
    expect(await search(name, options)).toMatchObject(PROVED);
  });

  test.each([
    ["chandy-lamport", NON_FIFO, "violated", 2, /in transit .* not in the snapshot|after recording/],
    ["lamport-mutex", NON_FIFO, "violated", 2, /1 and 2 are both in it/],
    ["floodset", { params: { f: 0 }, budget: { crashes: 1 } }, "violated", 3, /agreement/],
    ["floodset", { upTo: 4, budget: { crashes: 2 } }, "violated", 4, /agreement/],
    ["oral-messages", {}, "violated", 3, /loyal commander ordered "attack"/],
    ["two-phase-commit", { budget: { crashes: 1 } }, "stuck", 4, /never decided/],
  ])("%s fails (%#)", async (name, options, verdict, n, why) => {
    const result = await search(name, options);
    expect(result).toMatchObject({ verdict, n });
    expect(result.problems.join()).toMatch(why);
  });
});

test.each([1, 2])("luby keeps to its bound on a ring of %i", async (n) => {
  const { verdict } = await run(findAlgorithm("luby"), { network: generate({ n, topology: "ring" }), engine: "sim" });
  expect(verdict).toBe("ok");
});

test("dijkstra-ring needs no more steps than it says, and a simulated run ends after those", async () => {
  expect(await search("dijkstra-ring", { exhaustive: false, runs: 500 })).toMatchObject({ verdict: "ok" });
  const { verdict, messages } = simulate(findAlgorithm("dijkstra-ring"), generate({ n: 100, seed: 1 }));
  expect([verdict, Math.round(messages.total / 1000)]).toEqual(["ok", 20]);
});

test.each(["paxos", "abd", "raft"])("a sample of %s with many faults at once is safe", async (name) => {
  const budget = { crashes: 2, restarts: 2, drops: 2, duplicates: 1 };
  expect(await search(name, { ...NON_FIFO, exhaustive: false, runs: 1000, budget })).toMatchObject({ verdict: "ok" });
});

test("a monitor with a large state is held against fewer orders", () => {
  const judgedWith = (size) => {
    const properties = [monitor("anything goes", new Array(size).fill(0), (state) => state)];
    const options = { roles: { client: 8 }, maxMoments: 500 };
    return simulate(
      variant("abd", () => ({ properties })),
      complete(11),
      options,
    ).moments.judged;
  };
  expect(judgedWith(1000)).toBeLessThan(judgedWith(1) / 4);
});

test("a sweep holds each against its own bound", async () => {
  const exact = {
    "chandy-lamport": ({ n, edges }) => 2 * edges + n,
    "ricart-agrawala": ({ n }) => 2 * n * (n - 1),
    paxos: ({ n }) => 8 * (n - 2),
    abd: ({ n }) => 8 * (n - 2),
  };
  const rows = await sweep(Object.keys(exact).map(findAlgorithm), { sizes: [8, 16], seeds: [1], jobs: 1 });
  expect(rows.map(({ verdict, bound }) => [verdict, bound])).toEqual(
    rows.map((row) => ["ok", exact[row.algorithm](row)]),
  );
  expect(plotSweep(rows)).toContain("ricart-agrawala, at most 2(n-1) an entry");
});
