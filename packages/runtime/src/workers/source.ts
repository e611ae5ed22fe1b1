import { existsSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { pathToFileURL } from "node:url";
import type { Locate, Provenance } from "../judge/verdict.js";
import { type Algorithm, demand, ORIGIN } from "../model/index.js";
import type { Bundle } from "./bundle.js";
import { withoutExit } from "./exit.js";
import { framesOf, isOurs } from "./frames.js";
import { type AlgorithmModule, importAlgorithm, notExported } from "./module.js";

/** An algorithm's code. A built-in has no digest: its messages never change. */
export interface Source extends Provenance {
  readonly module: AlgorithmModule;
  /** The absolute path of the file that exports it. */
  readonly path: string;
}

const sources = new WeakMap<Algorithm, Source>();

/** Of the `.ts` or `.js` file that a user names. None of it is run. */
export function sourceAt(file: string): Promise<Source> {
  demand(existsSync(file) && statSync(file).isFile(), `There is no file ${file}.`);
  demand(/\.[cm]?[jt]s$/.test(file), `${file} is not a .ts or .js file.`);
  return bundledSource(realpathSync(file), undefined);
}

export async function importSource(source: Source): Promise<Algorithm> {
  // A copy, so that a file that only passes on a built-in does not become the built-in's source.
  const loaded = { ...(await withoutExit(() => importAlgorithm(source.module))) };
  sources.set(loaded, source);
  return loaded;
}

/** The module from which other threads can load the algorithm. Refuses one that has none. */
export async function sourceOf(algorithm: Algorithm): Promise<Source> {
  const source = sources.get(algorithm) ?? (await findSource(algorithm));
  sources.set(algorithm, source);
  return source;
}

/** Whether it came from `loadAlgorithm`, and so is the same on any thread. */
export function wasLoaded(algorithm: Algorithm): boolean {
  const source = sources.get(algorithm);
  return source !== undefined && source.module.name === undefined;
}

/** What is known without loading anything. */
export function provenanceOf(algorithm: Algorithm): Provenance {
  const { digest, locate = locator(undefined) } = sources.get(algorithm) ?? {};
  return { digest, locate };
}

/** Whether it is one of Ringleader's own, which keep to the model and always return. */
export function isBuiltIn(algorithm: Algorithm): boolean {
  const path = sources.get(algorithm)?.path ?? definingFile(algorithm);
  return path !== undefined && isOurs(path);
}

/** Node loads a file that is imported only once, so one bundle of it serves too. */
const importedBundles = new Map<string, Promise<Bundle>>();

async function findSource(algorithm: Algorithm): Promise<Source> {
  const { name } = algorithm;
  const path = definingFile(algorithm);
  demand(path, `Threads cannot load ${name}: make it with defineAlgorithm and export it from a file of its own.`);
  if (isOurs(path))
    return { path, module: { url: pathToFileURL(path).href, file: path, name }, locate: locator(undefined) };
  // Loading the program's own file would run the program again on every thread.
  const program = existsSync(process.argv[1]) && realpathSync(process.argv[1]);
  demand(path !== program, notExported(relative(".", path), name));
  return bundledSource(path, name);
}

/** The outermost file of the call that defined it: a factory's caller, not the factory. */
function definingFile(algorithm: Algorithm): string | undefined {
  const origin: Error | undefined = Reflect.get(algorithm, ORIGIN);
  const [, first, ...callers] = framesOf(origin?.stack ?? "").map(({ file }) => file);
  const end = callers.findIndex((file) => file.startsWith("node:") || /[\\/]node_modules[\\/]/.test(file));
  const file = [first, ...(end < 0 ? callers : callers.slice(0, end))].at(-1);
  return file && existsSync(file) ? file : undefined;
}

async function bundledSource(path: string, name: string | undefined): Promise<Source> {
  demand(process.permission?.has("child") !== false, "Node needs --allow-child-process to bundle an algorithm's file.");
  const bundling = (name && importedBundles.get(path)) || import("./bundle.js").then(({ bundle }) => bundle(path));
  if (name) importedBundles.set(path, bundling);
  const bundled = await bundling;
  const file = relative(".", path);
  demand(bundled.exports.length > 0, notExported(file, name));
  return {
    path,
    module: { url: bundled.url, script: bundled.script, file, name },
    digest: bundled.digest,
    locate: locator(bundled),
  };
}

function locator(bundled: Bundle | undefined): Locate {
  return (stack) => {
    const frames = framesOf(stack).map((frame) => bundled?.trace(frame) ?? frame);
    // Node's own code has no path, nor has another file's bundle.
    const frame = frames.find(({ file }) => isAbsolute(file) && !isOurs(file));
    return frame && `${relative(".", frame.file)}:${frame.line}:${frame.column}`;
  };
}
