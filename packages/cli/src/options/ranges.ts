// The lists that a sweep runs through.

import { MOST_SWEEP_RUNS, type Shard } from "ringleader/bench";
import { demand } from "ringleader/internal";
import { splitList } from "../shell/lists.js";
import { parseWhole } from "./values.js";

/** Numbers and ranges, parted by commas or spaces. A range goes from its start by `next`, and always includes its end. */
function parseRanges(option: string, text: string, least: number, next: (value: number) => number): number[] {
  demand(
    !/(^|[,.\s])\d+[, ]0\d\d/.test(text),
    `${option} takes a list, so a number cannot have a thousands separator: write 1000 or 1e3, not "${text}".`,
  );
  return splitList(text).flatMap((item) => {
    const [first, last = first, extra] = item.split("..").map((end) => parseWhole(option, end, least));
    demand(
      first <= last && extra === undefined,
      `${option} takes a range from low to high, as in 16..1024, not "${item}".`,
    );
    const values: number[] = [];
    for (let value = first; value < last && values.length <= MOST_SWEEP_RUNS; value = next(value)) values.push(value);
    demand(values.length < MOST_SWEEP_RUNS, `${option} ${item} is more than a sweep's ${MOST_SWEEP_RUNS} runs.`);
    return [...values, last];
  });
}

export function parseSizes(text: string): number[] {
  return parseRanges("-n", text, 1, (size) => 2 * size);
}

/** A lone number is a count, from seed 1. */
export function parseSeeds(text: string): number[] {
  const list = splitList(text).length > 1 || text.includes("..") ? text : `1..${parseWhole("--seeds", text)}`;
  return parseRanges("--seeds", list, 0, (seed) => seed + 1);
}

export function parseShard(text: string): Shard {
  const [, index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text) ?? [];
  demand(count, `--shard takes a part and the number of parts, as in 2/8, not "${text}".`);
  return { index: Number(index), count: Number(count) };
}
