import { createRequire } from "node:module";
import type * as Esbuild from "esbuild";

/** Required, since importing it has Node scan all its text for names, which takes longer than a bundle does. */
export const esbuild: typeof Esbuild = createRequire(import.meta.url)("esbuild");
