// Looks into users' values without running any of their code.
import { types } from "node:util";

/** A library that the handlers call can lead to any number of functions, and a table can hold any number of objects. */
export const FOLLOWED = { functions: 200, objects: 10_000 };

export function isNative(code: unknown): boolean {
  return typeof code !== "function" || /\[native code\]\s*}$/.test(Function.prototype.toString.call(code));
}

/** What a generator function's `prototype` inherits from. That has a `next`, but is no iterator. */
const GENERATORS: unknown = Object.getPrototypeOf(function* () {}).prototype;

/** Whether it is one of the language's own iterators, whose every use changes a position that nothing can read. */
export function isBuiltInIterator(value: object): boolean {
  if (types.isGeneratorObject(value)) return true;
  const type = Object.getPrototypeOf(value);
  if (!type || type === GENERATORS || types.isProxy(type) || !(type instanceof Iterator)) return false;
  const next = Object.getOwnPropertyDescriptor(type, "next")?.value;
  return typeof next === "function" && isNative(next);
}

/** Read with no getter called. */
export function partsOf(value: object): unknown[] {
  if (ArrayBuffer.isView(value)) return [];
  if (types.isMap(value) || types.isSet(value)) return [...value.values()];
  if (Array.isArray(value)) return value;
  return Object.values(Object.getOwnPropertyDescriptors(value)).flatMap(({ value, get }) => [get ?? value]);
}
