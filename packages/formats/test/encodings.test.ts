import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseGraph, readGraph, readIds } from "ringleader/formats";
import { afterAll, describe, expect, test } from "vitest";
import { describeNetwork } from "./describe.js";

const FIXTURES = new URL("fixtures/files/", import.meta.url);
const folder = mkdtempSync(join(tmpdir(), "ringleader-encodings-"));
afterAll(() => rmSync(folder, { recursive: true }));

describe.each(["little", "big"])("UTF-16, %s-endian", (order) => {
  function saved(name: string, text: string) {
    const bytes = Buffer.from(text.replace(/^\uFEFF?/, "\uFEFF"), "utf16le");
    writeFileSync(join(folder, name), order === "big" ? bytes.swap16() : bytes);
    return join(folder, name);
  }

  test.each(readdirSync(FIXTURES))("gives the same graph for %s", async (name) => {
    const text = readFileSync(new URL(name, FIXTURES), "utf8");
    const [wide, plain] = [await readGraph(saved(name, text)), await parseGraph(text)];
    expect(describeNetwork(wide.network)).toBe(describeNetwork(plain.network));
  });

  test("gives the same ids", async () => {
    expect(Array.from(await readIds(saved("ids.txt", "30\r\n1\r\n20\r\n")))).toEqual([30, 1, 20]);
  });
});
