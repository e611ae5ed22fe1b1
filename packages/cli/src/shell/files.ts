// The files that commands write.
import { accessSync, constants, realpathSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { demand, InputError } from "ringleader/core";

type Paths = readonly (string | undefined)[];

/** Call it before the work. Refuses outputs that cannot be written, that are inputs, or that are the same file. */
export function checkOutputs(outputs: Paths, inputs: Paths): void {
  const read = new Set(inputs.filter((path) => path !== undefined).map(identityOf));
  const written = new Set<string>();
  for (const path of outputs) {
    if (path === undefined) continue;
    checkWritable(path);
    const identity = identityOf(path);
    demand(!read.has(identity), `${path} is an input of this command, so it will not be written over.`);
    demand(!written.has(identity), `${path} is named for two outputs: give each a file of its own.`);
    written.add(identity);
  }
}

/** Writes all of `content` or, if that fails, leaves the file as it was. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  refusingFailure(path, () => {
    const existing = statOf(path);
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    const target = existing ? realpathSync(path) : path;
    const draft = join(dirname(target), `.ringleader-${process.pid}.tmp`);
    try {
      writeFileSync(draft, content, { mode: existing?.mode });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

function checkWritable(path: string): void {
  demand(path !== "", "The name of an output file is empty.");
  refusingFailure(path, () => {
    const existing = statOf(path);
    demand(!existing?.isDirectory() && !/[\\/]$/.test(path), `${path} is a folder: name a file in it.`);
    demand(statOf(dirname(path)), `${path} cannot be written: there is no folder ${dirname(path)}.`);
    if (existing) accessSync(path, constants.W_OK);
    if (existing?.isFile() !== false) accessSync(dirname(existing ? realpathSync(path) : path), constants.W_OK);
  });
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

function statOf(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

function refusingFailure(path: string, act: () => void): void {
  try {
    act();
  } catch (error) {
    const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw reason ? new InputError(`${path} cannot be written: ${reason}.`) : error;
  }
}
