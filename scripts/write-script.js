import { readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { asScript, builtFilesOf } from "../packages/runtime/dist/compile.js";

/** Writes a built module again as a script, beside V8's code for all its functions, which each thread is then spared. */
export function writeScript(url) {
  const text = asScript(readFileSync(url, "utf8"));
  const { script, code, filename } = builtFilesOf(url.href);
  setFlagsFromString("--no-lazy");
  const compiled = new Script(text, { filename });
  // The code is of use only under the flags that it is saved with.
  setFlagsFromString("--lazy");
  writeFileSync(script, text);
  writeFileSync(code, compiled.createCachedData());
}
