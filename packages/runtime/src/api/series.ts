import type { Run } from "../engines/conclude.js";
import { ThreadsEngine } from "../engines/threads/engine.js";
import type { Algorithm, Setup } from "../model/index.js";
import { type EngineOptions, open } from "./open.js";

/** Threads do runs back to back for about so long, since calling them costs more than a small run. */
const AHEAD = { ms: 100, runs: 64 };

/** Runs one set-up `count` times. */
export async function* series(
  algorithm: Algorithm,
  setup: Setup,
  options: EngineOptions,
  count: number,
): AsyncGenerator<Run> {
  // What is told during a run has to come between its beginning and its end.
  const watched = options.log || options.onStep || options.onLog;
  for (let left = count; left > 0;) {
    const execution = await open(algorithm, setup, options);
    const { engine } = execution;
    const repeats = engine instanceof ThreadsEngine && engine.name === "threads" && !watched;
    let run: Run | undefined;
    try {
      do {
        run = await execution.conclude(await engine.advance());
        yield run;
      } while (--left > 0 && repeats && engine.again(Math.min(left, AHEAD.runs, Math.ceil(AHEAD.ms / run.ms.run))));
    } finally {
      await execution.close(undefined, run);
    }
  }
}
