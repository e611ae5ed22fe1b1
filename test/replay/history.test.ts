import * as fc from "fast-check";
import { causalPast, graph, historyOf, ring, treeEdges, vectorClocks } from "ringleader";
import { catalogue, echoExtinction, ghs, lcr } from "ringleader/algorithms";
import { parseGraph, toDot, toPerfetto, toShiViz } from "ringleader/formats";
import { expect, test } from "vitest";
import { networkFor, recordInSim } from "./support.js";

const histories = fc
  .record({
    algorithm: fc.constantFrom(...catalogue),
    n: fc.integer({ min: 2, max: 5 }),
    seed: fc.nat(),
    reorder: fc.boolean(),
    faults: fc.constantFrom({}, { drop: 0.1, duplicate: 0.2 }, { crashes: [{ process: 1, at: 1, restartAt: 3 }] }),
  })
  .map(({ algorithm, n, seed, reorder, faults }) => {
    const model = algorithm.synchronous ? {} : { channels: reorder ? "non-fifo" : "fifo", delay: "0..2" };
    const options = { network: networkFor(algorithm, n, seed), seed, faults, maxSteps: 120, ...model };
    return historyOf(algorithm, recordInSim(algorithm, options));
  });
const forAll = (check) => fc.assert(fc.property(histories, check), { seed: 1, numRuns: 80, endOnFailure: true });
const text = (pieces) => [...pieces].join("");

test("a history ties every message to its steps, and adds up to the result", () => {
  let overtakes = 0;
  forAll(({ steps, messages, result }) => {
    for (const [at, { event, subject, firstSent, passed, level }] of steps.entries()) {
      expect(messages.slice(firstSent, firstSent + event.sent.length)).toMatchObject(
        event.sent.map((sent) => ({ ...sent, sentAt: at })),
      );
      if (subject === undefined) continue;
      const message = messages[subject];
      expect(message).toMatchObject(event.subject);
      expect(message.sentAt < at && steps[message.sentAt].level < level).toBe(true);
      expect(passed !== undefined).toBe(event.overtake);
      if (passed === undefined) continue;
      overtakes++;
      const { receiver, port, sequence, endedAt = Infinity } = messages[passed];
      expect([receiver, port, sequence <= message.sequence, endedAt > at]).toEqual([
        message.receiver,
        message.port,
        true,
        true,
      ]);
    }
    const count = (...fates) => messages.filter(({ fate }) => fates.includes(fate)).length;
    expect(result.messages).toMatchObject({
      duplicated: messages.filter(({ original }) => original !== undefined).length,
      delivered: count("handled", "postponed"),
      late: count("late"),
      dropped: count("dropped", "lost"),
      inFlight: count("in flight"),
    });
  });
  expect(overtakes).toBeGreaterThan(10);
});

test("a vector clock counts the causal past", () => {
  forAll((history) => {
    for (const [at, clock] of [...vectorClocks(history)].entries()) {
      const counts = new Map();
      for (const step of causalPast(history, at)) {
        const { process } = history.steps[step].event.step;
        counts.set(process, (counts.get(process) ?? 0) + 1);
      }
      expect([...clock].sort()).toEqual([...counts].sort());
    }
  });
});

test("a long recording is refused", () => {
  const recording = recordInSim(lcr, { network: ring([3, 1, 2]) });
  expect(() => historyOf(lcr, recording, { maxSteps: 10 })).toThrow(/has 11 steps, over the limit of 10/);
});

test("in Perfetto, slices never overlap, and every arrow runs forward from one slice into another", () => {
  forAll((history) => {
    const { traceEvents, otherData } = JSON.parse(text(toPerfetto(history)));
    const of = (phase) => traceEvents.filter(({ ph }) => ph === phase);
    const slices = of("X");
    const around = ({ tid, ts }) =>
      slices.filter((slice) => slice.tid === tid && slice.ts <= ts && ts < slice.ts + slice.dur);
    expect(otherData.times).toMatch(/made up/);
    expect(slices).toHaveLength(history.steps.length);
    expect(of("f")).toHaveLength(history.steps.filter(({ event }) => event.kind === "deliver").length);
    expect([...slices, ...of("s"), ...of("f")].filter((event) => around(event).length !== 1)).toEqual([]);
    for (const { id, cat, name, ts, bp } of of("f")) {
      const starts = of("s").filter((start) => start.id === id && start.cat === cat && start.name === name);
      expect([starts.length, starts[0].ts < ts, bp]).toEqual([1, true, "e"]);
    }
  });
});

function readShiViz(history) {
  const [parser, blank, ...lines] = text(toShiViz(history)).trimEnd().split("\n");
  expect([blank, lines.length]).toEqual(["", history.steps.length]);
  const counts = new Map();
  for (const line of lines) {
    const { host, clock } = new RegExp(`^${parser}$`).exec(line).groups;
    counts.set(host, (counts.get(host) ?? 0) + 1);
    expect(JSON.parse(clock)[host]).toBe(counts.get(host));
    for (const [other, count] of Object.entries(JSON.parse(clock)))
      expect(count).toBeLessThanOrEqual(counts.get(other));
  }
  return { lines, hosts: [...counts.keys()] };
}

test("in ShiViz, every line matches the parser, and each host counts 1, 2, 3", () => {
  forAll((history) => void readShiViz(history));
});

test("users' names stay text", async () => {
  const names = ["a b", "a_b", 'say "hi" \\', "<script>", "two\nlines\u2028", "__proto__", ""];
  const network = graph({ ids: [1, 2, 3, 4, 5, 6, 7], names, from: [0, 1, 2, 3, 4, 5], to: [1, 2, 3, 4, 5, 6] });
  const history = historyOf(echoExtinction, recordInSim(echoExtinction, { network }));
  const { lines, hosts } = readShiViz(history);
  expect([hosts.length, lines.join("").includes("<"), hosts.includes("__proto__")]).toEqual([7, false, false]);
  const tracks = JSON.parse(text(toPerfetto(history))).traceEvents.filter(({ name }) => name === "thread_name");
  expect(tracks.map(({ args }) => args.name)).toEqual(names.map((name) => `process ${name}`));
  expect(await parseGraph(text(toDot(history.result)), { name: "out.dot" })).toMatchObject({
    network: { n: 7, edges: 6 },
  });
});

test("DOT marks the leader and the tree", () => {
  const { result } = historyOf(ghs, recordInSim(ghs, { network: networkFor(ghs, 9, 1), seed: 1 }));
  const { network } = result.outcome;
  const lines = text(toDot(result)).split("\n");
  const numbersIn = (mark) =>
    lines
      .filter((line) => line.includes(mark))
      .map((line) =>
        line
          .match(/(?<= {2}"|-- ")\d+/g)
          .map(Number)
          .sort(),
      );
  const tree = treeEdges(result.outcome).map(({ from, to }) => [network.ids[from], network.ids[to]].sort());
  expect(numbersIn("doublecircle")).toEqual([result.leaders]);
  expect(numbersIn("penwidth").sort()).toEqual(tree.sort());
  expect(numbersIn(" -- ")).toHaveLength(network.edges);
});
