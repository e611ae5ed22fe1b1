import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const docs = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
export const PAGES = ["README.md", ...docs.map((name) => `docs/${name}`)];
export const read = (...path) => readFileSync(join(...path), "utf8");
