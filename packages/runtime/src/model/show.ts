// Values as people read them, in results, stories and pages.
import type { Message } from "./algorithm.js";
import { isPlainObject } from "./value.js";

export function showValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (isPlainObject(value)) return `{${showFields(value)}}`;
  if (value instanceof Map) {
    return `Map {${Array.from(value, ([key, item]) => `${showValue(key)} => ${showValue(item)}`).join(", ")}}`;
  }
  const items = Array.from(value as Iterable<unknown>, showValue).join(", ");
  return value instanceof Set ? `Set {${items}}` : `[${items}]`;
}

function showFields(fields: object): string {
  return Object.entries(fields)
    .map(([key, value]) => `${key}: ${showValue(value)}`)
    .join(", ");
}

/** For example `token(id: 3)`. */
export function showMessage({ type, ...fields }: Message): string {
  const shown = showFields(fields);
  return shown === "" ? type : `${type}(${shown})`;
}

/** For example `1, 2 and 3`, or `1, 2 and 7 more` where `total` counts items left out. */
export function showList(items: readonly (string | number)[], total: number = items.length): string {
  const parts = total > items.length ? [...items, `${total - items.length} more`] : items;
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}
