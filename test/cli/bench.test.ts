import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";

test("names the missing peers, and measures without them", async () => {
  const env = { PATH: scratchFolder() };
  const { status, stdout } = await ringleader("bench lcr-descending --scale 0.002 --repeats 1", { env });
  expect(stdout).toMatch(/Go +missing\. Install it with/);
  expect(stdout).toMatch(/Erlang +missing\. Install it with/);
  expect(stdout).toMatch(/ringleader .* 860 /);
  expect(status).toBe(0);
});

test("agrees with the peers that are installed", async () => {
  const { status, json } = await ringleader("bench hs-random thread-per-process --scale 0.001 --repeats 1 --json");
  const installed = json.tools.filter(({ name, version }) => version && /^(Go|Erlang)$/.test(name));
  expect(json.workloads.map(({ rows }) => rows.map(({ label }) => label))).toEqual([
    ["ringleader", ...installed.map(({ name }) => name)],
    ["ringleader, n=4", "postMessage, n=4"],
  ]);
  expect(status).toBe(0);
});

test("runs the built-ins' sources as files, and weighs recordings", async () => {
  const { json } = await ringleader("bench user-file recording --scale 0.0002 --repeats 1 --json");
  const [userFile, recording] = json.workloads;
  expect([...userFile.problems, ...recording.problems]).toEqual([]);
  expect(userFile.ratios).toHaveLength(2);
  expect(recording.rows[3].figures.bytesPerMessage.median).toBeGreaterThan(1);
});

test("times a feature at a size and at ten times that size", async () => {
  const { json } = await ringleader("bench features:sim-replay --scale 0.002 --repeats 1 --json");
  const [{ rows, ratios }] = json.workloads;
  expect(rows.map(({ label }) => label)).toEqual([40, 80, 800].map((n) => `sim-replay, n=${n}`));
  expect(rows[2].figures.messages.median).toBeGreaterThan(10 * rows[1].figures.messages.median);
  expect(ratios).toEqual([{ label: "sim-replay: time a message, larger ÷ smaller", value: expect.any(Number) }]);
});

test.each([
  ["fast", /no workload fast: there are lcr-descending/],
  ["startup --peers rust", /no peer rust/],
  ["startup --full", /not both/],
  ["--timeout soon", /number of seconds/],
])("refuses %s", (words, cause) => expectRefusal(`bench ${words}`, cause));
