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
