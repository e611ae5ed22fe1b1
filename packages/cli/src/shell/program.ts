import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { InputError, RunawayError } from "ringleader/core";
import { EXIT, exitWith, leaveWhenPrinted, wasInterrupted } from "./exit.js";
import { joinLists } from "./lists.js";
import { printNote, reserveStdout } from "./output.js";
import { isDenial, tellDenial } from "./permission.js";
import { expectNoStrayErrors, tellStrayError } from "./stray.js";

/** A command's file exports a function that describes the command it is given, and sets its action. */
export type Commands = Readonly<Record<string, () => Promise<{ default(command: Command): void }>>>;

const HELP = `\
Run distributed algorithms on real threads, and search them for bugs. Use a
built-in algorithm from the textbooks, or write your own in one file.

Examples:
  ringleader run lcr --ids 3,1,2 --events
  ringleader new mine.ts
  ringleader check mine.ts`;

export async function runProgram(commands: Commands, words: readonly string[]): Promise<void> {
  const program = new Command("ringleader")
    .description(HELP)
    .helpOption("-h, --help", "show this help")
    .helpCommand("help [command]", "show a command's examples and options")
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .hook("preAction", (_, command) => {
      if (command.opts().json) reserveStdout();
    });
  const known = Object.hasOwn(commands, words[0]);
  if (!known) program.version(version(), "-V, --version", "print the version");
  const names = known ? [words[0]] : Object.keys(commands);
  const files = await Promise.all(names.map((name) => commands[name]()));
  for (const [at, file] of files.entries()) file.default(program.command(names[at]));
  await program.parseAsync(words.length === 0 ? ["--help"] : joinLists(words), { from: "user" }).catch(report);
  leaveWhenPrinted();
}

function version(): string {
  return JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8")).version;
}

function report(error: unknown): void {
  if (wasInterrupted()) return;
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return;
    if (error.code !== "commander.help") printNote(sentenceOf(error));
  } else if (error instanceof InputError) {
    // Its cause may be what ended a worker thread.
    printNote((tellStrayError(error.cause) ?? error.message).replace(/\s*\n\s*/g, " "));
  } else if (isDenial(error)) printNote(tellDenial(error));
  else {
    expectNoStrayErrors();
    throw error;
  }
  exitWith(error instanceof RunawayError ? EXIT.limit : EXIT.badInput);
}

function sentenceOf({ message }: CommanderError): string {
  const text = message
    .replace(/^error: /, "")
    .replace(/\n\(Did you mean (.*)\)$/, ": did you mean $1")
    .replace(/\. ([A-Z])/, (_, initial: string) => `: ${initial.toLowerCase()}`);
  return `${text[0].toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
}
