// Records each built-in that has no saved recording yet. It replaces none: they are what later releases must replay.
import { existsSync, mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { generate, graph, run, saveRecording } from "ringleader";
import { catalogue } from "ringleader/algorithms";

const FOLDER = fileURLToPath(new URL("../test/replay/fixtures/files/", import.meta.url));

const NAMED = graph({
  ids: [7, 3, 2 ** 52, 12, 5, 9],
  names: ["Zürich", "New York", "c", "d", "e", "f"],
  from: [4, 0, 2, 1, 3, 0, 5, 2, 1],
  to: [5, 1, 3, 2, 4, 5, 2, 0, 4],
  weights: [1, 2.5, -3, 8, 6, 7, 4, 9, 10],
});

const FAULTS = {
  drop: 0.1,
  duplicate: 0.1,
  until: 300,
  crashes: [{ process: 4, at: 200, restartAt: 450 }],
  partitions: [{ side: [1], at: 50, healAt: 250 }],
  slow: [{ process: 2, delay: 1 }],
};

/** Conditions that bring out an algorithm's kinds of message, and between them the format's kinds of step. */
function optionsFor({ network, synchronous, problem, about, roles, alarm }) {
  const lasting = !synchronous && alarm !== undefined;
  const n = roles ? Object.values(roles).reduce((sum, count) => sum + count) : lasting ? 4 : 8;
  // A negative weight leaves no path shortest.
  const isNamed = network === "graph" && problem.name !== "shortest paths";
  return {
    network: isNamed ? NAMED : generate({ n, topology: network === "graph" ? "random" : network, seed: 1 }),
    channels: synchronous || about?.needsFifo ? "fifo" : "non-fifo",
    delay: synchronous ? undefined : "0..5",
    faults: lasting ? FAULTS : undefined,
  };
}

mkdirSync(FOLDER, { recursive: true });
for (const algorithm of catalogue) {
  const path = `${FOLDER}${algorithm.name}.rlr`;
  if (existsSync(path)) continue;
  const result = await run(algorithm, { ...optionsFor(algorithm), seed: 1, engine: "sim", record: true });
  await saveRecording(path, result.recording);
  console.log(`${algorithm.name}.rlr: ${result.verdict}, ${JSON.stringify(result.messages.byType)}`);
}
