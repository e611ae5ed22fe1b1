import { rmSync } from "node:fs";
import type { Verdict } from "ringleader";
import { drafts } from "ringleader/internal";
import { printNote, readerGone, whenPrinted } from "./output.js";

export const EXIT = { ok: 0, failed: 1, badInput: 2, limit: 3, interrupted: 130, unread: 141 } as const;

const GRACE_MS = 1000;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Users' code gets a stand-in. */
const { exit } = process;
let interruption: AbortController | undefined;
let patient = false;

readerGone.addEventListener("abort", () => {
  const { code, message } = readerGone.reason as NodeJS.ErrnoException;
  if (code === "EPIPE" || code === "ECONNRESET") return;
  printNote(`The output cannot be written: ${message}.`);
  process.exitCode = EXIT.badInput;
});

process.on("exit", removeDrafts);

function removeDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true });
}

/** Does `work`, which writes files. A signal that ends the program meanwhile first removes what is half written. */
export async function leavingNoDraft<Result>(work: () => Promise<Result>): Promise<Result> {
  const stopListening = (): void => {
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    // Another listener ends the program in its own time.
    if (process.listenerCount(signal) > 1) return;
    removeDrafts();
    stopListening();
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.prependListener(signal, onSignal);
  return work().finally(stopListening);
}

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
      if (!patient) setTimeout(() => exit(), GRACE_MS).unref();
    });
  }
  return interruption.signal;
}

/** As `interruptSignal`, for work that saves what it has, however long that takes. A second Ctrl-C ends it outright. */
export function patientInterruptSignal(): AbortSignal {
  patient = true;
  return interruptSignal();
}

export function wasInterrupted(): boolean {
  return interruption?.signal.aborted === true;
}

/** Once all is printed, ends a program that a timer or a socket in a user's file would keep alive. */
export function leaveWhenPrinted(): void {
  whenPrinted(() => setTimeout(() => exit(), GRACE_MS).unref());
}

/** For when there is no going on. */
export function leaveNow(status: number): void {
  exit(status);
}

/** For work that has no other point than what it prints: ends it quietly once nobody reads, as `| head` expects. */
export function leaveWithReader(): void {
  readerGone.addEventListener("abort", () => exit(process.exitCode ?? EXIT.unread));
}
