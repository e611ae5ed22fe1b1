import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { encodeRecording, type Recording, writeWhole } from "ringleader";
import { checkReplaceable, checkWritable, demand } from "ringleader/internal";
import { leavingNoDraft } from "./exit.js";
import { fileKind, type OutputKind } from "./file-kinds.js";

export const FORCE_OPTION = [
  "--force",
  "overwrite an existing file, even if it is not an earlier output of the same kind",
] as const;

export interface ForceFlag {
  readonly force?: boolean;
}

/** Refuses outputs that are inputs, that are the same file, or that may not be written. Await it before the work. */
export async function checkOutputs(
  outputs: Readonly<Partial<Record<OutputKind, string | undefined>>>,
  inputs: readonly (string | undefined)[],
  flags: ForceFlag,
): Promise<void> {
  const read = new Set(inputs.filter((path) => path !== undefined).map(identityOf));
  const written = new Set<string>();
  for (const [kind, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    const identity = identityOf(path);
    demand(!read.has(identity), `${path} is an input of this command, so it will not be written over.`);
    demand(!written.has(identity), `${path} is named for two outputs: give each a file of its own.`);
    written.add(identity);
    await checkOutput(kind as OutputKind, path, flags);
  }
}

/** Checks again, since a file may have come during the work. */
export async function saveOutput(
  kind: OutputKind,
  path: string,
  content: Parameters<typeof writeWhole>[1],
  flags: ForceFlag,
): Promise<void> {
  await checkOutput(kind, path, flags);
  await leavingNoDraft(() => writeWhole(path, content));
}

export function saveRecorded(path: string, recording: Recording | undefined, flags: ForceFlag): Promise<void> {
  return saveOutput("recording", path, encodeRecording(recording as Recording), flags);
}

async function checkOutput(kind: OutputKind, path: string, { force }: ForceFlag): Promise<void> {
  await (force ? checkWritable(path) : checkReplaceable(path, await fileKind(kind)));
  demand(
    process.permission?.has("fs.write", resolve(path)) !== false,
    `Cannot write ${path}: Node's permission model forbids it without --allow-fs-write.`,
  );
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
