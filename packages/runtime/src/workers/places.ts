// In a bundle, each file still has to know where it is, or it would read another folder's data.
import { readFile } from "node:fs/promises";
import { basename, relative } from "node:path";
import type { Plugin } from "esbuild";
import { esbuild } from "./esbuild.js";

/** For the top of the bundle, where `require` is. It takes a path from the bundled file, whose URL is given as code. */
export function placeOfCode(fileUrl: string): string {
  return `const __placeOf = (path) => {
    const [paths, urls] = [require("node:path"), require("node:url")];
    const filename = paths.resolve(urls.fileURLToPath(${fileUrl}), path);
    return { filename, dirname: paths.dirname(filename), url: urls.pathToFileURL(filename).href };
  };`;
}

/** The script's `import.meta.resolve` is told which file asks. Other files go without, and keep their digests. */
const RESOLVE = "__place.resolve = (specifier) => import.meta.resolve(specifier, __place.url);";

/** Gives each file its own `import.meta`, `__dirname` and `__filename`. Paths are relative, for the digest's sake. */
export function ownPlaces(entry: string): Plugin {
  return {
    name: "places",
    setup(bundler) {
      bundler.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: "file" }, async ({ path }) => {
        const text = await readFile(path, "utf8");
        if (!/import\.meta|__dirname|__filename/.test(text)) return undefined;
        const placed = await esbuild
          .transform(text, {
            loader: path.endsWith("ts") ? "ts" : "js",
            sourcefile: basename(path),
            sourcemap: "inline",
            define: { "import.meta": "__place", __dirname: "__place.dirname", __filename: "__place.filename" },
            banner: `const __place = __placeOf(${JSON.stringify(relative(entry, path))});${/\bresolve\b/.test(text) ? RESOLVE : ""}`,
            // The bundler reads a file that does not parse for itself, and names the line.
          })
          .catch(() => undefined);
        return placed && { contents: placed.code };
      });
    },
  };
}
