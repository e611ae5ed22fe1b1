import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { checkWritable, demand } from "ringleader/internal";

type Paths = readonly (string | undefined)[];

/**
 * Refuses outputs that cannot be written, that are inputs, or that are the same file. Await it before the work, and
 * then write with the library's `writeWhole` or `saveRecording`.
 */
export async function checkOutputs(outputs: Paths, inputs: Paths): Promise<void> {
  const read = new Set(inputs.filter((path) => path !== undefined).map(identityOf));
  const written = new Set<string>();
  for (const path of outputs) {
    if (path === undefined) continue;
    await checkWritable(path);
    const identity = identityOf(path);
    demand(!read.has(identity), `${path} is an input of this command, so it will not be written over.`);
    demand(!written.has(identity), `${path} is named for two outputs: give each a file of its own.`);
    written.add(identity);
  }
}

/** The same for all names of one file. */
function identityOf(path: string): string {
  try {
    const existing = statSync(path, { throwIfNoEntry: false, bigint: true });
    return existing ? `${existing.dev}:${existing.ino}` : join(realpathSync(dirname(path)), basename(path));
  } catch {
    // An input that cannot be reached is refused by its reader.
    return resolve(path);
  }
}
