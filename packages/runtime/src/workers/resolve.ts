// Where the modules are that a user's file names.
import { createRequire, isBuiltin } from "node:module";
import { pathToFileURL } from "node:url";

export const ROOT: URL = new URL("../../../", import.meta.url);
export const OWN_MODULE: RegExp = /^ringleader(\/(core|algorithms|formats))?$/;

/** In the copy of Ringleader that is running. */
export function urlOfOwn(specifier: string): string {
  const [, part = "index"] = specifier.split("/");
  const built = part === "index" || part === "core" ? `runtime/dist/${part}.js` : `${part}/dist/index.js`;
  return new URL(`packages/${built}`, ROOT).href;
}

/** `import.meta.resolve` for a bundled file. Node's own takes no parent, so a package is found as `require` finds it. */
export function resolveFrom(specifier: string, parentUrl: string): string {
  if (OWN_MODULE.test(specifier)) return urlOfOwn(specifier);
  if (isBuiltin(specifier)) return specifier.replace(/^(node:)?/, "node:");
  if (/^\.{0,2}(\/|$)/.test(specifier) || URL.canParse(specifier)) return new URL(specifier, parentUrl).href;
  return pathToFileURL(createRequire(parentUrl).resolve(specifier)).href;
}
