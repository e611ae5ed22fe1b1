import { constants } from "node:fs";
import { access, type FileHandle, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { demand, InputError, messageOf } from "../model/errors.js";
import { checkHead, decodeRecording, encodeRecording, hasMagic } from "../recording/format/file.js";
import { BODY_AT } from "../recording/format/layout.js";
import type { Recording } from "../recording/recording.js";

const CAUSES: Readonly<Record<string, string>> = {
  EISDIR: "it is a folder, not a file",
  EEXIST: "it is a file, not a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
};

/** Turns what the file system throws into an `InputError`. */
export async function onFile<Result>(
  verb: "read" | "write",
  path: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!code || !syscall) throw error;
    const missing = verb === "read" ? "there is no such file" : "there is no such folder";
    const cause = code === "ENOENT" || code === "ENOTDIR" ? missing : (CAUSES[code] ?? messageOf(error));
    throw new InputError(`Cannot ${verb} ${path}: ${cause}.`);
  }
}

/** Refuses a path that `writeWhole` could not write, so that a command can say so before it does its work. */
export function checkWritable(path: string): Promise<{ mode: number; size: number; isFile(): boolean } | undefined> {
  return onFile("write", path, async () => {
    demand(path !== "", "A file needs a name.");
    const existing = await stat(path).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
    demand(!existing?.isDirectory() && !/[\\/]$/.test(path), `Cannot write ${path}: ${CAUSES.EISDIR}.`);
    if (existing) await access(path, constants.W_OK);
    if (existing?.isFile() !== false) await access(dirname(existing ? await realpath(path) : path), constants.W_OK);
    return existing;
  });
}

/** Writes a file whole or not at all: beside its place, then renamed. It keeps an older file's mode and links to it. */
export async function writeWhole(path: string, content: string | Uint8Array | Iterable<string>): Promise<void> {
  const existing = await checkWritable(path);
  await onFile("write", path, async () => {
    // A device or a pipe must not be replaced.
    if (existing && !existing.isFile()) return writeFile(path, content);
    const target = existing ? await realpath(path) : path;
    const draft = join(dirname(target), `.ringleader-${crypto.randomUUID()}.tmp`);
    try {
      await withFile(draft, "wx", async (file) => {
        if (existing) await file.chmod(existing.mode);
        await writeFile(file, content);
        await file.sync();
      });
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true });
    }
  });
}

/** As `checkWritable`, and refuses to replace a file that is not a recording. */
export async function checkRecordingPath(path: string): Promise<void> {
  if (!(await checkWritable(path))?.isFile()) return;
  const head = await onFile("read", path, () => withFile(path, "r", headOf));
  demand(hasMagic(head), `${path} is not a recording, so it is not replaced by one: choose another name.`);
}

/** Writes a `.rlr` file, whole or not at all. It replaces an older recording, and no other kind of file. */
export async function saveRecording(path: string, recording: Recording | undefined): Promise<void> {
  demand(recording, "There is no recording to save: run with record: true.");
  await checkRecordingPath(path);
  await writeWhole(path, encodeRecording(recording));
}

/** Reads and checks a `.rlr` file. Nothing in it is run, and no other file is opened. */
export function loadRecording(path: string): Promise<Recording> {
  return onFile("read", path, async () => {
    const stats = await stat(path);
    demand(stats.isFile(), `Cannot read ${path}: ${stats.isDirectory() ? CAUSES.EISDIR : "it is not a regular file"}.`);
    return withFile(path, "r", async (file) => {
      checkHead(await headOf(file), stats.size, path);
      return decodeRecording(await file.readFile(), path);
    });
  });
}

async function headOf(file: FileHandle): Promise<Uint8Array> {
  const { buffer, bytesRead } = await file.read(new Uint8Array(BODY_AT), 0, BODY_AT, 0);
  return buffer.subarray(0, bytesRead);
}

async function withFile<Result>(
  path: string,
  flags: string,
  work: (file: FileHandle) => Promise<Result>,
): Promise<Result> {
  const file = await open(path, flags);
  try {
    return await work(file);
  } finally {
    await file.close();
  }
}
