import { atEnd, decodeRecording, defineAlgorithm, encodeRecording, replay, ring, run, ThreadPool } from "ringleader";
import { lelann, peterson } from "ringleader/algorithms";
import { afterAll, expect, test } from "vitest";

const pool = new ThreadPool();
afterAll(() => pool.close());

const repair = "sequence-numbers";
const network = ring([1, 2, 3, 5, 4]);
const seeds = Array.from({ length: 100 }, (_, seed) => seed);

test.each([lelann, peterson])(
  "$name breaks on non-FIFO channels, and counts as on FIFO once repaired",
  async (each) => {
    const fifo = await run(each, { network, engine: "sim", phases: true });
    const verdicts = new Set();
    for (const seed of seeds) {
      const options = { network, engine: "sim", channels: "non-fifo", seed, phases: true } as const;
      verdicts.add((await run(each, options)).verdict);
      const { verdict, messages, phases } = await run(each, { ...options, repair });
      expect([verdict, messages.byType, phases]).toEqual(["ok", fifo.messages.byType, fifo.phases]);
    }
    expect([...verdicts]).not.toEqual(["ok"]);
  },
);

test("a repaired run on threads is saved, and replays on both engines", async () => {
  const first = await run(peterson, { network, channels: "non-fifo", seed: 3, repair, record: true, pool });
  expect(first.verdict).toBe("ok");
  const recording = decodeRecording(encodeRecording(first.recording));
  for (const engine of ["sim", "threads"] as const) {
    expect(await replay(peterson, recording, { engine, pool })).toMatchObject({ fingerprint: first.fingerprint });
  }
});

test("postponed messages keep their order past an alarm, duplicates vanish, and properties see the own state", async () => {
  const patient = defineAlgorithm<{ type: "count"; value: number }, { open: boolean; got: number[] }>({
    name: "patient",
    network: "ring",
    initiators: "all",
    problem: { name: "order", properties: [] },
    properties: [atEnd("in order", ({ processes }) => processes.every(({ state }) => `${state.got}` === "0,1,2,3"))],
    state: () => ({ open: false, got: [] }),
    start(self) {
      for (const value of [0, 1, 2, 3]) self.send(self.next, { type: "count", value });
      self.setAlarm("open", 3);
    },
    alarm(self) {
      self.state = { open: true, got: [] };
    },
    receive(self, { value }) {
      if (self.state.open) self.state.got.push(value);
      else self.postpone();
    },
  });
  const options = { network, engine: "sim", channels: "non-fifo", delay: "0..5", faults: { duplicate: 0.3 } } as const;
  expect((await run(patient, { ...options, seed: 1 })).verdict).toBe("violated");
  for (const seed of seeds) expect((await run(patient, { ...options, seed, repair })).verdict).toBe("ok");
});

test("a restart keeps only the durable keys", async () => {
  const forgetful = defineAlgorithm({
    name: "forgetful",
    network: "ring",
    initiators: "all",
    durable: ["kept"],
    problem: { name: "none", properties: [] },
    state: () => ({ kept: 0, lost: 0 }),
    start(self) {
      self.state.kept++;
      self.state.lost++;
    },
    receive() {},
  });
  const faults = { crashes: [{ process: 1, at: 1, restartAt: 2 }] };
  const { outcome } = await run(forgetful, { network: ring([1]), engine: "sim", states: true, faults, repair });
  expect(outcome.state(0)).toEqual({ kept: 2, lost: 1 });
});

test("an unknown repair is refused", async () => {
  await expect(run(lelann, { network, repair: "glue" as never })).rejects.toThrow("The only repair is");
});
