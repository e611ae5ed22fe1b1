import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { parseIds, readIds } from "ringleader/formats";
import { expect, test } from "vitest";

test.each([
  "3,1,20",
  "3,1,20\r\n",
  " 3, 1  20, ",
  "3;1;20",
  "[3, 1, 20]",
  "3\n1\n20",
  "3\r1\r\r20\r",
  "id\n3\n1\n20\n",
  '\uFEFFRing for lab 2,,\r\n,,\r\n"Process id",,\r\n"3",,\r\n1.0,,\r\n 20 ,,\r\n',
  "# in the direction of travel\n3 # first\n+1\n2.000000e+01",
  "03,01,20",
  "3\n3 1 20\n",
])("reads %j", (text) => {
  expect(Array.from(parseIds(text))).toEqual([3, 1, 20]);
});

test("reads negative, large and three-digit ids", () => {
  expect(Array.from(parseIds("-4 0 9007199254740991"))).toEqual([-4, 0, 2 ** 53 - 1]);
  expect(Array.from(parseIds("1,100,200"))).toEqual([1, 100, 200]);
});

test.each(["3,12,40,7", "id\n3\n12\n40\n7", "Process IDs\n3\n12\n40\n7", "[3, 12, 40, 7]\n"])(
  "takes the first number of %j for an id",
  (text) => {
    expect(Array.from(parseIds(text))).toEqual([3, 12, 40, 7]);
  },
);

test("any arrangement of 1 to n is ids", async () => {
  const arrangement = fc.shuffledSubarray([1, 2, 3, 4], { minLength: 4 });
  const property = fc.property(arrangement, fc.constantFrom("\n", ",", " "), (ids, separator) => {
    expect(Array.from(parseIds(`${ids.join(separator)}\n`))).toEqual(ids);
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ["3,1.5,2", /^Line 1 .* "1.5" is not an integer/],
  ["a,1,2", /^Line 1 .* "a" is not an integer/],
  ["1O\n2\n3", /^Line 1 .* "1O" is not an integer/],
  ["id\n1\n\ntwo\n3", /^Line 4 .* "two" is not an integer/],
  ["1\n#N/A\n3", /^Line 2 .* "#N\/A" is not an integer/],
  ["7\n1,250\n3", /^Line 2 .* "1,250" is not one integer/],
  ["1,2\n3", /^Line 1 .* "1,2" is not one integer/],
  ["row,id\n0,5\n1,7", /^Line 2 .* "0,5" is not one integer/],
  ["1,000,2,000", /"1,000" may be one id or two/],
  ["1,250 2,500", /"1,250" may be one id or two/],
  ["1 203;17;9", /"1 203" may be one id or two/],
  ["17, 1 203, 9", /"1 203" may be one id or two/],
  ["17\t1 203\t9", /"1 203" may be one id or two/],
  ["17 1\u202f203 9", /may be one id or two/],
  ["17 1'203 9", /"1'203" may be one id or two/],
  ["2\n1,250", /^Line 2 .* "1,250" is not one integer/],
  ["4\n3 1 20", /^Line 2 .* "3 1 20" is not one integer/],
  ["3\n12\n40\n7", /^Line 1 .* 3 may be an id or the count of the others/],
  ["3 12 40 7\n", /^Line 1 .* the count of the others/],
  ["3\n0\n1\n2", /the count of the others/],
  ["3\n1\n2\n3", /the count of the others/],
  ["n\n3\n12\n40\n7", /^Line 2 .* the count of the others/],
  ["Number of ids\n3\n12\n40\n7", /^Line 2 .* the count of the others/],
  ["1,5;2,5", /"1,5" is not an integer/],
  ["7\n2.000", /^Line 2 .* thousands separators/],
  ["1.23457E+11", /lost digits/],
  ["9007199254740993", /too large to be exact/],
  [",,", /There is no id/],
  ["", /There is nothing/],
])("refuses %j", (text, message) => {
  expect(() => parseIds(text)).toThrow(message);
});

test("reads a file, and names it when refusing", async () => {
  const folder = mkdtempSync(join(tmpdir(), "ringleader-ids-"));
  const path = join(folder, "ring.txt");
  writeFileSync(path, "3\n1\n2\n");
  expect(Array.from(await readIds(path))).toEqual([3, 1, 2]);
  writeFileSync(path, "3\n1.5\n");
  await expect(readIds(path)).rejects.toThrow(`Line 2 of ${path}`);
  writeFileSync(path, "2,7,9");
  await expect(readIds(path)).rejects.toThrow("count of the others");
  rmSync(folder, { recursive: true });
});
