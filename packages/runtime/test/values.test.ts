import { graph, replay } from "ringleader";
import { expect, test } from "vitest";
import { claimsOf, onEveryEngine } from "./engines.js";
import { courier, samples, scribbler } from "./fixtures/values.js";

const pair = graph([[1, 2]]);
const received = (result) => claimsOf(result).map((claims) => claims.map(({ message }) => message));

onEveryEngine(({ run }) => {
  test.each([{}, { delay: 0.01 }, { rounds: true }])("any plain data arrives as it was sent: %j", async (model) => {
    const result = await run(courier, { network: pair, ...model });
    expect(received(result)).toEqual([samples(2), samples(1)]);
    const types = Object.entries(result.messages.byType);
    expect(new Map(types)).toEqual(
      new Map(samples(1).map(({ type }) => [type, 2 * samples(1).filter((each) => each.type === type).length])),
    );
  });

  test("a message hashes alike whether or not it was packed", async () => {
    const { recording, fingerprint } = await run(courier, { network: pair, record: true });
    for (const first of [1, 2]) {
      // A new handler gets a new codec, and the first process to start decides which shapes are packed.
      const fresh = { ...courier, receive: (...args) => courier.receive(...args) };
      await run(fresh, { network: pair, initiators: [first], engine: "sim", threads: undefined });
      expect((await replay(fresh, recording, { engine: "sim" })).fingerprint).toBe(fingerprint);
    }
  });

  test.each([{}, { faults: { duplicate: 1 } }])("changing a message reaches nobody else: %j", async (model) => {
    const events = [];
    const network = graph([
      [1, 2],
      [1, 3],
      [1, 4],
    ]);
    const result = await run(scribbler, { network, initiators: [1], ...model, onStep: (event) => events.push(event) });
    const note = { type: "note", count: 1, list: [{ mark: 1 }], set: new Set([1]) };
    expect(received(result).flat()).toEqual(Array(model.faults ? 6 : 3).fill(note));
    for (const { message } of events.flatMap(({ sent, subject }) => subject ?? sent)) expect(message).toEqual(note);
  });
});
