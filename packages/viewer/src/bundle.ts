import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildFailure, build, type Plugin } from "esbuild";
import { type Algorithm, InputError } from "ringleader";
import * as core from "ringleader/core";
import { sourceOf } from "ringleader/internal";
import type { AlgorithmCode } from "./content.js";
import { waitsIn } from "./waits.js";

const BUILT_INS = fileURLToPath(new URL("../../algorithms/dist/index.js", import.meta.url));

/** `ringleader` means the page's own copy, under the name that users write and the one in built files. */
const pagesRingleader: Plugin = {
  name: "ringleader",
  setup(bundler) {
    const filter = /^ringleader(\/core)?$|^\.\.\/\.\.\/runtime\/dist\/(core|index)\.js$/;
    bundler.onResolve({ filter }, () => ({ path: "core", namespace: "ringleader" }));
    bundler.onResolve({ filter: /^ringleader\/algorithms$/ }, () => ({ path: BUILT_INS }));
    bundler.onLoad({ filter: /^core$/, namespace: "ringleader" }, () => ({
      contents: `export const { ${Object.keys(core).join(", ")} } = core;`,
    }));
  },
};

export function cannotRunInPage(name: string, why: string): InputError {
  return new InputError(`A page runs ${name} in the browser, where nothing from Node exists, but ${why}.`);
}

/** The file that exports the algorithm, with its imports, for a browser. */
export async function bundleAlgorithm(algorithm: Algorithm): Promise<AlgorithmCode> {
  const { name } = algorithm;
  const { path } = await sourceOf(algorithm).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `A page cannot load ${name}: make it with defineAlgorithm and export it from a file of its own.`,
    );
  });
  const { outputFiles } = await build({
    stdin: { contents: `import * as all from ${JSON.stringify(path)}; give(all);`, resolveDir: dirname(path) },
    write: false,
    outfile: join(dirname(path), "algorithm.bundle.js"),
    sourcemap: "external",
    bundle: true,
    format: "esm",
    platform: "browser",
    target: "es2023",
    // Also takes out the paths, which esbuild would leave in comments and keys.
    minify: true,
    define: { "import.meta": "{}" },
    logLevel: "silent",
    plugins: [pagesRingleader],
  }).catch((failure: BuildFailure) => {
    const [{ location, text }] = failure.errors;
    const wanted = /^(?:Could not resolve|No matching export .* for import) (".*")$/.exec(text)?.[1];
    const place = location ? `${basename(location.file)}:${location.line}` : "its file";
    throw cannotRunInPage(name, wanted ? `${place} imports ${wanted}` : `${place} cannot be bundled: ${text}`);
  });
  const [map, body] = outputFiles.map(({ text }) => text);
  return { body, name, waits: algorithm.process ? waitsIn(body, map) : [] };
}
