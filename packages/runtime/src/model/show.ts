// Values as people read them, in results, stories and pages.
import { isPlainObject } from "./value.js";

/** How much of a value is shown. What is deeper or longer is left out. */
interface Extent {
  readonly levels: number;
  readonly items: number;
}

/** With it, a value that contains itself can be shown too. */
const BRIEF: Extent = { levels: 6, items: 100 };
/** Only for copies, which never contain themselves. */
export const WHOLE: Extent = { levels: Infinity, items: Infinity };

export function showValue(value: unknown): string {
  return showWithin(value, BRIEF);
}

export function showWithin(value: unknown, extent: Extent): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (extent.levels < 0) return "…";
  if (isPlainObject(value)) return `{${showFields(value, extent)}}`;
  const show = (item: unknown): string => showWithin(item, inside(extent));
  if (value instanceof Map)
    return `Map {${showItems([...value], extent, ([key, item]) => `${show(key)} => ${show(item)}`)}}`;
  const items = showItems(Array.from(value as Iterable<unknown>), extent, show);
  return value instanceof Set ? `Set {${items}}` : `[${items}]`;
}

const inside = ({ levels, items }: Extent): Extent => ({ levels: levels - 1, items });

function showItems<Item>(items: readonly Item[], extent: Extent, show: (item: Item) => string): string {
  const more = items.length > extent.items ? [`… ${items.length - extent.items} more`] : [];
  return [...items.slice(0, extent.items).map(show), ...more].join(", ");
}

function showFields(fields: object, extent: Extent): string {
  return showItems(Object.entries(fields), extent, ([key, value]) => `${key}: ${showWithin(value, inside(extent))}`);
}

/** For example `token(id: 3)`. */
export function showMessage(message: { readonly type: string }): string {
  return showMessageWithin(message, BRIEF);
}

export function showMessageWithin({ type, ...fields }: { readonly type: string }, extent: Extent): string {
  const shown = showFields(fields, extent);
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
