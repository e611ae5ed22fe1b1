// Workers run modules as scripts. Node's loader of ES modules would take a third of a thread's start-up, cannot use
// code that was compiled beforehand, and never lets a module go.
import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

type Exports = Record<string, unknown>;

/** `link` gives a module that has those names, or else all of it. `load` stands for `import()`. */
type ModuleScript = (
  link: (specifier: string, names?: readonly string[]) => Promise<Exports> | Exports,
  load: (specifier: string) => Promise<Exports>,
  meta: { readonly url: string; readonly resolve: Extras["resolve"] },
) => Promise<Exports>;

interface Extras {
  /** V8's code for the script. */
  readonly cachedData?: Buffer;
  /** In stack traces. By default the URL. */
  readonly filename?: string;
  readonly resolve?: (specifier: string, parentUrl: string) => string;
}

/** By URL, what this thread has of a module without loading it. That serves any script that asks for no more. */
const preloaded = new Map<string, Exports>();

/** Offers what defines an algorithm as the library at `url`, which then is loaded only for a file that needs more. */
export function preload(definitions: Exports, url: string): void {
  for (const file of ["./index.js", "./core.js"]) preloaded.set(new URL(file, url).href, definitions);
}

/** Runs what `asScript` made, and gives its exports. */
export function runScript(
  code: string,
  url: string,
  { cachedData, filename = url, resolve }: Extras,
): Promise<Exports> {
  const script: ModuleScript = new Script(code, { filename, cachedData }).runInThisContext();
  const absolute = (specifier: string): string =>
    specifier.startsWith(".") ? new URL(specifier, url).href : specifier;
  return script(
    (specifier, names) => link(absolute(specifier), names),
    (specifier) => import(specifier),
    { url, resolve },
  );
}

/**
 * Where the build keeps the script of one of our modules, and V8's code for it. Another V8 compiles it afresh.
 * That code keeps the name under which it was compiled, so the name must not say where the package was built.
 */
export function builtFilesOf(url: string): Readonly<Record<"script" | "code" | "filename", string>> {
  const path = fileURLToPath(url);
  return { script: `${path}.script`, code: `${path}.v8`, filename: `ringleader-${basename(path)}` };
}

export function runBuiltScript(url: string): Promise<Exports> {
  const { script, code, filename } = builtFilesOf(url);
  return runScript(readFileSync(script, "utf8"), url, { cachedData: readFileSync(code), filename });
}

async function link(specifier: string, names?: readonly string[]): Promise<Exports> {
  const builtIn = isBuiltin(specifier) && createRequire(process.execPath)(specifier);
  const known = builtIn || (names && preloaded.get(specifier));
  if (builtIn && (!names || names.includes("default"))) return { ...builtIn, default: builtIn };
  if (known && names?.every((name) => name in known)) return known;
  const module = await import(specifier);
  const missing = names?.find((name) => !(name in module));
  if (missing === undefined) return module;
  throw new SyntaxError(`The requested module '${specifier}' does not provide an export named '${missing}'`);
}
