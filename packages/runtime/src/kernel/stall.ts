// A handler that postpones a message and does nothing else will do so again while what it read stays the same.
// Without this, a hub with k messages put aside would take k² tries.
import { copied, copyValue, isPlainObject, type Message, sameValue } from "../model/index.js";

/** A value that takes more copying than this is not worth comparing at each step. */
const MOST_COPIED = 64;
/** All else of `self` either has an effect, or may differ at the next step. */
const CONSTANTS = new Set<unknown>(
  "id n initiator input role params degree next previous weight neighbourId portsOf postpone".split(" "),
);

/** The algorithms whose handlers write to variables outside their state, and so may read what no stall can watch. */
export const usingOuterVariables: WeakSet<object> = new WeakSet();

interface Copied {
  readonly original: unknown;
  readonly copy: unknown;
}

/** The oldest messages of a process, up to `last`, and what their handlers read of its state as they postponed them. */
export class Stall<Waiting extends { readonly message: Message }> {
  last: Waiting | undefined = undefined;
  private readonly reads = new Map<string, Copied>();
  private readonly keys: string[];

  private constructor(private readonly state: Record<string, unknown>) {
    this.keys = Object.keys(state);
  }

  /** None for a state whose reads cannot be watched. */
  static of<Waiting extends { readonly message: Message }>(state: unknown): Stall<Waiting> | undefined {
    if (typeof state !== "object" || state === null || !isPlainObject(state)) return undefined;
    const fields = Object.getOwnPropertyDescriptors(state);
    const isData = Object.values(fields).every((field) => field.writable && field.configurable && field.enumerable);
    return isData && Reflect.ownKeys(state).length === Object.keys(state).length ? new Stall(state) : undefined;
  }

  holds(state: unknown, reads = this.reads): boolean {
    if (state !== this.state || !sameValue(Object.keys(this.state), this.keys)) return false;
    for (const [key, { original, copy }] of reads)
      if (!Object.is(original, this.state[key]) || !sameValue(copy, original, true)) return false;
    return true;
  }

  /** Has `receive` try the next message, on a `self` that tells what is used. The stall grows if nothing came of it. */
  watch<Self extends object>(waiting: Waiting, self: Self, receive: (self: Self) => boolean): boolean {
    let isInert = true;
    const reads = new Map<string, Copied>();
    const note = (key: string, value: unknown): void => {
      const read = smallCopy(value);
      if (read) reads.set(key, read);
      else isInert = false;
    };
    const message = smallCopy(waiting.message);
    const watchedSelf = new Proxy(self, {
      get(target, key) {
        isInert &&= CONSTANTS.has(key) || key === "state";
        const member = Reflect.get(target, key);
        return typeof member === "function" ? member.bind(target) : member;
      },
      set(target, key, value) {
        isInert = false;
        return Reflect.set(target, key, value);
      },
    });
    const handled = withReadsNoted(this.state, note, () => receive(watchedSelf));
    const isUnchanged = sameValue(message?.copy, waiting.message) && this.holds(Reflect.get(self, "state"), reads);
    if (handled || !isInert || !isUnchanged) return handled;
    this.last = waiting;
    for (const [key, read] of reads) this.reads.set(key, read);
    return handled;
  }
}

/** The state stays the object that it is, so a handler cannot tell. A write counts as a read of the value before it. */
function withReadsNoted<Result>(
  state: Record<string, unknown>,
  note: (key: string, value: unknown) => void,
  work: () => Result,
): Result {
  const keys = Object.keys(state);
  const asData = (key: string, value: unknown): unknown =>
    Object.defineProperty(state, key, { value, writable: true, enumerable: true, configurable: true });
  const values = keys.map((key) => state[key]);
  const untouched = new Set(keys.keys());
  for (const [at, key] of keys.entries()) {
    const get = (): unknown => {
      untouched.delete(at);
      asData(key, values[at]);
      note(key, values[at]);
      return values[at];
    };
    const set = (value: unknown): void => {
      get();
      state[key] = value;
    };
    Object.defineProperty(state, key, { get, set });
  }
  try {
    return work();
  } finally {
    for (const at of untouched) if (Object.getOwnPropertyDescriptor(state, keys[at])?.get) asData(keys[at], values[at]);
  }
}

function smallCopy(original: unknown): Copied | undefined {
  const before = copied.values;
  try {
    const copy = copyValue(original);
    return copied.values - before <= MOST_COPIED ? { original, copy } : undefined;
  } catch {
    return undefined;
  } finally {
    copied.values = before;
  }
}
