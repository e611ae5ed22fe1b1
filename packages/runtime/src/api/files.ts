import { constants, createReadStream } from "node:fs";
import { access, chmod, lstat, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { demand, InputError } from "../model/index.js";
import { checkHead, decodeRecording, encodeRecording, hasMagic } from "../recording/format/file.js";
import { BODY_AT } from "../recording/format/layout.js";
import type { Recording } from "../recording/recording.js";

const CAUSES: Readonly<Record<string, string>> = {
  EISDIR: "it is a folder, not a file",
  EEXIST: "it is a file, not a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
  ERR_ACCESS_DENIED: "Node's permission model forbids it",
};

/** The files that are half written, for a program that has to leave at once. */
export const drafts: Set<string> = new Set();

export function tellFileError(verb: string, path: string, { code = "", message }: Error & { code?: string }): string {
  const missing = verb === "read" ? "there is no such file" : "there is no such folder";
  return `Cannot ${verb} ${path}: ${code === "ENOENT" || code === "ENOTDIR" ? missing : (CAUSES[code] ?? message)}.`;
}

/** Turns what the file system throws into an `InputError`. */
export function onFile<Result>(verb: "read" | "write", path: string, work: () => Promise<Result>): Promise<Result> {
  return work().catch((error) => {
    throw error?.syscall || error?.code in CAUSES ? new InputError(tellFileError(verb, path, error)) : error;
  });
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

/** A kind of file that Ringleader writes. `mark` knows one by its first bytes, read as Latin-1. */
export type FileKind = { readonly name: string; readonly mark: Pick<RegExp, "test"> };

export const RECORDING_FILE: FileKind = {
  name: "a recording",
  mark: { test: (head) => hasMagic(Buffer.from(head, "latin1")) },
};

/** The rule for every output: it may take the place of an empty file, or of Ringleader's own of that kind. */
export async function checkReplaceable(path: string, { name, mark }: FileKind): Promise<void> {
  const existing = await checkWritable(path);
  demand(
    existing || !(await lstat(path).catch(() => false)),
    `${path} is a broken symbolic link, so it is not replaced.`,
  );
  if (!existing?.isFile() || existing.size === 0) return;
  const isOwn = mark.test((await headOf(path, 1024)).toString("latin1"));
  demand(isOwn, `${path} already exists and is not ${name}: choose another name, or add --force to overwrite it.`);
}

/** Writes a file whole or not at all: beside its place, then renamed. It keeps an older file's mode and links to it. */
export async function writeWhole(path: string, content: string | Uint8Array | Iterable<string>): Promise<void> {
  const existing = await checkWritable(path);
  await onFile("write", path, async () => {
    // A device or a pipe must not be replaced.
    if (existing && !existing.isFile()) return writeFile(path, content);
    const target = existing ? await realpath(path) : path;
    const draft = join(dirname(target), `.ringleader-${crypto.randomUUID()}.tmp`);
    drafts.add(draft);
    try {
      // Newer permission models have no way to allow a flush.
      await writeFile(draft, content, { flag: "wx", mode: existing?.mode, flush: !process.permission });
      // The mask of permissions may have narrowed it.
      if (existing) await chmod(draft, existing.mode);
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true }).finally(() => drafts.delete(draft));
    }
  });
}

/** Writes a `.rlr` file, whole or not at all. It replaces an older recording, and no other kind of file. */
export async function saveRecording(path: string, recording: Recording | undefined): Promise<void> {
  demand(recording, "There is no recording to save: run with record: true.");
  await checkReplaceable(path, RECORDING_FILE);
  await writeWhole(path, encodeRecording(recording));
}

/** Reads and checks a `.rlr` file. Nothing in it is run, and no other file is opened. */
export function loadRecording(path: string): Promise<Recording> {
  return onFile("read", path, async () => {
    const stats = await stat(path);
    demand(stats.isFile(), `Cannot read ${path}: ${stats.isDirectory() ? CAUSES.EISDIR : "it is not a regular file"}.`);
    checkHead(await headOf(path, BODY_AT), stats.size, path);
    return decodeRecording(await readFile(path), path);
  });
}

function headOf(path: string, bytes: number): Promise<Buffer> {
  return onFile("read", path, () => buffer(createReadStream(path, { end: bytes - 1 })));
}
