import type { Message } from "../model/index.js";
import { Word } from "./queue.js";

/** Each kind holds its own values; `number` holds `int` too, and `boxed` holds anything. A count is a list of so many `int`s. */
export type FieldKind = "int" | "number" | "boolean" | "boxed" | number;

/** The layout of messages that share a type and keys. */
export interface Shape {
  readonly type: string;
  /** In the message's order, `type` among them. */
  readonly keys: readonly string[];
  /** Of the keys but `type`. */
  readonly fields: readonly { readonly key: string; readonly kind: FieldKind }[];
}

export enum Packing {
  /** The number of the shape that keeps a whole message in one box. The others count from 1. */
  whole = 0,
  /** Shapes with a lower number are written; further ones are only read. */
  writtenShapes = 64,
  /** At two words each, they fit in `Word.most`, beside the lists. */
  mostKeys = 32,
  /** In all the lists of a message together. Further ones are boxed. */
  mostListItems = 2 * mostKeys,
}

const FIELD_WORDS = { int: 1, number: 2, boolean: 1, boxed: 0 } as const;

export function fieldWords(kind: FieldKind): number {
  return typeof kind === "number" ? kind : FIELD_WORDS[kind];
}

/** Whether no field of it is an object, or is kept apart from its words. */
export function isFlat({ fields }: Shape): boolean {
  return fields.every(({ kind }) => kind !== "boxed" && typeof kind !== "number");
}

export function recordWords({ fields }: Shape): number {
  return fields.reduce((words: number, { kind }) => words + fieldWords(kind), Word.fields);
}

/** Writes a list of so many `int`s into `words`. False, with some of them written, if the value is anything else. */
export function packList(value: unknown, length: number, words: Int32Array, start: number): boolean {
  if (!Array.isArray(value) || value.length !== length || value.constructor !== Array) return false;
  for (let at = 0; at < length; at++) {
    const item = value[at];
    if (typeof item !== "number" || (item | 0) !== item || (item === 0 && 1 / item < 0)) return false;
    words[start + at] = item;
  }
  return true;
}

function kindOf(value: unknown, listRoom: number): FieldKind {
  const length = Array.isArray(value) ? value.length : Infinity;
  if (length <= listRoom && packList(value, length, new Int32Array(length), 0)) return length;
  if (typeof value === "number") return (value | 0) === value ? "int" : "number";
  return typeof value === "boolean" ? "boolean" : "boxed";
}

function widest(one: FieldKind, other: FieldKind): FieldKind {
  if (one === other) return one;
  return [one, other].every((kind) => kind === "int" || kind === "number") ? "number" : "boxed";
}

/** A shape for `message` that also holds what `known` shapes of its type do, so that few are ever needed. */
export function shapeOf(message: Message, known: readonly Shape[]): Shape {
  const earlier = known.filter(({ type }) => type === message.type).flatMap(({ fields }) => fields);
  let listRoom: number = Packing.mostListItems;
  const fields = Object.entries(message)
    .filter(([key]) => key !== "type")
    .map(([key, value]) => {
      const own = kindOf(value, listRoom);
      const kind = earlier.reduce((wide, field) => (field.key === key ? widest(wide, field.kind) : wide), own);
      if (typeof kind === "number") listRoom -= kind;
      return { key, kind };
    });
  return { type: message.type, keys: Object.keys(message), fields };
}
