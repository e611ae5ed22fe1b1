import { exec } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { transform } from "esbuild";
import { expect, test } from "vitest";
import { BIN, scratchFolder } from "../cli/ringleader.js";
import { blocksOf, commandsOf, sidesOf } from "./blocks.js";
import { PAGES, ROOT, read } from "./pages.js";

/** A folder in which the package is installed, with the examples at hand. */
function projectFolder() {
  const folder = scratchFolder({ "package.json": '{ "type": "module" }' });
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules/ringleader"));
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`;
  writeFileSync(join(folder, "node_modules/.bin/ringleader"), launcher, { mode: 0o755 });
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  cpSync(new URL("fixtures/files", import.meta.url), folder, { recursive: true });
  return folder;
}

/** Resolves to what the command prints. */
async function expectStatus(cwd, line, status, shown = line) {
  const env = { ...process.env, PATH: join(cwd, "node_modules/.bin") + delimiter + process.env.PATH };
  const [error, stdout, stderr] = await new Promise((resolve) =>
    exec(line, { cwd, env, maxBuffer: Infinity }, (...ended) => resolve(ended)),
  );
  expect(error ? (error.code ?? error.signal) : 0, `${shown}\n${stdout.slice(-2000)}${stderr}`).toBe(status);
  return stdout;
}

async function perform(cwd, { language, word, text }, printedBefore) {
  if (word === "skip") return printedBefore;
  let printed = "";
  if (word === "output") {
    for (const line of text.split("\n")) expect(printedBefore).toContain(line);
  } else if (word && language === "diff") {
    const { before, after } = sidesOf(text);
    expect(read(cwd, word)).toContain(before);
    writeFileSync(join(cwd, word), read(cwd, word).split(before).join(after));
  } else if (word) writeFileSync(join(cwd, word), text);
  else if (language === "sh") {
    for (const { line, status } of commandsOf(text)) printed += await expectStatus(cwd, line, status);
  } else if (language === "js" || language === "ts") {
    writeFileSync(join(cwd, "snippet.js"), (await transform(text, { loader: language })).code);
    printed = await expectStatus(cwd, "node snippet.js", 0, text);
  }
  return printed;
}

test.each(PAGES)("what %s shows runs", { timeout: 600_000 }, async (page) => {
  const cwd = projectFolder();
  let printed = "";
  for (const block of blocksOf(read(ROOT, page))) printed = await perform(cwd, block, printed);
});

test("a page whose blocks cannot be found fails, and does not pass empty", () => {
  const page = read(ROOT, "README.md");
  expect(blocksOf(page).length).toBeGreaterThan(0);
  expect(() => blocksOf(page.replaceAll("\n", "\r\n"))).toThrow(/make 0 blocks/);
});
