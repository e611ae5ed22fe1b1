// Each `yield*` makes a generator larger and slower to resume. The compile step gives a `*process` a copy in which each
// `yield* self.receive(...)` is a plain `yield` of a call to a function of its own, which knows where it stands.
import type { Algorithm } from "../model/index.js";
import { copyOf, type HandlerCopy } from "./handler-copy.js";

/** The key of a process's `PlainWaits`. A registered symbol survives bundling. */
export const PLAIN_WAITS: unique symbol = Symbol.for("ringleader.plain-waits");

export interface PlainWaits extends HandlerCopy {
  readonly count: number;
  /** Takes what stands for `self.receive` at each wait. */
  create(...receives: ((first: never, second: never) => unknown)[]): NonNullable<Algorithm["process"]>;
}

export function plainWaitsOf({ process }: Algorithm): PlainWaits | undefined {
  return copyOf(process, PLAIN_WAITS);
}
