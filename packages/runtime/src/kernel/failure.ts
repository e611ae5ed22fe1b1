/** A step that could not be completed. */
export interface Failure {
  readonly process: number;
  /** `limit` where the handler was stopped, rather than wrong. */
  readonly kind: "error" | "limit";
  readonly during: string;
  readonly message: string;
  readonly stack: string | undefined;
}

/** Thrown through a handler that has passed a limit. */
export class LimitReached extends Error {}

export function refusePromise(returned: unknown): void {
  if (!(returned instanceof Promise)) return;
  // The run fails here, so the promise's own fate no longer matters.
  returned.catch(() => undefined);
  throw new Error("the handler is async or returned a promise, but handlers must be synchronous: wait with an alarm");
}
