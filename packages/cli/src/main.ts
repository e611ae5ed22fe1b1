#!/usr/bin/env node
import { type Commands, runProgram } from "./shell/program.js";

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

await runProgram(COMMANDS, process.argv.slice(2));
