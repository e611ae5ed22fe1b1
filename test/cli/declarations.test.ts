// What a file declares must be judged or refused, and never passed over.
import { expect, test } from "vitest";
import { ringleader, scratchFolder } from "./ringleader.js";

async function expectRefused(keys, reason) {
  const cwd = scratchFolder({
    "mine.js": `
      import { always, defineAlgorithm, election } from "ringleader";
      import { lcr } from "ringleader/algorithms";
      class Passive {}
      const never = always("never", () => false);
      export default defineAlgorithm({ ...lcr, name: "mine", ${keys} });`,
  });
  const { status, stderr } = await ringleader("run mine.js -n 2 --engine sim", { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(reason)]);
}

test("a property that is added to an election is held to the rules of any other", () =>
  expectRefused(
    `state: () => new Passive(),
    problem: {
      ...election({ winner: "max" }),
      properties: [always("active", ({ processes }) => !processes.some(({ state }) => state instanceof Passive))],
    }`,
    /"active" tests for a class/,
  ));

test.each([
  ['properties: [{ name: "never", check: () => false }]', /must be lists of properties/],
  ["properties: [() => false]", /must be lists of properties/],
  ["properties: never", /must be lists of properties/],
  ['problem: { name: "mine", properties: [[never]] }', /must be lists of properties/],
  ["property: never", /under the key "property"/],
  ["always: () => false", /under the key "always"/],
  ["invariants: [never]", /under the key "invariants"/],
  ['durable: "term"', /must be a list of names/],
  ['delayBound: "5ms"', /number of milliseconds/],
])("%s is refused", expectRefused);
