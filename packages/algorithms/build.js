// Gives the built-in algorithms the compile step that a user's file gets as it loads.
import { readFileSync, writeFileSync } from "node:fs";
import { addFieldwise } from "../runtime/dist/fieldwise.js";

const built = new URL("dist/index.js", import.meta.url);
writeFileSync(built, addFieldwise(readFileSync(built, "utf8")).code);
