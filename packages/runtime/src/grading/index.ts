import type { Algorithm } from "../model/index.js";
import type { GradeOptions, Grades } from "./marks.js";

/** Marks each `.ts` and `.js` file in a folder under the terms of `reference`. The files run with the caller's rights. */
export async function grade(reference: Algorithm, folder: string, options: GradeOptions = {}): Promise<Grades> {
  // Loaded on first use, so that a plain run does not pay for it.
  return (await import("./grade.js")).grade(reference, folder, options);
}
