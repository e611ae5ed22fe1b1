// The table of folders in docs/architecture.md, held against the runtime's imports.
import { readdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT, read } from "./pages.js";

const SOURCE = join(ROOT, "packages/runtime/src");
const page = read(ROOT, "docs/architecture.md");
const rows = Array.from(page.matchAll(/^\| `(\w+)` .*\| (yes|no) +\|$/gm), ([, folder, node]) => [folder, node]);
const folders = rows.map(([folder]) => folder);

/** The runtime's folders, and the packages, that a folder imports. */
function importsOf(folder) {
  const files = readdirSync(join(SOURCE, folder), { recursive: true }).filter((file) => file.endsWith(".ts"));
  return files.flatMap((file) => {
    const path = join(SOURCE, folder, file);
    return Array.from(read(path).matchAll(/(?:from |import\()"([^"]+)"/g), ([, name]) =>
      name.startsWith(".") ? relative(SOURCE, join(dirname(path), name)).split(sep)[0] : name,
    );
  });
}

test("the table has every folder", () => {
  expect(folders.toSorted()).toEqual(
    readdirSync(SOURCE)
      .filter((name) => !name.endsWith(".ts"))
      .sort(),
  );
});

test.each(rows)("%s imports only from above, and needs Node: %s", (folder, node) => {
  const imported = importsOf(folder);
  expect(imported.filter((name) => folders.indexOf(name) > folders.indexOf(folder))).toEqual([]);
  const portable = rows.filter((row) => row[1] === "no").map(([name]) => name);
  expect(imported.some((name) => !portable.includes(name) && name !== folder)).toBe(node === "yes");
});
