import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineAlgorithm, encodeRecording, graph, loadRecording, Simulation } from "ringleader";
import { catalogue, findAlgorithm } from "ringleader/algorithms";
import { expect, test } from "vitest";
import { recordInSim } from "./support.js";

const FOLDER = fileURLToPath(new URL("fixtures/files/", import.meta.url));
const saved = readdirSync(FOLDER);

test("every built-in has a saved recording, which `pnpm save-recordings` makes", () => {
  expect(saved).toEqual(expect.arrayContaining(catalogue.map(({ name }) => `${name}.rlr`)));
});

// If this fails, users' recordings fail too: undo the change, or give the changed algorithm a new name.
test.each(saved)("%s still replays", async (name) => {
  const recording = await loadRecording(FOLDER + name);
  const { algorithm, verdict, fingerprint, leaders, messages, depth } = recording.result;
  expect(new Simulation(findAlgorithm(algorithm), recording).run()).toMatchObject({
    verdict,
    fingerprint,
    leaders,
    messages,
    depth,
  });
});

const gossip = defineAlgorithm({
  name: "gossip",
  network: "graph",
  initiators: "any",
  problem: { name: "none", properties: [] },
  start: (self) => self.setAlarm("speak", 3 * self.random()),
  alarm: (self) => self.broadcast({ type: "news", hops: 2, at: self.now }),
  receive(self, { hops }, port) {
    if (hops > 0) self.broadcast({ type: "news", hops: hops - 1, at: self.now }, port);
  },
});

// The hash follows the simulator's choices and the result's fields, so it may change with a release, never with Node.
test("a seed gives the same bytes on every Node version", () => {
  const recording = recordInSim(gossip, {
    network: graph({ ids: [3, 1, 2], names: ["é", "b", "c"], from: [0, 1, 2], to: [1, 2, 0], weights: [0.5, 2, 3] }),
    channels: "non-fifo",
    delay: "exp:2",
    links: [{ from: 1, delay: "heavy:1" }],
    faults: { drop: 0.1, duplicate: 0.2, crashes: [{ process: 2, at: 3, restartAt: 4 }] },
    seed: 7,
  });
  const bytes = Buffer.from(encodeRecording(recording));
  expect(bytes.subarray(0, 12).toString("hex")).toBe("89524c520d0a1a0a02000000");
  expect(createHash("sha256").update(bytes).digest("hex")).toMatchInlineSnapshot(
    `"9df7761451cf502e1b493647d6d024805610848e0cd7d34180002d5d43dafafc"`,
  );
});
