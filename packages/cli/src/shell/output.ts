// All that commands print goes through here.
import { Writable } from "node:stream";

const { stdout, stderr } = process;
const writeStdout = stdout.write.bind(stdout);
const reader = new AbortController();
let gathered = "";

/** Aborted, with the error, once standard output takes no more: after `| head`, or on a full disk. */
export const readerGone: AbortSignal = reader.signal;

stdout.on("error", (error) => reader.abort(error));
// There is nowhere left to report this one.
stderr.on("error", () => {});

/** Keeps standard output for the JSON: what users' code prints, on any thread, goes to standard error. */
export function reserveStdout(): void {
  stdout.write = (chunk: string | Uint8Array): boolean => {
    stderr.write(chunk);
    return true;
  };
}

/** Shows control characters as escapes, so that a name cannot move the cursor or pose as a line of its own. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    return character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** Leaves out of a queue's URL the parts that may hold a password. */
export function withoutPassword(text: string): string {
  return text.replace(/((?:redis|valkey)s?:\/\/)(?:.*@)?([^\s?]*)(?:\?[^\s'"]+)?/gis, "$1$2");
}

/** Prints a line, or a list of lines. A line break within a line is shown as an escape. */
export function print(lines: string | readonly string[]): void {
  const all = [lines].flat();
  if (all.length > 0) write(`${all.map(printable).join("\n")}\n`);
}

export function printJson(result: object): void {
  write(`${JSON.stringify(result)}\n`);
}

/** A line on standard error. It may quote a URL that was typed in the wrong place. */
export function printNote(line: string): void {
  stderr.write(`${printable(withoutPassword(line))}\n`);
}

function write(text: string): void {
  if (!readerGone.aborted) writeStdout(gathered + text);
  gathered = "";
}

/** For a stream of small pieces, which are written together: soon, and before anything else. Not made printable. */
export function writeSoon(text: string): void {
  if (gathered === "") queueMicrotask(() => write(""));
  gathered += text;
}

/** For a long output, which is made no faster than it is read. Not made printable. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) if (await new Promise((written) => writeStdout(piece, written))) return;
}

/** Calls back once both streams have passed on all that was written to them. */
export function whenPrinted(then: () => void): void {
  const after = (stream: NodeJS.WriteStream, next: () => void): unknown =>
    stream.writableLength > 0 ? Writable.prototype.write.call(stream, "", "utf8", next) : next();
  after(stdout, () => after(stderr, then));
}

/** Makes writing wait for a slow reader, such as a pager, so that what it has not read does not pile up in memory. */
export function keepPaceWithReader(): void {
  Reflect.get(stdout, "_handle")?.setBlocking?.(true);
}
