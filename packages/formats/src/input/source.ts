import { open, readFile, stat } from "node:fs/promises";
import { InputError } from "ringleader";
import { demand, onFile } from "ringleader/internal";
import { FILE_LIMITS } from "./limits.js";

/** What bytes in an unknown encoding turn into. */
export const LOST_LETTER = "\uFFFD";

/** A user's text, with LF line ends and no byte-order mark. Readers keep offsets into it, and it finds the line. */
export class Source {
  readonly text: string;
  readonly name: string;

  constructor(text: string, name: string) {
    checkSize(text.length, name);
    demand(
      !text.includes("\0"),
      `Cannot read ${name}: it holds zero bytes, as packed files and UTF-16 with no byte-order mark do, so unpack it or save it as UTF-8 text.`,
    );
    const unmarked = text.startsWith("\uFEFF") ? text.slice(1) : text;
    this.text = text.includes("\r") ? unmarked.replace(/\r(?=\n)/g, "").replaceAll("\r", "\n") : unmarked;
    this.name = name;
    demand(/\S/.test(this.text), `There is nothing in ${name}.`);
  }

  /** Refuses the text for what stands at offset `at`. */
  fail(at: number, cause: string): never {
    const last = Math.min(at, this.text.trimEnd().length);
    let line = 1;
    for (let end = this.text.indexOf("\n"); end >= 0 && end < last; end = this.text.indexOf("\n", end + 1)) line++;
    const fix = cause.includes(LOST_LETTER) ? ": the file is not UTF-8 text, so save it as UTF-8" : "";
    throw new InputError(`Line ${line} of ${this.name}: ${cause}${fix}.`);
  }

  checkNesting(depth: number, at: number): void {
    if (depth > FILE_LIMITS.nesting) this.fail(at, `the nesting is deeper than the limit of ${FILE_LIMITS.nesting}`);
  }
}

/** A user's value for a message: quoted, short and on one line. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}

function checkSize(size: number, name: string): void {
  const limit = `${FILE_LIMITS.bytes / 2 ** 20} MB`;
  demand(size <= FILE_LIMITS.bytes, `Cannot read ${name}: it is larger than the limit of ${limit}.`);
}

/** @internal The text of a file in UTF-8, or in UTF-16 with a byte-order mark. */
export async function decode(bytes: Buffer, path: string): Promise<Source> {
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  return new Source(legacyHookDecode(bytes), path);
}

/** @internal */
export function readBytes(path: string): Promise<Buffer> {
  return onFile("read", path, async () => {
    const stats = await stat(path);
    checkSize(stats.size, path);
    if (stats.isFile()) return readFile(path);
    // A pipe tells no size, so the reading itself stops just past the limit.
    const stream = (await open(path)).createReadStream({ end: FILE_LIMITS.bytes });
    const bytes = Buffer.concat(await stream.toArray());
    checkSize(bytes.length, path);
    return bytes;
  });
}
