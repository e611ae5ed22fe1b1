// Builds what every page has in common into dist/, since an installed package holds no sources.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: ["packages/viewer/src/page/page.ts", "packages/viewer/src/page/page.css"],
  outdir: "packages/viewer/dist",
  tsconfig: "tsconfig.base.json",
  bundle: true,
  minify: true,
  target: "es2023",
});
copyFileSync("packages/viewer/src/page/page.html", "packages/viewer/dist/page.html");
