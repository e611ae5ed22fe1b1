// Prepares what a worker thread starts on.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeScript } from "../../scripts/write-script.js";

const at = (path) => new URL(path, import.meta.url);
await build({
  entryPoints: [fileURLToPath(at("src/worker-start.ts"))],
  outfile: fileURLToPath(at("dist/worker-start.cjs")),
  bundle: true,
  platform: "node",
  target: "node26",
});
for (const built of [at("dist/worker.js"), at("dist/search-service.js")]) {
  writeScript(built);
  rmSync(built);
}
