// Runs the built command, as a user's shell does.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const BIN = fileURLToPath(new URL("../../packages/cli/dist/main.js", import.meta.url));

/** Starts the command. `words` is a list, or text that is split at its spaces. `node` lists Node's own options. */
export function launch(words, { node = [], program = BIN, ...options } = {}) {
  const all = [...node, program, ...(Array.isArray(words) ? words : words.split(" "))];
  const child = spawn(process.execPath, all, options);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise((resolve) =>
    child.on("close", (code, signal) =>
      resolve({
        ...output,
        status: code ?? 128 + constants.signals[signal],
        get json() {
          return JSON.parse(output.stdout);
        },
      }),
    ),
  );
  return { child, ended };
}

/** Resolves to `{ status, stdout, stderr, json }`. */
export function ringleader(words, options = {}) {
  return launch(words, options).ended;
}

/** Expects exit status 2, no output, and one line on standard error that matches `cause`. */
export async function expectRefusal(words, cause, options = {}) {
  const { status, stdout, stderr } = await ringleader(words, options);
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/^[^\n]+[.?]\n$/);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
}

/** A folder outside the checkout that holds `files`, by name, until the test ends. */
export function scratchFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ringleader-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
