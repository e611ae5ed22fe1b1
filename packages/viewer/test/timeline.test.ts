import * as fc from "fast-check";
import { findAlgorithm } from "ringleader/algorithms";
import { generate, resolveSetup, Simulation } from "ringleader/core";
import { expect, test } from "vitest";
import { BranchHistory } from "../src/story/branch.js";
import { timelineOf } from "../src/story/builder.js";
import { firstDifference } from "../src/story/compare.js";
import { Cursor, stepsUpTo } from "../src/story/history.js";
import { questionOn } from "../src/story/question.js";
import { RecordedHistory } from "../src/story/recorded.js";
import { Steering } from "../src/story/steering.js";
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
    const history = new RecordedHistory(algorithm, recording);
    return timelineOf(history, Math.min(skip, history.length), 1000);
  });

test("at every position, the messages drawn are those that the engine has in flight", async () => {
  const agrees = (timeline) => {
    const cursor = new Cursor(timeline.history);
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
      expect(cursor.at(timeline.skipped + position).inFlight()).toMatchObject(drawn);
    }
  };
  await fc.assert(fc.property(runs, agrees), { seed: 1, numRuns: 150 });
});

test("columns never fall, and every arrow points to the right", async () => {
  const flows = ({ moments }) => {
    for (const { index, column, flight, previous } of moments) {
      expect(column).toBeGreaterThanOrEqual(moments[index - 1]?.column ?? 0);
      expect(column).toBeGreaterThan(Math.max(flight?.sent?.column ?? -1, moments[previous]?.column ?? -1));
    }
  };
  await fc.assert(fc.property(runs, flows), { seed: 2, numRuns: 150 });
});

test("a branch by any allowed steps or faults keeps its past, and replays to its own fingerprint", async () => {
  const replays = ({ history: recorded }, picks) => {
    fc.pre(!recorded.recording.setup.rounds);
    let history = recorded;
    for (const [where, which] of picks) {
      const position = where % (Math.min(history.length, 80) + 1);
      const steering = new Steering(timelineOf(history, 0, position), position, new Cursor(history).at(position));
      const steps = [...steering.choices(), ...steering.faults(steering.choices())];
      fc.pre(steps.length > 0);
      const picked = steps[which % steps.length];
      const asked = questionOn(steering, { step: picked, crashes: which % 3 === 0 && picked.kind !== "restart" });
      const last = asked.sends?.at(-1);
      const step = last ? { ...asked.step, cut: { send: last.send, ports: last.ports.slice(1) } } : picked;
      const turn = { position, steps: steering.stepsFor(step), runsOn: which % 4 === 0 };
      const branch = new BranchHistory(history, turn);
      expect([...stepsUpTo(branch, position)]).toEqual([...stepsUpTo(history, position)]);
      history = branch;
    }
    const { verdict, fingerprint } = history.recording.result;
    expect(new Simulation(history.algorithm, history.recording).run()).toMatchObject({ verdict, fingerprint });
    expect(firstDifference([history, new RecordedHistory(history.algorithm, history.recording)], Infinity)).toBe(
      undefined,
    );
  };
  const picks = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 });
  await fc.assert(fc.property(runs, picks, replays), { seed: 3, numRuns: 100 });
});

test.each(["lcr", "raft-election"])("each step of %s has the time at which it happened", (name) => {
  const algorithm = findAlgorithm(name);
  const network = generate({ n: 4, seed: 1, topology: algorithm.network });
  const happened = [];
  const onStep = ({ step, time }) => happened.push([step.process, time]);
  const setup = resolveSetup(algorithm, { network, delay: "1..9", seed: 1 });
  const history = new RecordedHistory(
    algorithm,
    new Simulation(algorithm, setup, { record: true, onStep }).run().recording,
  );
  const times = Array.from(stepsUpTo(history, history.length), ({ process, at }) => [process, at]);
  expect(times.sort()).toEqual(happened.sort());
});

test("a recording without times gets them from its delays", () => {
  const [algorithm, network] = [findAlgorithm("lcr"), generate({ n: 5, seed: 1 })];
  const [delayed, instant] = ["1..9", undefined].map((delay) => {
    const setup = resolveSetup(algorithm, { network, delay, seed: 1 });
    return new Simulation(algorithm, setup, { record: true }).run().recording;
  });
  const timesIn = (recording) => {
    const history = new RecordedHistory(algorithm, recording);
    return Array.from(stepsUpTo(history, history.length), ({ at }) => at);
  };
  // LCR takes the same steps whatever the delays.
  expect(timesIn({ ...delayed, script: instant.script, allTimes: undefined })).toEqual(timesIn(delayed));
});
