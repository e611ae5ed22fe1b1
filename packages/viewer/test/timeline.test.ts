import fc from "fast-check";
import { findAlgorithm } from "ringleader/algorithms";
import { generate, resolveSetup, Simulation } from "ringleader/core";
import { expect, test } from "vitest";
import { branch } from "../src/story/branch.js";
import { Cursor, replayTimeline } from "../src/story/replay.js";
import { flightsAt } from "../src/story/timeline.js";

const runs = fc
  .record({
    name: fc.constantFrom("lelann", "hirschberg-sinclair", "peterson", "ghs", "raft-election", "variable-speeds"),
    n: fc.integer({ min: 2, max: 5 }),
    seed: fc.nat(),
    faulty: fc.boolean(),
    skip: fc.constantFrom(0, 7),
  })
  .map(({ name, n, seed, faulty, skip }) => {
    const algorithm = findAlgorithm(name);
    const setup = resolveSetup(algorithm, {
      network: generate({ n, seed, topology: algorithm.network === "ring" ? "ring" : "complete" }),
      channels: algorithm.synchronous ? "fifo" : "non-fifo",
      faults: faulty ? { drop: 0.1, duplicate: 0.1, crashes: [{ process: 1, at: 1, restartAt: 3 }] } : {},
      seed,
    });
    const { recording } = new Simulation(algorithm, setup, { record: true, maxSteps: 80 }).run();
    return replayTimeline(algorithm, recording, skip, 1000);
  });

test("at every position, the messages drawn are those that the engine has in flight", () => {
  const agrees = (timeline) => {
    const cursor = new Cursor(timeline);
    for (let position = 0; position <= timeline.moments.length; position++) {
      const queues = [...flightsAt(timeline, position)].sort(([one], [other]) => one - other);
      const drawn = queues.flatMap(([, queue]) =>
        queue.map(({ transit: { receiver, port, sequence, message } }, rank) => ({
          receiver,
          port,
          sequence,
          message,
          rank,
        })),
      );
      expect(cursor.at(position).inFlight()).toMatchObject(drawn);
    }
  };
  fc.assert(fc.property(runs, agrees), { seed: 1, numRuns: 150 });
});

test("columns never fall, and every arrow points to the right", () => {
  const flows = ({ moments }) => {
    for (const { index, column, flight, previous } of moments) {
      expect(column).toBeGreaterThanOrEqual(moments[index - 1]?.column ?? 0);
      expect(column).toBeGreaterThan(Math.max(flight?.sent?.column ?? -1, moments[previous]?.column ?? -1));
    }
  };
  fc.assert(fc.property(runs, flows), { seed: 2, numRuns: 150 });
});

test("a branch by any allowed step replays to its own fingerprint", () => {
  const replays = (timeline, where, which) => {
    const position = where % (timeline.moments.length + 1);
    const engine = new Cursor(timeline).at(position);
    const choices = engine.choices().filter((step) => engine.allows(step));
    fc.pre(choices.length > 0 && !timeline.recording.setup.rounds);
    const { recording } = branch(timeline, position, { step: choices[which % choices.length], runOn: which % 20 });
    const { verdict, fingerprint } = recording.result;
    expect(new Simulation(timeline.algorithm, recording).run()).toMatchObject({ verdict, fingerprint });
  };
  fc.assert(fc.property(runs, fc.nat(), fc.nat(), replays), { seed: 3, numRuns: 150 });
});
