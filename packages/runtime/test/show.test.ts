import { counted, showCount } from "ringleader/internal/core";
import { expect, test } from "vitest";

test.each([
  [999, "999"],
  [-1234567, "-1,234,567"],
  [2 ** 53 - 1, "9,007,199,254,740,991"],
  [1234.56789, "1,234.56789"],
  [0.1 + 0.2, "0.3"],
  [0.0004, "0.0004"],
])("%d is shown as %s", (count, text) => {
  expect(showCount(count)).toBe(text);
});

test("a noun agrees with its count", () => {
  expect([counted(1, "run"), counted(0, "run"), counted(1000, "process", "processes")]).toEqual([
    "1 run",
    "0 runs",
    "1,000 processes",
  ]);
});
