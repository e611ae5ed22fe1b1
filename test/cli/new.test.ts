import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, ringleader, scratchFolder } from "./ringleader.js";

test.each(["mine.ts", 'my "first" one.js'])("%s passes an exhaustive check, even without FIFO", async (file) => {
  const cwd = scratchFolder();
  expect(await ringleader(["new", file], { cwd })).toMatchObject({ status: 0, stderr: "" });
  const { json } = await ringleader(["check", file, "--exhaustive", "--channels", "non-fifo", "--json"], { cwd });
  expect(json).toMatchObject({ algorithm: file.slice(0, -3), verdict: "ok", complete: true });
});

test("nothing is written over, or where it could not be loaded", async () => {
  const cwd = scratchFolder({ "mine.ts": "my work" });
  symlinkSync("elsewhere.ts", join(cwd, "link.ts"));
  await expectRefusal("new mine.ts", /mine\.ts already exists/, { cwd });
  await expectRefusal("new link.ts", /link\.ts/, { cwd });
  await expectRefusal("new mine", /must end in \.ts or \.js/, { cwd });
  await expectRefusal("new lab/mine.ts", /no such folder/, { cwd });
  expect(readdirSync(cwd).sort()).toEqual(["link.ts", "mine.ts"]);
  expect(readFileSync(join(cwd, "mine.ts"), "utf8")).toBe("my work");
});
