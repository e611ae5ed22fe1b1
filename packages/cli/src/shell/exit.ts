import type { Verdict } from "ringleader";
import { printNote, readerGone } from "./output.js";

export const EXIT = { ok: 0, failed: 1, badInput: 2, limit: 3, interrupted: 130, unread: 141 } as const;

const GRACE_MS = 1000;
let interruption: AbortController | undefined;

readerGone.addEventListener("abort", () => {
  const { code, message } = readerGone.reason as NodeJS.ErrnoException;
  if (code === "EPIPE" || code === "ECONNRESET") return;
  printNote(`The output cannot be written: ${message}.`);
  process.exitCode = EXIT.badInput;
});

/** Sets the status and lets the program end by itself, since `process.exit` would cut its output short. */
export function exitWith(status: number): void {
  // An interruption, or output that was lost, comes first.
  process.exitCode ||= status;
}

export function statusOf(verdict: Verdict): number {
  return verdict === "ok" ? EXIT.ok : verdict === "limit" ? EXIT.limit : EXIT.failed;
}

/**
 * A signal that Ctrl-C aborts. Until it is asked for, Ctrl-C ends the program outright. Leave it so where users'
 * handlers run on the main thread: one that loops for ever would keep a listener from being called.
 */
export function interruptSignal(): AbortSignal {
  if (!interruption) {
    interruption = new AbortController();
    process.once("SIGINT", () => {
      process.exitCode = EXIT.interrupted;
      interruption?.abort();
      setTimeout(() => process.exit(), GRACE_MS).unref();
    });
  }
  return interruption.signal;
}

export function wasInterrupted(): boolean {
  return interruption?.signal.aborted === true;
}

/** For work that has no other point than what it prints: ends it quietly once nobody reads, as `| head` expects. */
export function leaveWithReader(): void {
  readerGone.addEventListener("abort", () => process.exit(process.exitCode ?? EXIT.unread));
}
