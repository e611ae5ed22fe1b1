// A shrunk story shows the bug that was found, and no other.
import { always, atEnd, check, generate, graph, replay, ring, run, shrink } from "ringleader";
import { describe, expect, test } from "vitest";
import { pinging } from "./support.js";

/** One initiator counts its neighbours. It would fail anyway with a second one, which it was never meant for. */
const rollCall = (missed) =>
  pinging({
    network: "graph",
    initiators: "any",
    state: () => ({ answers: 0 }),
    start: (self) => self.broadcast({ type: "call" }),
    receive(self, { type }, port) {
      if (type === "call" && !self.initiator) self.send(port, { type: "here" });
      else if (++self.state.answers === self.degree - missed) self.decide(1 + self.state.answers);
    },
    properties: [
      atEnd("counts all", ({ processes }) => processes.some(({ decision }) => decision === processes.length)),
    ],
  });

describe("the network and the initiators that were given", () => {
  const options = { network: generate({ n: 5, topology: "star", order: "ascending" }), initiators: [1], seed: 1 };

  test.each(["a sample", "an exhaustive search", "shrink"])("are kept by %s, so the cure passes", async (how) => {
    const [wrong, right] = [rollCall(1), rollCall(0)];
    const { counterexample } = await (how === "shrink"
      ? shrink(wrong, (await run(wrong, { ...options, engine: "sim", record: true })).recording)
      : check(wrong, { ...options, exhaustive: how !== "a sample" }));
    expect(counterexample).toMatchObject({ ids: [1, 2, 3, 4, 5], setting: expect.stringContaining("started by 1:") });
    const followed = (algorithm) => replay(algorithm, counterexample.recording, { engine: "sim", follow: true });
    expect(await followed(wrong)).toMatchObject({ failed: ["counts all"] });
    expect(await followed(right)).toMatchObject({ verdict: "ok" });
  });
});

test.each([
  ["graph", [[1, 2]], "two linked processes, 1 and 2"],
  [
    "complete",
    [
      [3, 1, 7],
      [1, 2, 8],
      [2, 3, 9],
    ],
    "a complete network of processes 1, 2 and 3",
  ],
  [
    "graph",
    [
      [1, 2],
      [2, 3],
    ],
    "a graph with the edges 1-2 and 2-3",
  ],
  ["graph", [[1, 2, 5]], "a graph with the edge 1-2 (weight 5)"],
])("a story names its network: %s, %j", async (kind, edges, named) => {
  const algorithm = pinging({ network: kind, start() {}, properties: [atEnd("never", () => false)] });
  const { counterexample } = await check(algorithm, { network: graph(edges), runs: 1, seed: 1 });
  expect(counterexample.setting).toBe(`On ${named}, with FIFO channels:`);
});

test("a failure is not shrunk into a shorter one of another property", async () => {
  const heard = (name, isWrong) =>
    always(name, ({ processes }) => !processes.some(({ state }) => isWrong(state.heard)));
  const algorithm = pinging({
    state: () => ({ heard: "" }),
    start(self) {
      for (const letter of "abc") self.send(self.next, { type: "letter", letter });
    },
    receive(self, { letter }) {
      self.state.heard += letter;
    },
    properties: [heard("c is not first", (text) => text[0] === "c"), heard("b is not last", (text) => text === "acb")],
  });
  const met = new Set();
  for (let seed = 1; seed <= 20; seed++) {
    const { failed, recording } = await run(algorithm, {
      network: ring([1]),
      channels: "non-fifo",
      engine: "sim",
      record: true,
      seed,
    });
    if (failed.length === 0 || met.has(failed[0])) continue;
    met.add(failed[0]);
    expect((await shrink(algorithm, recording)).counterexample.failed).toEqual(failed);
  }
  expect(met.size).toBe(2);
});

test("a smaller network is one that a search would grow, with the ids 1 to n", async () => {
  const algorithm = pinging({
    receive: (self, { id }) => self.decide(id < self.id),
    properties: [always("falls", ({ processes }) => processes.every(({ decision }) => !decision))],
  });
  const options = { network: ring([4, 1, 5, 2, 3]), seed: 1 };
  expect((await check(algorithm, options)).counterexample.ids).toEqual([4, 1, 5, 2, 3]);
  expect((await check(algorithm, { ...options, keepNetwork: false })).counterexample.ids.toSorted()).toEqual([1, 2]);
});
