import { generate } from "ringleader";
import { expect, test } from "vitest";

test("given ids take the place of 1 to n", () => {
  for (const topology of ["ring", "complete"])
    expect([...generate({ n: 3, ids: [30, 5, 7], topology }).ids]).toEqual([30, 5, 7]);
  expect(() => generate({ n: 2, ids: [1] })).toThrow("as many ids");
  expect(() => generate({ n: 2, ids: [1, 1] })).toThrow("repeated");
});
