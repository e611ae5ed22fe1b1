// Plain data: primitives, arrays, plain objects, Map, Set and Uint8Array.
import { LIMITS } from "./limits.js";
import { mix } from "./random.js";

/** A deep copy. Throws on what is not plain data, alike on every engine. */
export function copyValue<Value>(value: Value): Value {
  try {
    return copyAt(value, 0) as Value;
  } catch (error) {
    // Thrown anew, since a stack trace from deep inside the value is cut off before it reaches the caller's line.
    throw error instanceof TypeError ? new TypeError(error.message) : error;
  }
}

function copyAt(value: unknown, level: number): unknown {
  if (typeof value === "function" || typeof value === "symbol") throw notPlain(`a ${typeof value}`);
  if (typeof value !== "object" || value === null) return value;
  if (level > LIMITS.nesting) throw notPlain(`a value that contains itself or nests over ${LIMITS.nesting} deep`);
  const inner = level + 1;
  if (Array.isArray(value)) {
    // Many times quicker than a call for each item, on the lists of numbers and words that states mostly hold.
    const copy = value.slice();
    for (let at = 0; at < copy.length; at++) {
      const item = copy[at];
      if (typeof item !== "number" && typeof item !== "string" && item !== undefined) copy[at] = copyAt(item, inner);
    }
    return copy;
  }
  if (isPlainObject(value)) {
    const copy: Record<string, unknown> = { ...value };
    for (const key in copy) copy[key] = copyAt(copy[key], inner);
    return copy;
  }
  if (value instanceof Map)
    return new Map(Array.from(value, ([key, item]) => [copyAt(key, inner), copyAt(item, inner)]));
  if (value instanceof Set) return new Set(Array.from(value, (item) => copyAt(item, inner)));
  if (value instanceof Uint8Array) return new Uint8Array(value);
  throw notPlain(`an instance of ${value.constructor?.name}`);
}

export function isPlainObject(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

function notPlain(what: string): TypeError {
  return new TypeError(`${what} cannot be cloned: use plain objects, arrays, Map, Set and primitives`);
}

/** Deep equality. The order of an object's keys is ignored; that of a Map or a Set is not. */
export function sameValue(left: unknown, right: unknown): boolean {
  if (Object.is(left, right)) return true;
  if (typeof left !== "object" || typeof right !== "object" || left === null || right === null) return false;
  // Read first: V8 then knows both objects' classes, and need not call out for their prototypes.
  const isSameClass = left.constructor === right.constructor;
  if (!isPlainObject(left) || !isPlainObject(right)) {
    if (!isSameClass) return false;
    const [these, those] = [[...(left as Iterable<unknown>)], [...(right as Iterable<unknown>)]];
    return these.length === those.length && these.every((item, at) => sameValue(item, those[at]));
  }
  let keys = 0;
  for (const key in left) {
    if (!(key in right) || !sameValue(left[key], right[key])) return false;
    keys++;
  }
  for (const _key in right) keys--;
  return keys === 0;
}

const floatBits = new DataView(new ArrayBuffer(8));

/** A 32-bit hash on which equal values agree. Recordings depend on it: it must never change. */
export function hashValue(value: unknown): number {
  if (typeof value === "number") return (value | 0) === value ? value | 0 : hashFloat(value);
  if (typeof value === "string") return hashText(value);
  if (typeof value !== "object" || value === null) return mix(hashText(String(value)), 1);
  let hash = 0;
  if (isPlainObject(value)) {
    for (const key in value) hash = (hash + mix(hashText(key), hashValue(value[key]))) | 0;
    return hash;
  }
  for (const item of value as Iterable<unknown>) hash = mix(hash, hashValue(item));
  return mix(hash, 2);
}

function hashFloat(value: number): number {
  // NaN has many bit patterns.
  if (Number.isNaN(value)) return 0x7ff80000;
  floatBits.setFloat64(0, value);
  return mix(mix(3, floatBits.getInt32(0)), floatBits.getInt32(4));
}

export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}
