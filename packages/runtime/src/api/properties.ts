import { endsWithin } from "../check/guard.js";
import type { Algorithm } from "../model/algorithm.js";
import type { Property } from "../model/problem.js";

/** The same algorithm, but a property that runs for longer than `ms` throws. They run where no watchdog sees them. */
export function withTimedProperties(algorithm: Algorithm, ms: number): Algorithm {
  const timed = (property: Property): Property => ({
    ...property,
    check(outcome) {
      let finding: ReturnType<Property["check"]> = false;
      const ended = endsWithin(ms, () => {
        finding = property.check(outcome);
      });
      if (ended) return finding;
      throw new Error("it has not returned in time, so it may loop for ever; --max-handler-seconds raises the limit");
    },
  });
  const { problem, properties } = algorithm;
  return {
    ...algorithm,
    problem: { ...problem, properties: problem.properties.map(timed) },
    properties: properties?.map(timed),
  };
}
