#!/usr/bin/env node
import type { Commands } from "./shell/program.js";

/** In the order of the help. Only the command that was asked for is loaded. */
const COMMANDS: Commands = {
  list: () => import("./commands/list.js"),
  new: () => import("./commands/new.js"),
  run: () => import("./commands/run.js"),
  observe: () => import("./commands/observe.js"),
  replay: () => import("./commands/replay.js"),
  view: () => import("./commands/view.js"),
  check: () => import("./commands/check.js"),
  shrink: () => import("./commands/shrink.js"),
  grade: () => import("./commands/grade.js"),
  export: () => import("./commands/export.js"),
  sweep: () => import("./commands/sweep.js"),
  worker: () => import("./commands/worker.js"),
  bench: () => import("./commands/bench.js"),
  demo: () => import("./commands/demo.js"),
};

// npm only warns of an older Node, on which a run would fail for no clear reason.
if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`Ringleader needs Node 26 or later, and this is Node ${process.versions.node}.`);
  process.exit(2);
}
// Before anything else is loaded. Node keeps the code in the temporary folder, and does without if it cannot.
process.getBuiltinModule("node:module").enableCompileCache();
const { runProgram } = await import("./shell/program.js");
await runProgram(COMMANDS, process.argv.slice(2));
