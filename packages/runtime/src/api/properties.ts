import { getHeapStatistics } from "node:v8";
import type { Run } from "../engines/conclude.js";
import type { Limits } from "../engines/limits.js";
import type { Algorithm } from "../model/algorithm.js";
import { demand } from "../model/errors.js";
import type { Property } from "../model/problem.js";
import { endsWithin } from "../search/guard.js";

type Allowance = Pick<Limits, "handlerMs" | "handlerBytes">;

const LOOPS = "has not returned in time, so it may loop for ever; --max-handler-seconds raises the limit";
const FILLS = "kept taking memory, so it may loop for ever; --max-memory raises the limit";

/** Properties run where no watchdog sees them. If `conclude` runs away, it runs again with the one at fault throwing. */
export function concludeWithin(
  allowance: Allowance,
  algorithm: Algorithm,
  conclude: (algorithm: Algorithm) => Run,
): Run {
  const stopped = new Map<Property, string>();
  let running: Property | undefined;
  const watch = (property: Property): Property => ({
    ...property,
    check(outcome) {
      if (stopped.has(property)) throw new Error(`it ${stopped.get(property)}`);
      running = property;
      const finding = property.check(outcome);
      running = undefined;
      return finding;
    },
  });
  const { problem, properties } = algorithm;
  const watched = {
    ...algorithm,
    problem: { ...problem, properties: problem.properties.map(watch) },
    properties: properties?.map(watch),
  };
  for (;;) {
    const ending = runOrCause(allowance, () => conclude(watched));
    if (typeof ending !== "string") return ending;
    demand(running && !stopped.has(running), `The problem of ${algorithm.name} ${ending}.`);
    stopped.set(running, ending);
  }
}

/** Only time can stop this thread. So `work` begins again with more and more of it, and the memory is read in between. */
function runOrCause({ handlerMs, handlerBytes }: Allowance, work: () => Run): Run | string {
  const before = memoryInUse();
  let run: Run | undefined;
  for (let ms = handlerMs / 32; ; ) {
    endsWithin(ms, () => {
      run = work();
    });
    if (run) return run;
    const grown = Math.max(memoryInUse() - before, 1);
    if (grown > handlerBytes) return FILLS;
    if (ms === handlerMs) return LOOPS;
    // Where memory does not grow, the third try has all the time, and the first two add only a fifth.
    ms = Math.min(handlerMs, ms * Math.max(1.5, Math.min(6, handlerBytes / grown)));
  }
}

function memoryInUse(): number {
  const { used_heap_size: heap, external_memory: external } = getHeapStatistics();
  return heap + external;
}
