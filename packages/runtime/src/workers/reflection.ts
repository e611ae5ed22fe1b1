// Looks into users' values without running any of their code.
import { types } from "node:util";

/** A library that the handlers call can lead to any number of functions, and a table can hold any number of objects. */
export const FOLLOWED = { functions: 200, objects: 10_000 };

export function isNative(code: unknown): boolean {
  return typeof code !== "function" || /\[native code\]\s*}$/.test(Function.prototype.toString.call(code));
}

/** Read with no getter called. */
export function partsOf(value: object): unknown[] {
  if (ArrayBuffer.isView(value)) return [];
  if (types.isMap(value) || types.isSet(value)) return [...value.values()];
  if (Array.isArray(value)) return value;
  return Object.values(Object.getOwnPropertyDescriptors(value)).flatMap(({ value, get }) => [get ?? value]);
}
