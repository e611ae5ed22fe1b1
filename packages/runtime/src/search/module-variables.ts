// A module variable is in no process's state, and a search shares it among processes and executions, as threads do not.
import { inspect, types } from "node:util";
import type { Algorithm } from "../model/algorithm.js";
import { type AlgorithmModule, importAlgorithm } from "../workers/module.js";

export interface Opened {
  readonly algorithm: Algorithm;
  /** The names of the module's variables that are no longer as they were when it was loaded. */
  changed(): string[];
}

/** Loads the algorithm, with a window on its module's scope if that is a user's bundle. */
export async function openModule(module: AlgorithmModule): Promise<Opened> {
  const [scheme, base64] = module.url.split(",");
  if (!scheme.startsWith("data:")) return { algorithm: await importAlgorithm(module), changed: () => [] };
  const code = Buffer.from(base64, "base64").toString();
  const url = `${scheme},${Buffer.from(`${code}\nexport const __read = (__name) => eval(__name);`).toString("base64")}`;
  const algorithm = await importAlgorithm({ ...module, url });
  const { __read: read }: { __read(name: string): unknown } = await import(url);
  const isOwn = (word: string): boolean => {
    try {
      const value = read(word);
      const global = word in globalThis && value === Reflect.get(globalThis, word);
      return !global && !types.isModuleNamespaceObject(value) && word !== "require";
    } catch {
      return false;
    }
  };
  const show = (name: string): string => inspect(read(name), { depth: 8, maxArrayLength: null, maxStringLength: null });
  // Most words are no variables of the module, and cannot be read.
  const words = new Set(code.match(/(?<![\p{ID_Continue}$])[\p{ID_Start}_$][\p{ID_Continue}$]*/gu));
  const loaded = [...words].filter(isOwn).map((name) => ({ name, shown: show(name) }));
  return { algorithm, changed: () => loaded.flatMap(({ name, shown }) => (show(name) === shown ? [] : name)) };
}
