// Past 50,000 states a search looks them up on a second thread, which must change nothing.
import { always, check, defineAlgorithm, eventually, generate } from "ringleader";
import { expect, test } from "vitest";

const TOP = 18;
const counts = ({ processes }) => processes.map(({ state }) => state.count);

/** Each of four processes counts on its own, so the states are the points of a cube. */
function counting(properties, next = (count) => count + 1) {
  return defineAlgorithm({
    name: "counting",
    network: "complete",
    initiators: "all",
    problem: { name: "none", properties },
    state: () => ({ count: -1 }),
    start: (self) => (self.state.count = 0),
    receive() {},
    actions: {
      count: { when: (self) => self.state.count < TOP, do: (self) => (self.state.count = next(self.state.count)) },
    },
  });
}

async function searchOnOneAndTwo(algorithm) {
  const told = [];
  for (const threads of [0, undefined]) {
    const result = await check(algorithm, {
      network: generate({ topology: "complete", n: 4, order: "ascending" }),
      exhaustive: true,
      seed: 1,
      threads,
    });
    const { verdict, states, complete: isComplete, counterexample } = result;
    told.push({ verdict, states, isComplete, steps: counterexample?.steps, loopFrom: counterexample?.loopFrom });
  }
  expect(told[1]).toEqual(told[0]);
  return told[0];
}

test("every state is found once, and judged", async () => {
  const seen = new Set();
  const noted = always("noted", (outcome) => seen.add(counts(outcome).join()).size > 0);
  const cube = (TOP + 2) ** 4;
  expect(await searchOnOneAndTwo(counting([noted]))).toMatchObject({ verdict: "ok", states: cube, isComplete: true });
  expect(seen.size).toBe(cube);
});

test("the way to a failure among the last states is the shortest", async () => {
  const isSafe = always("safe", (outcome) => counts(outcome).join() !== "14,16,15,13");
  const { verdict, steps } = await searchOnOneAndTwo(counting([isSafe]));
  expect([verdict, steps.length]).toEqual(["violated", 15 + 17 + 16 + 14]);
});

test("a loop among the last states is found", async () => {
  const properties = [
    always("is read", (outcome) => counts(outcome).length > 0),
    eventually("done", (outcome) => counts(outcome).every((count) => count === TOP)),
  ];
  const looping = counting(properties, (count) => (count === TOP - 1 ? count - 1 : count + 1));
  const { verdict, loopFrom } = await searchOnOneAndTwo(looping);
  expect([verdict, loopFrom > 4 * (TOP - 2)]).toEqual(["stuck", true]);
});
