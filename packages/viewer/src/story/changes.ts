// What a step changed in a value.
import { showValue, showWithin, WHOLE } from "ringleader/internal/core";

/** A part of a value, before and after. An empty text means that it is not there. */
export interface Change {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** A value that is no longer is read at a glance, and is not taken apart. */
const SHORT = 40;
const CONTEXT = 10;

export const ABSENT: unique symbol = Symbol();

export function showWhole(value: unknown): string {
  return value === ABSENT ? "" : showWithin(value, WHOLE);
}

/** The smallest parts in which long values differ. */
export function changesIn(path: string, before: unknown, after: unknown): Change[] {
  const [old, now] = [before, after].map(showWhole);
  if (old === now) return [];
  if (Math.max(old.length, now.length) <= SHORT) return [{ path, before: old, after: now }];
  const [these, those] = before?.constructor === after?.constructor ? [before, after].map(partsOf) : [];
  const partAt = (parts: Map<string, unknown>, key: string): unknown => (parts.has(key) ? parts.get(key) : ABSENT);
  const changes =
    these && those
      ? [...new Set([...these.keys(), ...those.keys()])].flatMap((key) =>
          changesIn(path + key, partAt(these, key), partAt(those, key)),
        )
      : [];
  if (changes.length > 0) return changes;
  let same = 0;
  while (old[same] === now[same]) same++;
  const fromThere = (text: string): string => (same > CONTEXT + 1 ? `…${text.slice(same - CONTEXT)}` : text);
  return [{ path, before: fromThere(old), after: fromThere(now) }];
}

function partsOf(value: unknown): Map<string, unknown> | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (value instanceof Set) return new Map(Array.from(value, (item) => [` {${showValue(item)}}`, item]));
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [`[${showValue(key)}]`, item]));
  const isList = Symbol.iterator in value;
  return new Map(Object.entries(value).map(([key, item]) => [isList ? `[${key}]` : `.${key}`, item]));
}
