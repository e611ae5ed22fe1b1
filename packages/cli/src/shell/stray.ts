// Errors that a user's file throws where nothing can catch them: in a timer, or in a promise that nobody awaits.
import { messageOf } from "ringleader/internal/core";
import { EXIT, leaveNow } from "./exit.js";
import { printNote } from "./output.js";

/** For each file that is loaded, the place in it of a stack trace. */
const locators: ((stack: string) => string | undefined)[] = [];

/** From now on, such an error on this thread ends the program with a sentence. */
export function expectStrayErrors(locate: (stack: string) => string | undefined): void {
  if (locators.push(locate) === 1) process.on("uncaughtException", leave);
}

/** Before a fault of the command's own, which keeps its stack trace and is not laid at a user's door. */
export function expectNoStrayErrors(): void {
  process.off("uncaughtException", leave);
}

/** Undefined unless the error was thrown in a user's file. */
export function tellStrayError(error: unknown): string | undefined {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const where = locators.map((locate) => locate(stack)).find(Boolean);
  return where && `${where} failed outside its handlers: ${messageOf(error)}.`;
}

function leave(error: unknown): void {
  printNote(tellStrayError(error) ?? `Something failed outside the handlers: ${messageOf(error)}.`);
  leaveNow(EXIT.badInput);
}
