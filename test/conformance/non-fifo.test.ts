import { graph, ring } from "ringleader";
import { expect, test } from "vitest";
import { arrangements, runOn, simulation, upTo, verdictsUnderEverySchedule } from "./support.js";

test("lelann on 1,2 elects the wrong process after 2 deliveries", () => {
  expect(verdictsUnderEverySchedule("lelann", ring([1, 2]))).toEqual({ ok: expect.any(Number), violated: 2 });
});

test("peterson is right on two processes, and can leave three passive after 12 deliveries", () => {
  expect(Object.keys(verdictsUnderEverySchedule("peterson", ring([1, 2])))).toEqual(["ok"]);
  expect(verdictsUnderEverySchedule("peterson", ring([1, 2, 3]))).toMatchObject({ stuck: 12 });
});

test("ghs on one edge can be stuck after 5 deliveries", () => {
  expect(verdictsUnderEverySchedule("ghs", graph([[1, 2]]))).toEqual({ ok: expect.any(Number), stuck: 5 });
});

test.each([
  ["lcr", 4],
  ["chang-roberts", 4],
  ["lelann-robust", 3],
  ["hirschberg-sinclair", 2],
  ["franklin", 2],
  ["echo-extinction", 2],
])("%s is right under every schedule on rings of up to %i", (name, most) => {
  for (const ids of upTo(most).flatMap(arrangements)) {
    expect(Object.keys(verdictsUnderEverySchedule(name, ring(ids)))).toEqual(["ok"]);
  }
});

test.each(["chang-roberts", "lelann-robust"])("%s is right under every schedule when only some initiate", (name) => {
  for (const initiators of [[3], [2, 3], [3, 4]]) {
    expect(Object.keys(verdictsUnderEverySchedule(name, ring([1, 3, 2, 4]), { initiators }))).toEqual(["ok"]);
  }
});

test("the count of lcr can vary", () => {
  const counts = upTo(100).map(
    (seed) =>
      simulation("lcr", ring([4, 3, 2, 1]), { seed, channels: "non-fifo", delay: "heavy:1" }).run().messages.election,
  );
  expect(Math.max(...counts)).toBe(10);
  expect(Math.min(...counts)).toBeLessThan(10);
});

async function failuresOnThreads(name, options) {
  let failures = 0;
  for (const seed of upTo(40)) {
    if ((await runOn("each", name, ring([1, 2]), { seed, ...options })).verdict !== "ok") failures++;
  }
  return failures;
}

test("on real threads, lelann fails for a good share of seeds without FIFO", async () => {
  expect(await failuresOnThreads("lelann", { channels: "non-fifo" })).toBeGreaterThanOrEqual(6);
});

test.each([undefined, "0..300us", "heavy:50us"])(
  "with delay %s, lelann on FIFO and chang-roberts never fail",
  async (delay) => {
    expect(await failuresOnThreads("lelann", { delay })).toBe(0);
    expect(await failuresOnThreads("chang-roberts", { delay })).toBe(0);
    expect(await failuresOnThreads("chang-roberts", { delay, channels: "non-fifo" })).toBe(0);
  },
);
