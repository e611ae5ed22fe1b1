import { endsWithin } from "../check/guard.js";
import type { Run } from "../engine/conclude.js";
import type { Algorithm } from "../model/algorithm.js";
import { demand } from "../model/errors.js";
import type { Property } from "../model/problem.js";

const LOOPS = "has not returned in time, so it may loop for ever; --max-handler-seconds raises the limit";

/** Properties run where no watchdog sees them. If `conclude` takes over `ms`, it runs again with the one at fault throwing. */
export function concludeWithin(ms: number, algorithm: Algorithm, conclude: (algorithm: Algorithm) => Run): Run {
  const looping = new Set<Property>();
  let running: Property | undefined;
  const watch = (property: Property): Property => ({
    ...property,
    check(outcome) {
      if (looping.has(property)) throw new Error(`it ${LOOPS}`);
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
  let run: Run | undefined;
  while (!run) {
    endsWithin(ms, () => {
      run = conclude(watched);
    });
    if (run) break;
    demand(running && !looping.has(running), `The problem of ${algorithm.name} ${LOOPS}.`);
    looping.add(running);
  }
  return run;
}
