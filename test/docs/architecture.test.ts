// docs/architecture.md, held against the runtime's imports.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT, read } from "./pages.js";

const SOURCE = join(ROOT, "packages/runtime/src");
const page = read(ROOT, "docs/architecture.md").split("## The runtime")[1];
const folders = Array.from(page.matchAll(/^\| `(\w+)` +\|/gm), ([, folder]) => folder);
const files = readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith(".ts"));

/** Files of the runtime, and packages. */
function importsOf(file, { types = true } = {}) {
  const text = read(SOURCE, file).replace(types ? "" : /^(import|export) type [^;]*;/gm, "");
  return Array.from(text.matchAll(/(?:from |import\()"([^"]+)"/g), ([, name]) =>
    name.startsWith(".") ? join(dirname(file), name).replace(/\.js$/, ".ts") : name,
  );
}

function reachedFrom(file, options) {
  const reached = new Set(importsOf(file, options));
  for (const each of reached) if (files.includes(each)) for (const next of importsOf(each, options)) reached.add(next);
  return [...reached];
}

test("the table has every folder, and every file that the page names is there", () => {
  expect(folders.toSorted()).toEqual(
    readdirSync(SOURCE)
      .filter((name) => !name.endsWith(".ts"))
      .sort(),
  );
  const named = Array.from(page.matchAll(/`([\w/-]+\.ts)`/g), ([, file]) => file);
  expect(named.filter((file) => !existsSync(join(SOURCE, file)))).toEqual([]);
});

test.each(folders)("%s imports only from above", (folder) => {
  const rankOf = (file) => folders.indexOf(file.split(sep)[0]);
  const imported = files.filter((file) => file.startsWith(folder + sep)).flatMap((file) => importsOf(file));
  expect(imported.filter((file) => rankOf(file) > folders.indexOf(folder))).toEqual([]);
});

test("no files import each other in a circle, not even for types", () => {
  expect(files.filter((file) => reachedFrom(file).includes(file))).toEqual([]);
});

test("the core needs nothing from Node", () => {
  const needsNode = (entry) => reachedFrom(entry, { types: false }).some((name) => name.startsWith("node:"));
  expect(["core.ts", "internal-core.ts", "index.ts"].map(needsNode)).toEqual([false, false, true]);
});
