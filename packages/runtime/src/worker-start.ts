// The file that every worker thread starts on.
import { pathToFileURL } from "node:url";
import { runBuiltScript } from "./workers/script.js";

void runBuiltScript(new URL("./worker.js", pathToFileURL(__filename)).href);
