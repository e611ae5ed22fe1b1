import { expect, test } from "vitest";
import { ringleader } from "../cli/ringleader.js";
import { ROOT, read } from "./pages.js";

const manual = read(ROOT, "docs/command-line.md");

/** The help of a command and of all those under it. */
async function helpsOf(words) {
  const { stdout, status } = await ringleader([...words, "--help"]);
  expect(status).toBe(0);
  const [, listed = ""] = stdout.split("\nCommands:\n");
  const names = listed.split("\n\n")[0].match(/(?<=^ {2})(?!help )[\w-]+/gm) ?? [];
  const below = await Promise.all(names.map((name) => helpsOf([...words, name])));
  return [{ command: ["ringleader", ...words].join(" "), help: stdout }, ...below.flat()];
}

const helps = await helpsOf([]);

test("the commands were found", () => {
  expect(helps.map(({ command }) => command)).toEqual(
    expect.arrayContaining(["ringleader run", "ringleader demo rounds"]),
  );
});

test.each(helps)("$command has an example in its help, and the manual has its options", ({ command, help }) => {
  expect(help.split(/\nExamples?:\n/)[1]).toContain(`  ${command}`);
  expect(manual).toContain(command);
  const options = help.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
  expect(options.filter((option) => !new RegExp(`${option}(?![\\w-])`).test(manual))).toEqual([]);
});
