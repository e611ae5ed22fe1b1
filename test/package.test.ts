import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("the tarball holds every export, the workers and the peers", () => {
  const cwd = new URL("..", import.meta.url);
  const { exports } = JSON.parse(readFileSync(new URL("package.json", cwd), "utf8"));
  const [{ files }] = JSON.parse(execSync("npm pack --dry-run --ignore-scripts --json", { cwd, encoding: "utf8" }));
  const exported = Object.values(exports).flatMap((entry) => (entry.default ? Object.values(entry) : entry));
  expect(files.map(({ path }) => `./${path}`)).toEqual(
    expect.arrayContaining([
      ...exported,
      "./packages/runtime/dist/worker.js",
      "./packages/bench/dist/sweep-worker.js",
      "./packages/bench/dist/algorithms/lcr.ts",
      "./packages/bench/peers/ring.go",
    ]),
  );
});
