import { createHash } from "node:crypto";
import { SourceMap, type SourceMapping } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, Plugin } from "esbuild";
import { InputError } from "../model/index.js";
import { forDebugger, isDebugged } from "./debugging.js";
import { esbuild } from "./esbuild.js";
import type { Frame } from "./frames.js";
import { ownPlaces, placeOfCode } from "./places.js";
import { OWN_MODULE, ROOT, urlOfOwn } from "./resolve.js";

/** A user's file and its imports as one script, which costs each thread nothing to load. */
export interface Bundle {
  readonly url: string;
  readonly script: string;
  readonly digest: string;
  readonly exports: readonly string[];
  /** The place in the user's files of a frame in the bundle. */
  trace(frame: Frame): Frame | undefined;
}

/** Wherever the file is, `ringleader` means the copy that is running. */
const thisRingleader: Plugin = {
  name: "ringleader",
  setup(bundler) {
    bundler.onResolve({ filter: OWN_MODULE }, ({ path, kind }) => {
      // A worker has its own copy of the module, which only an import reaches. So a CommonJS file gets one that passes it on.
      if (kind === "require-call") return { path, namespace: "required" };
      return { path: urlOfOwn(path), external: true };
    });
    bundler.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `import * as all from "${path}"; module.exports = all;`,
    }));
  },
};

export async function bundle(file: string): Promise<Bundle> {
  const folder = dirname(file);
  const fileUrl = JSON.stringify(pathToFileURL(file).href);
  const building = esbuild
    .build({
      entryPoints: [file],
      // CommonJS files are named in the code by their paths from here.
      absWorkingDir: folder,
      outfile: join(folder, "algorithm.bundle.js"),
      write: false,
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node26",
      // No comments or paths, so that the digest changes with the code alone.
      minifyWhitespace: true,
      legalComments: "none",
      sourcemap: "external",
      sourcesContent: isDebugged(),
      metafile: true,
      logLevel: "silent",
      banner: {
        js: `import * as __nodeModule from "node:module"; const require = __nodeModule.createRequire(${fileUrl}); ${placeOfCode(fileUrl)}`,
      },
      plugins: [thisRingleader, ownPlaces(file)],
    })
    .catch((failure) => refuse(failure, folder));
  // The parser loads while the bundler, another program, works.
  const compiling = import("./compile.js");
  const [{ outputFiles, metafile }, { addCopies, asScript }] = await Promise.all([building, compiling]);
  const [map, code] = outputFiles.map(({ text }) => text);
  const exports = Object.values(metafile.outputs).flatMap((output) => output.exports);
  const placeless = code.replaceAll(ROOT.href, "").replaceAll(fileUrl, "");
  const digest = createHash("sha256").update(placeless).digest("hex").slice(0, 16);
  const label = `ringleader-algorithm-${digest}`;
  // A breakpoint in a handler would not stop its copy.
  const compiled = isDebugged() ? undefined : addCopies(code);
  const plain = { url: label, script: asScript(compiled?.code ?? code) };
  return {
    ...(compiled ? plain : forDebugger(plain, map, folder)),
    digest,
    exports,
    trace(frame) {
      const position = { line: frame.line, column: frame.column - 1 };
      const { line, column } = compiled?.original(position) ?? position;
      const entry: Partial<SourceMapping> =
        basename(frame.file) === label ? new SourceMap(JSON.parse(map)).findEntry(line - 1, column) : {};
      const { originalSource, originalLine = 0, originalColumn = 0 } = entry;
      if (originalSource === undefined) return undefined;
      const source = resolve(folder, decodeURI(originalSource));
      return { file: source, line: originalLine + 1, column: originalColumn + 1 };
    },
  };
}

function refuse(failure: BuildFailure, folder: string): never {
  const [{ location, text }] = failure.errors ?? [{ text: failure.message }];
  if (!location) throw new InputError(`${text}.`);
  const file = relative(".", resolve(folder, location.file));
  throw new InputError(`${file}:${location.line}:${location.column + 1}: ${text}.`);
}
