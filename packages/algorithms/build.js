// Gives the built-in algorithms the compile step that a user's file gets as it loads.
import { readFileSync, writeFileSync } from "node:fs";
import { writeScript } from "../../scripts/write-script.js";
import { addCopies } from "../runtime/dist/compile.js";

const built = new URL("dist/index.js", import.meta.url);
writeFileSync(built, addCopies(readFileSync(built, "utf8")).code);
writeScript(built);
