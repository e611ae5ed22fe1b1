import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("a short soak has no hang and no wrong verdict, and leaves no thread", async () => {
  const soak = fileURLToPath(new URL("soak.js", import.meta.url));
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["--expose-gc", soak, "400"]);
  expect(stderr).toBe("");
  expect(JSON.parse(stdout.trim().split("\n").at(-1))).toMatchObject({ runs: 400, threads: 0 });
}, 300_000);
