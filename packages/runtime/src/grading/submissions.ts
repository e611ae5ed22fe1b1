import { existsSync, realpathSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { onFile } from "../api/files.js";
import { demand } from "../model/index.js";

/** What editors, package managers and archivers leave among the files. */
const CLUTTER = /^(\.|node_modules$|__MACOSX$)|\.(d\.[cm]?ts|rlr)$/;

/** The files in a folder and the folders within it, but for the reference's own. */
export async function findSubmissions(
  folder: string,
  referencePath: string,
): Promise<Record<"files" | "skipped", string[]>> {
  demand(existsSync(folder) && (await stat(folder)).isDirectory(), `There is no folder ${folder}.`);
  const isReference = (file: string): boolean =>
    existsSync(join(folder, file)) && realpathSync(join(folder, file)) === referencePath;
  const all = (await filesUnder(folder, "")).sort(new Intl.Collator("en", { numeric: true }).compare);
  const isSubmission = (file: string): boolean => /\.[cm]?[jt]s$/.test(file) && !isReference(file);
  const files = all.filter(isSubmission);
  demand(files.length > 0, `${folder} has no .ts or .js file to grade.`);
  return { files, skipped: all.filter((file) => !isSubmission(file)) };
}

async function filesUnder(root: string, within: string): Promise<string[]> {
  const folder = join(root, within);
  const files: string[] = [];
  for (const entry of await onFile("read", folder, () => readdir(folder, { withFileTypes: true }))) {
    const path = posix.join(within, entry.name);
    if (!CLUTTER.test(entry.name)) files.push(...(entry.isDirectory() ? await filesUnder(root, path) : [path]));
  }
  return files;
}
