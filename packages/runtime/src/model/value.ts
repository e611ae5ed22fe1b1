// Plain data: primitives, arrays, plain objects, Map, Set and Uint8Array.
import { LIMITS } from "./limits.js";
import { mix } from "./random.js";

/** Gives plain data to stand for a value that is none. */
type Convert = (value: unknown) => unknown;

/** Counts the items and fields that have been copied, so that callers can bound their work. */
export const copied = { values: 0 };

/** Objects that a property tests for identity. A copy would never pass that test, so a state's are left out. */
export const compared: WeakSet<object> = new WeakSet();

/** A deep copy. By default it throws on what is not plain data, alike on every engine. */
export function copyValue<Value>(value: Value, convert: Convert = refuse): Value {
  try {
    return copyAt(value, 0, convert) as Value;
  } catch (error) {
    // Thrown anew, since a stack trace from deep inside the value is cut off before it reaches the caller's line.
    throw error instanceof TypeError ? new TypeError(error.message) : error;
  }
}

function copyAt(value: unknown, level: number, convert: Convert): unknown {
  if (typeof value === "function" || typeof value === "symbol") return convert(value);
  if (typeof value !== "object" || value === null) return value;
  if (level > LIMITS.nesting) throw notPlain(`a value that contains itself or nests over ${LIMITS.nesting} deep`);
  if (convert !== refuse && compared.has(value)) return convert(Symbol());
  const inner = level + 1;
  if (Array.isArray(value)) {
    // Many times quicker than a call for each item, on the lists of numbers and words that states mostly hold.
    const copy = value.slice();
    for (let at = 0; at < copy.length; at++) {
      const item = copy[at];
      if (typeof item !== "number" && typeof item !== "string" && item) copy[at] = copyAt(item, inner, convert);
    }
    copied.values += 1 + (copy.length >> 2);
    return copy;
  }
  if (isPlainObject(value)) {
    const copy: Record<string, unknown> = { ...value };
    for (const key in copy) copy[key] = copyAt(copy[key], inner, convert);
    copied.values += 4;
    return copy;
  }
  if (value instanceof Uint8Array) return new Uint8Array(value);
  if (!(value instanceof Map || value instanceof Set)) return copyAt(convert(value), inner, convert);
  copied.values += 2 * value.size;
  const items = copyAt([...value], value instanceof Map ? level - 1 : level, convert) as [unknown, unknown][];
  return value instanceof Map ? new Map(items) : new Set(items);
}

function refuse(value: unknown): never {
  throw notPlain(typeof value === "object" ? `an instance of ${value?.constructor?.name}` : `a ${typeof value}`);
}

export function isPlainObject(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

function notPlain(what: string): TypeError {
  return new TypeError(`${what} cannot be cloned: use plain objects, arrays, Map, Set and primitives`);
}

/** Deep equality. The order of a Map or a Set counts, and that of an object's keys only if `ordered`. */
export function sameValue(left: unknown, right: unknown, ordered = false): boolean {
  if (Object.is(left, right)) return true;
  if (typeof left !== "object" || typeof right !== "object" || left === null || right === null) return false;
  // Read first: V8 then knows both objects' classes, and need not call out for their prototypes.
  const isSameClass = left.constructor === right.constructor;
  if (!isPlainObject(left) || !isPlainObject(right)) {
    if (!isSameClass) return false;
    const [these, those] = [itemsOf(left), itemsOf(right)];
    return these.length === those.length && these.every((item, at) => sameValue(item, those[at], ordered));
  }
  if (ordered && !sameValue(Object.keys(left), Object.keys(right))) return false;
  let keys = 0;
  for (const key in left) {
    if (!(key in right) || !sameValue(left[key], right[key], ordered)) return false;
    keys++;
  }
  for (const _key in right) keys--;
  return keys === 0;
}

const itemsOf = (list: object): unknown[] => (Array.isArray(list) ? list : [...(list as Iterable<unknown>)]);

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
