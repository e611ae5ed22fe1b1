import { copyValue, isPlainObject } from "../../model/value.js";

/** Roughly what an entry takes besides its key, and what each character of a key stands for. */
const [ENTRY_BYTES, CHARACTER_BYTES] = [500, 6];

/** Numbers things by their keys. Keys are compared whole, so two things are never mistaken for one. */
export class Interner<Item> {
  readonly items: Item[] = [];
  /** An estimate. */
  bytes = 0;
  private readonly byKey = new Map<string, Item>();

  intern(key: string, make: (id: number) => Item): Item {
    let item = this.byKey.get(key);
    if (item === undefined) {
      item = make(this.items.length);
      this.items.push(item);
      this.byKey.set(key, item);
      this.bytes += ENTRY_BYTES + CHARACTER_BYTES * key.length;
    }
    return item;
  }
}

/** Text that is equal only for values that no handler can tell apart: the order of keys and shared objects count. */
export function keyOf(value: unknown, seen: Map<object, number> = new Map()): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(copyValue(value));
  if (seen.has(value)) return `@${seen.get(value)}`;
  seen.set(value, seen.size);
  let key = "";
  if (isPlainObject(value) || Array.isArray(value)) {
    for (const [name, item] of Object.entries(value)) key += `${JSON.stringify(name)}${keyOf(item, seen)},`;
    return Array.isArray(value) ? `[${key}${value.length}]` : `{${key}}`;
  }
  // `copyValue` refuses whatever else is not plain data.
  const items = value instanceof Map || value instanceof Set ? value : (copyValue(value) as Uint8Array);
  for (const item of items) key += `${keyOf(item, seen)},`;
  return `${value.constructor.name}(${key})`;
}
