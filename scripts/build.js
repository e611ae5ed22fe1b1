// Bundles each package's `entries` and `workers` into its dist/: a thread starts sooner on a few files than on many.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempDisposableSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { build } from "esbuild";

process.chdir(join(import.meta.dirname, ".."));
const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const { exports, dependencies, version } = manifest(".");
// A file manager may leave files of its own there.
const packages = readdirSync("packages")
  .map((name) => posix.join("packages", name))
  .filter((folder) => existsSync(join(folder, "package.json")));

/** Points imports of the root's name at the built files, so that dist/ runs with no workspace links. */
const siblings = (outdir) => ({
  name: "siblings",
  setup(bundler) {
    bundler.onResolve({ filter: /^ringleader(\/|$)/ }, ({ path }) => ({
      path: posix.relative(outdir, exports[path.replace("ringleader", ".")].default),
      external: true,
    }));
  },
});

/** Small libraries that every run needs before it can do anything. */
const BUNDLED = ["comlink", "commander", "crc-32"];

/** A queue's commands and workers must agree on it. Line endings and the order of a listing vary between machines. */
function sourceDigest() {
  const hash = createHash("sha256");
  for (const folder of packages.toSorted().map((each) => join(each, "src"))) {
    const files = readdirSync(folder, { recursive: true }).map((file) => file.replaceAll("\\", "/"));
    for (const file of files.filter((each) => each.endsWith(".ts")).sort())
      hash.update(readFileSync(join(folder, file), "utf8").replaceAll("\r", ""));
  }
  return hash.digest("hex").slice(0, 8);
}

const define = { RINGLEADER_VERSION: JSON.stringify(`${version}+${sourceDigest()}`) };

async function bundle(folder) {
  const outdir = posix.join(folder, "dist");
  const { entries, workers = [] } = manifest(folder);
  const options = (files) => ({
    entryPoints: files.map((file) => join(folder, file)),
    entryNames: "[name]",
    outdir,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node26",
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    define,
    // It tells our functions from users' (workers/scopes.ts). V8 keeps a variable only if some function names it.
    banner: { js: "var __ringleaderCode = () => __ringleaderCode;" },
    mainFields: ["module", "main"],
    plugins: [siblings(outdir)],
  });
  rmSync(outdir, { recursive: true, force: true });
  // A worker shares no module with its parent, so it is one file, and adds no chunks to the others.
  await Promise.all([
    build({ ...options(entries), splitting: true }),
    build({ ...options(workers), minifyWhitespace: true }),
  ]);
}

function declareTypes() {
  using temporary = mkdtempDisposableSync(join(tmpdir(), "ringleader-types-"));
  const staging = temporary.path;
  const flags = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly", "--outDir", staging];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
  for (const folder of packages) cpSync(join(staging, folder, "src"), join(folder, "dist"), { recursive: true });
}

await Promise.all(packages.map(bundle));
declareTypes();
for (const folder of packages) {
  if (existsSync(join(folder, "build.js"))) await import(`../${folder}/build.js`);
}
