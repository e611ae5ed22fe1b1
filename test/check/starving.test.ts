import { fileURLToPath } from "node:url";
import { loadAlgorithm, ring, run } from "ringleader";
import { expect, test } from "vitest";

test.each([
  ["action", 3],
  ["alarm", 3000],
])("on threads, an %s that is always due keeps no message waiting", async (name, n) => {
  const algorithm = await loadAlgorithm(fileURLToPath(new URL(`starving/${name}.ts`, import.meta.url)));
  const network = ring(Array.from({ length: n }, (_, at) => at + 1));
  expect((await run(algorithm, { network, threads: 1, maxSteps: 1_000_000 })).verdict).toBe("ok");
});
