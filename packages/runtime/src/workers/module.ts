import { existsSync } from "node:fs";
import { type Algorithm, checkAlgorithm, demand } from "../model/index.js";
import { silenceConsole } from "./confine.js";
import { resolveFrom } from "./resolve.js";
import { builtFilesOf, runBuiltScript, runScript } from "./script.js";
import { underTermsOf } from "./under-terms.js";

/** Where any thread can import an algorithm from. */
export interface AlgorithmModule {
  /** Of one of our own files, or else the name that stack traces give to the `script`. */
  readonly url: string;
  /** A user's file, bundled. */
  readonly script?: string;
  /** The module's file, as messages name it. */
  readonly file: string;
  /** Which of its algorithms. Without it, the default export or the only one. */
  readonly name?: string;
  /** Where it is being graded: the algorithm whose terms take the place of its own. */
  readonly reference?: AlgorithmModule;
}

function isAlgorithm(value: unknown): value is Algorithm {
  return (
    typeof value === "object" &&
    value !== null &&
    ["receive", "problem", "process", "round"].some((key) => key in value)
  );
}

/** A CommonJS file's exports arrive together, as the default one. */
function exportsOf(module: Record<string, unknown>): Record<string, unknown> {
  return isAlgorithm(module.default) ? module : { ...module, ...Object(module.default) };
}

export function isUsers({ script }: AlgorithmModule): boolean {
  return script !== undefined;
}

function load({ url, script }: AlgorithmModule): Promise<Record<string, unknown>> {
  if (script !== undefined) return runScript(script, url, { resolve: resolveFrom });
  return existsSync(builtFilesOf(url).script) ? runBuiltScript(url) : import(url);
}

/** Each call runs a user's file again, with variables of its own. */
export async function importAlgorithm(module: AlgorithmModule): Promise<Algorithm> {
  const { file, name, reference } = module;
  const underTerms = reference && underTermsOf(await importAlgorithm(reference));
  if (reference) silenceConsole();
  const exported = exportsOf(await load(module));
  const all = [...new Set(Object.values(exported).filter(isAlgorithm))];
  const byDefault = isAlgorithm(exported.default) ? [exported.default] : all;
  const found = name === undefined ? byDefault : all.filter((algorithm) => algorithm.name === name);
  demand(found.length > 0, notExported(file, name));
  const advice = name ? ` named ${name}` : ": make one the default export";
  demand(found.length === 1, `${file} exports several algorithms${advice}.`);
  const algorithm = underTerms?.(found[0]) ?? found[0];
  checkAlgorithm(algorithm);
  return algorithm;
}

export function notExported(file: string, name: string | undefined): string {
  return name === undefined
    ? `${file} exports no algorithm: end it with export default defineAlgorithm({ ... }).`
    : `Threads cannot load ${name} from ${file}: export it from a file of its own, or use the sim engine.`;
}
