import { join } from "node:path";
import { transform } from "esbuild";
import { loadAlgorithm, sourceOf } from "ringleader";
import { expect, test } from "vitest";
import { scratchFolder } from "./ringleader.js";
import { userAlgorithm } from "./sources.js";

test("bundling adds no top-level await, in which a thread cannot be ended safely, and keeps require", async () => {
  const folder = scratchFolder({ "mine.js": userAlgorithm(`name: require("node:path").basename("lab/mine"),`) });
  const algorithm = await loadAlgorithm(join(folder, "mine.js"));
  expect(algorithm.name).toBe("mine");
  const code = await (await fetch((await sourceOf(algorithm)).module.url)).text();
  await expect(transform(code, { supported: { "top-level-await": false } })).resolves.toBeDefined();
});
