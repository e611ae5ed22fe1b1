import { fileURLToPath } from "node:url";
import { loadAlgorithm, loadRecording, resolveSetup, ring, Simulation } from "ringleader";
import { expect, test } from "vitest";
import { Cursor } from "../src/story/history.js";
import { RecordedHistory } from "../src/story/recorded.js";
import { positionThatBroke } from "../src/story/violation.js";

const fixture = (name) => fileURLToPath(new URL(`../../../test/check/fixtures/${name}`, import.meta.url));
const room = await loadAlgorithm(fixture("crowded-room.js"));
const PROPERTY = "somebody stays out";

function expectToLeadToTheCut(recording) {
  const history = new RecordedHistory(room, recording);
  const { ids } = recording.setup.network;
  expect(history.recording.result).toMatchObject({ verdict: "violated", failed: [PROPERTY] });
  expect(positionThatBroke(history, PROPERTY)).toBe(ids.length);
  const there = new Cursor(history).at(ids.length);
  for (const process of ids.keys()) expect(there.inspect(process).state).toEqual({ inside: true });
}

test("the history leads to the first bad cut, whatever the order of the run", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const setup = resolveSetup(room, { network: ring([1, 2, 3, 4]), seed });
    expectToLeadToTheCut(new Simulation(room, setup, { record: true }).run().recording);
  }
});

test("it does so for a recording of release 0.1.0, whose ok was wrong", async () => {
  const recording = await loadRecording(fixture("files/crowded-room.rlr"));
  expect(recording.result.verdict).toBe("ok");
  expectToLeadToTheCut(recording);
});
