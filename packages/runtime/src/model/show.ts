// Values as people read them, in results, stories and pages.
import { isPlainObject } from "./value.js";

/** What is deeper or longer is left out, so that a value that contains itself can be shown too. */
const SHOWN = { levels: 6, items: 100 };

export function showValue(value: unknown): string {
  return showAt(value, 0);
}

function showAt(value: unknown, level: number): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (level > SHOWN.levels) return "…";
  const show = (item: unknown): string => showAt(item, level + 1);
  if (isPlainObject(value)) return `{${showFields(value, level)}}`;
  if (value instanceof Map) return `Map {${showItems([...value], ([key, item]) => `${show(key)} => ${show(item)}`)}}`;
  const items = showItems(Array.from(value as Iterable<unknown>), show);
  return value instanceof Set ? `Set {${items}}` : `[${items}]`;
}

function showItems<Item>(items: readonly Item[], show: (item: Item) => string): string {
  const more = items.length > SHOWN.items ? [`… ${items.length - SHOWN.items} more`] : [];
  return [...items.slice(0, SHOWN.items).map(show), ...more].join(", ");
}

function showFields(fields: object, level: number): string {
  return showItems(Object.entries(fields), ([key, value]) => `${key}: ${showAt(value, level + 1)}`);
}

/** For example `token(id: 3)`. */
export function showMessage({ type, ...fields }: { readonly type: string }): string {
  const shown = showFields(fields, 0);
  return shown === "" ? type : `${type}(${shown})`;
}

/** For example `1, 2 and 3`, or `1, 2 and 7 more` where `total` counts items left out. */
export function showList(items: readonly (string | number)[], total: number = items.length): string {
  const parts = total > items.length ? [...items, `${total - items.length} more`] : items;
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

/** For example `1,234,567`. `Intl` is avoided, since it is slow to start. */
export function showCount(count: number): string {
  // A sum of fractions, such as weights, has noise in its last digits.
  const clean = Number.isInteger(count) ? count : Number(count.toPrecision(15));
  return String(clean).replace(/^-?\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** For example `1 thread` or `2 threads`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${showCount(count)} ${count === 1 ? one : many}`;
}
