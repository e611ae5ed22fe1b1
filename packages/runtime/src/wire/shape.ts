import type { Message } from "../model/index.js";
import { Word } from "./queue.js";

/** Each kind holds its own values; `number` holds `int` too, and `boxed` holds anything. */
export type FieldKind = "int" | "number" | "boolean" | "boxed";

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
  /** At two words each, they fit in `Word.most`. */
  mostKeys = 32,
}

export const FIELD_WORDS: Readonly<Record<FieldKind, number>> = { int: 1, number: 2, boolean: 1, boxed: 0 };

export function recordWords({ fields }: Shape): number {
  return fields.reduce((words: number, { kind }) => words + FIELD_WORDS[kind], Word.fields);
}

function kindOf(value: unknown): FieldKind {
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
  const fields = Object.entries(message)
    .filter(([key]) => key !== "type")
    .map(([key, value]) => ({
      key,
      kind: earlier.reduce((kind, field) => (field.key === key ? widest(kind, field.kind) : kind), kindOf(value)),
    }));
  return { type: message.type, keys: Object.keys(message), fields };
}
