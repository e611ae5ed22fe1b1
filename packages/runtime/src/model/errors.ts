/** Input that cannot be run. The message is one sentence that names the cause. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** A user's code had to be stopped, where there is no run to give the verdict `limit`. */
export class RunawayError extends InputError {
  override readonly name: string = "RunawayError";
}

/** Trouble with a queue, which ends a whole command and not just one of its jobs. */
export class QueueError extends InputError {}

export const NONDETERMINISM_CAUSES =
  "look for a handler that uses Date, Math.random or a top-level variable, and use self.now, self.random or self.state instead";

/** Refuses input with `message` unless `condition` holds. */
export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new InputError(message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
