import { types } from "node:util";
import { entryOf } from "../../model/index.js";

const constants = new WeakMap<object, number>();
let constantCount = 0;

const KINDS = new Map<unknown, string>([
  [Object.prototype, "O"],
  [null, "N"],
  [Array.prototype, "A"],
  [Map.prototype, "M"],
  [Set.prototype, "S"],
  [Uint8Array.prototype, "U"],
]);

/**
 * Text that is equal only for values that no handler can tell apart: the order of keys counts, and so does which parts are
 * one object. Undefined for what is not plain data, which may hide anything.
 *
 * `twin` is the same value from a second run. An object that is in both was made by neither, and is known by its identity.
 */
export function keyOf(value: unknown, twin?: unknown, seen: Map<object, number> = new Map()): string | undefined {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "symbol") return undefined;
  if (Object(value) !== value) return Object.is(value, -0) ? "-0" : String(value);
  const object = value as object;
  if (value === twin) return `#${entryOf(constants, object, () => constantCount++)}`;
  if (seen.has(object)) return `@${seen.get(object)}`;
  seen.set(object, seen.size);
  const kind = types.isProxy(object) ? undefined : KINDS.get(Object.getPrototypeOf(object));
  if (!kind) return undefined;
  let key = `${kind}${Object.isExtensible(object) ? "" : "!"}(`;
  for (const name of kind === "U" ? [] : Reflect.ownKeys(object)) {
    const field = Object.getOwnPropertyDescriptor(object, name) as PropertyDescriptor;
    if (!("value" in field) || typeof name !== "string") return undefined;
    const twinField =
      Object(field.value) === field.value && Object(twin) === twin
        ? Object.getOwnPropertyDescriptor(twin, name)
        : undefined;
    const part = keyOf(field.value, twinField?.value, seen);
    if (part === undefined) return undefined;
    key += `${name.length}:${name}${Number(field.writable) + 2 * Number(field.enumerable)}${part},`;
  }
  const twinItems = itemsOf(twin);
  for (const [at, item] of itemsOf(object).entries()) {
    const part = keyOf(item, twinItems[at], seen);
    if (part === undefined) return undefined;
    key += `${part},`;
  }
  return `${key})`;
}

function itemsOf(value: unknown): unknown[] {
  if (value instanceof Map) return [...value].flat();
  return value instanceof Set || value instanceof Uint8Array ? [...value] : [];
}
