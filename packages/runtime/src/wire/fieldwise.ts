// A `receive` that only reads its message's fields, or sends it on unchanged, has no need of an object. The compile step gives
// such a handler a copy that takes fields and sends fields, which spares each send the count of its keys.

import type { Algorithm } from "../model/index.js";
import { copyOf, type HandlerCopy } from "./handler-copy.js";
import type { Shape } from "./shape.js";

/** The key of a handler's `Fieldwise`. A registered symbol survives bundling. */
export const FIELDWISE: unique symbol = Symbol.for("ringleader.fieldwise");

/** Sends a message. `fields` are its values but `type`, in order. */
export type Sender = (host: object, port: number, ...fields: unknown[]) => void;

/** `relay` sends the message in hand, and `rest` are its values under the keys that the handler reads. */
export type FieldwiseReceive = (self: object, port: number, host: object, relay: Sender, ...rest: unknown[]) => unknown;

/** A message that is written out where it is sent. */
export type Literal = Pick<Shape, "type" | "keys">;

export interface Fieldwise extends HandlerCopy {
  readonly reads: readonly string[];
  readonly literals: readonly Literal[];
  /** Takes a sender for each literal. */
  create(...senders: Sender[]): FieldwiseReceive;
}

export function fieldwiseOf({ receive }: Algorithm): Fieldwise | undefined {
  return copyOf(receive, FIELDWISE);
}
