import jsonc from "jsonc-parser";
import type { Source } from "../input/source.js";

export type Json = string | number | boolean | null | JsonList | JsonObject;
export type JsonList = Json[] & Located;
export type JsonObject = { [key: string]: Json | undefined } & Located;
type Located = { [AT]: number };

/** The key under which each object and list holds its offset in the text. */
export const AT: unique symbol = Symbol("at");

/** A prototype with no names, so that a file's own keys meet none of Object's. `Number` and `join` need its symbol. */
const BARE: object = Object.create(null, { [Symbol.toPrimitive]: { value: () => "{…}" } });

/** As the value of a key, or in a list of numbers. */
const NOT_FINITE = /(?:NaN|Infinity)(?<=(?:": ?|(?:\[|[\dyN],)\s{0,40})-?[A-Za-z]+)(?=\s*[,}\]])/g;

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Unlike `JSON.parse`, keeps offsets and the digits of long ids, and allows comments and trailing commas. */
export function parseJson(source: Source): Json {
  // Python writes NaN and Infinity, which JSON lacks. The stand-ins keep every offset.
  const text = source.text.replace(NOT_FINITE, (word) => (word === "NaN" ? "[ ]" : "1e999   "));
  const open: (JsonList | JsonObject)[] = [];
  let root: Json = null;
  let key = "";
  const add = (value: Json): void => {
    const parent = open.at(-1);
    if (!parent) root = value;
    else if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (container: JsonList | JsonObject, at: number): void => {
    container[AT] = at;
    add(container);
    source.checkNesting(open.push(container), at);
  };
  const visitor: jsonc.JSONVisitor = {
    onObjectBegin: (at) => begin(Object.create(BARE), at),
    onArrayBegin: (at) => begin([] as Json[] as JsonList, at),
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onObjectProperty(name) {
      key = name;
    },
    onLiteralValue(value: Json, at, length) {
      add(typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? text.slice(at, at + length) : value);
    },
    onError(code, at) {
      const cause = jsonc.printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
      source.fail(at, `the JSON is broken (${cause.toLowerCase()})`);
    },
  };
  jsonc.visit(text, visitor, { allowTrailingComma: true });
  return root;
}

/** A list is the id of a node in NetworkX's grids. An empty one stands for a missing value. */
export function textOf(value: Json): string {
  if (typeof value !== "object") return String(value);
  return Array.isArray(value) && value.length === 0 ? "" : JSON.stringify(value);
}
